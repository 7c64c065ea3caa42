package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.ValueType;

/** The operands and offsets of memory instructions. */
final class MemoryChecks extends InstructionChecks {
  MemoryChecks(Subject subject, Instruction instruction) {
    super(subject, instruction);
  }

  void run() {
    int offset = instruction.get(Modifier.OFFSET);
    int second = instruction.get(Modifier.OFFSET1);
    int max = opcode.operands().isEmpty() ? 0 : opcode.maxOffset(chip);
    int min = opcode.operands().isEmpty() ? 0 : opcode.minOffset(chip);
    require(
        offset >= min && offset <= max,
        Rule.OFFSET_RANGE,
        "the offset %d is not from %d to %d",
        offset,
        min,
        max);
    require(
        second >= 0 && second <= (opcode.has(Trait.TWO_OFFSETS) ? max : 0),
        Rule.OFFSET_RANGE,
        "the second offset cannot be %d",
        second);
    for (Operand result : instruction.results()) {
      require(
          !result.regClass().isSubDword() || (opcode.has(Trait.LOAD) && result.dwords() == 1),
          Rule.SUB_DWORD_LOAD,
          "it cannot give %s",
          result);
    }
    if (opcode.format() == Format.SMEM) {
      scalar();
    } else if (opcode.format() == Format.DS) {
      mentions(instruction)
          .forEach(operand -> require(operand.isVgpr(), Rule.DS_OPERAND, "%s is no VGPR", operand));
      require(instruction.operand(0).dwords() == 1, Rule.DS_OPERAND, "an address has 32 bits");
    } else if (!opcode.operands().isEmpty()) {
      data();
      address(instruction.operand(Role.ADDRESS), instruction.operand(Role.BASE));
    }
  }

  private void scalar() {
    Operand offset = instruction.operand(Role.SCALAR_OFFSET);
    for (Operand result : instruction.results()) {
      require(
          result.isSgpr() && !result.isAt(Register.M0) && !result.sharesRegisterWith(Operand.EXEC),
          Rule.SMEM_OPERAND,
          "it cannot load into %s",
          result);
    }
    require(
        opcode.operands().isEmpty() || isPlainSgpr(instruction.operand(Role.BASE)),
        Rule.SMEM_OPERAND,
        "its base must be in SGPRs");
    require(
        offset.isAbsent() || isPlainSgpr(offset),
        Rule.SMEM_OPERAND,
        "%s is no SGPR. A constant goes in offset()",
        offset);
    require(
        offset.isAbsent()
            || !instruction.has(Modifier.OFFSET)
            || chip.has(Feature.SMEM_SIGNED_OFFSETS),
        Rule.SMEM_OPERAND,
        "%s has room for one offset",
        chip);
  }

  private void data() {
    require(
        opcode.indexOf(Role.DATA) < 0 || instruction.operand(Role.DATA).isVgpr(),
        Rule.VMEM_DATA,
        "its data must be in VGPRs");
    for (Operand result : instruction.results()) {
      boolean atomic = opcode.has(Trait.ATOMIC);
      require(
          result.isVgpr() || (atomic && result.isAbsent()),
          Rule.VMEM_DATA,
          "its result must be in VGPRs");
      require(
          !atomic || result.isAbsent() != instruction.has(Modifier.GLC),
          Rule.ATOMIC_RESULT,
          result.isAbsent() ? "with glc it writes a result" : "without glc it gives no result");
    }
  }

  private void address(Operand address, Operand base) {
    boolean based = !base.isAbsent();
    switch (opcode.format()) {
      case BUFFER -> {
        Operand offset = instruction.operand(Role.SCALAR_OFFSET);
        int dwords = instruction.get(Modifier.OFFEN) + instruction.get(Modifier.IDXEN);
        require(isPlainSgpr(base), Rule.BUFFER_OPERAND, "its descriptor must be in SGPRs");
        require(
            offset.isSgpr() || (offset.isConstant() && !offset.isLiteral(ValueType.U32)),
            Rule.BUFFER_OPERAND,
            "%s is no SGPR or inline constant",
            offset);
        require(
            dwords == 0 ? address.isAbsent() : isVgprs(address, dwords),
            Rule.BUFFER_OPERAND,
            "offen and idxen announce an address of %d VGPRs",
            dwords);
      }
      case SCRATCH -> {
        require(
            address.isAbsent() || isVgprs(address, 1),
            Rule.SCRATCH_ADDRESS,
            "%s is not one VGPR",
            address);
        require(!based || isPlainSgpr(base), Rule.SCRATCH_ADDRESS, "%s is no SGPR", base);
        require(
            based == address.isAbsent() || chip.has(Feature.ARCHITECTED_SCRATCH),
            Rule.SCRATCH_ADDRESS,
            "on %s it has exactly one address",
            chip);
      }
      default -> {
        require(
            !based || (opcode.format() == Format.GLOBAL && isPlainSgpr(base)),
            Rule.FLAT_OPERAND,
            "%s cannot be its base",
            base);
        require(
            isVgprs(address, based ? 1 : 2),
            Rule.FLAT_OPERAND,
            "its address must be %s",
            based ? "one VGPR" : "two VGPRs");
      }
    }
  }

  private static boolean isVgprs(Operand operand, int dwords) {
    return operand.isVgpr() && operand.bytes() == dwords * 4;
  }

  /** One that a field of seven bits can name. */
  private static boolean isPlainSgpr(Operand operand) {
    return operand.isSgpr()
        && (!operand.hasRegister() || operand.register().number() <= Register.EXEC.number());
  }
}
