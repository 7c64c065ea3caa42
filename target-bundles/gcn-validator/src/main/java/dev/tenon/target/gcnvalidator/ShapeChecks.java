package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Constants;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop3;
import dev.tenon.target.gcnisa.op.Vop3p;
import java.util.List;
import java.util.Set;

/** What holds for every instruction: its opcode and form, and its operands' kinds and sizes. */
final class ShapeChecks extends InstructionChecks {
  private static final Set<Opcode> TAKE_UNDEFINED =
      Set.of(
          Pseudo.P_PHI,
          Pseudo.P_LINEAR_PHI,
          Pseudo.P_CREATE_VECTOR,
          Pseudo.P_START_LINEAR_VGPR,
          Pseudo.P_PARALLEL_COPY);

  ShapeChecks(Subject subject, Instruction instruction) {
    super(subject, instruction);
  }

  /** Says whether the instruction is in good enough shape for the other checks. */
  boolean run() {
    require(opcode.existsOn(chip), Rule.OPCODE_CHIP, "%s has no %s", chip, opcode.mnemonic());
    boolean sound =
        require(
            instruction.form() == Form.NATIVE || opcode.promotable(),
            Rule.FORM,
            "%s has no %s form",
            opcode.mnemonic(),
            instruction.form());
    for (Modifier modifier : List.of(Modifier.SRC0_SEL, Modifier.SRC1_SEL, Modifier.DST_SEL)) {
      int value = instruction.get(modifier);
      sound &=
          require(
              value >= 0 && value < Selection.values().length,
              Rule.MODIFIER,
              "%s is no selection",
              modifier);
    }
    kinds();
    if (opcode.format() == Format.PSEUDO) {
      require(!subject.reached(Stage.LOWERED), Rule.NOT_LOWERED, "a pseudo instruction is left");
      return sound;
    }
    if (!require(
        instruction.results().size() == opcode.results().size()
            && instruction.operands().size() == opcode.operands().size(),
        Rule.OPERAND_COUNT,
        "%s has %d results and %d operands",
        opcode.mnemonic(),
        opcode.results().size(),
        opcode.operands().size())) {
      return false;
    }
    for (int i = 0; i < opcode.results().size(); i++) {
      slot(instruction.result(i), opcode.results().get(i), true);
    }
    for (int i = 0; i < opcode.operands().size(); i++) {
      slot(instruction.operand(i), opcode.operands().get(i), false);
    }
    return sound;
  }

  private void kinds() {
    boolean memory = opcode.format().isMemory();
    for (Operand result : instruction.results()) {
      require(
          result.isSgpr() || result.isVgpr() || (result.isAbsent() && memory),
          Rule.OPERAND_KIND,
          "%s cannot be a result",
          result);
    }
    for (int i = 0; i < instruction.operands().size(); i++) {
      Operand operand = instruction.operand(i);
      boolean mayBeUndefined =
          TAKE_UNDEFINED.contains(opcode)
              || (opcode == Vop3.V_WRITELANE_B32 && i == opcode.indexOf(Role.TIED));
      boolean isPrivateAddress =
          i == 0 && (opcode == Pseudo.P_LOAD_PRIVATE || opcode == Pseudo.P_STORE_PRIVATE);
      require(
          operand.isUndefined()
              ? mayBeUndefined
              : !operand.isAbsent() || memory || isPrivateAddress,
          Rule.OPERAND_KIND,
          "%s cannot be an operand here",
          operand);
    }
    for (Operand operand : mentions(instruction)) {
      if (operand.isSgpr() || operand.isVgpr()) {
        file(operand);
      }
    }
  }

  private void file(Operand operand) {
    require(
        !operand.regClass().linear() || !operand.regClass().isSubDword(),
        Rule.REGISTER_FILE,
        "%s is linear, so it must be whole registers",
        operand);
    if (operand.hasRegister()) {
      Register register = operand.register();
      require(
          register.isVector() == operand.isVgpr() && Register.isKnown(register.number()),
          Rule.REGISTER_FILE,
          "%s is not in the file of its class",
          operand);
      require(
          register.isVector() || register.byteOffset() == 0,
          Rule.REGISTER_FILE,
          "%s starts inside an SGPR",
          operand);
    }
  }

  private void slot(Operand operand, Slot slot, boolean isResult) {
    Role role = slot.role();
    if (role.isFixed()) {
      Register register = Instruction.fixed(role).register();
      require(
          operand.isAt(register),
          Rule.FIXED_REGISTER,
          "%s must be %s",
          operand,
          Instruction.fixed(role));
    } else if (isResult && operand.isSgpr() && operand.hasRegister()) {
      require(
          operand.register().number() <= Register.EXEC.number() + 1,
          Rule.FIXED_REGISTER,
          "%s cannot be written here",
          operand);
    }
    if (operand.hasRegister() && operand.isVgpr()) {
      accumulator(operand, role);
    }
    // The size of an address depends on its base, and a mask has a rule of its own.
    if (!operand.isAbsent() && role != Role.ADDRESS && role != Role.MASK) {
      int dwords =
          operand.isConstant()
              ? Math.ceilDiv(Constants.bytes(slot.type()), 4)
              : slot.type().dwords();
      boolean anySize =
          operand.isSgpr()
              && operand.hasRegister()
              && operand.register().number() > Register.EXEC.number() + 1;
      require(
          anySize
              || (operand.dwords() == dwords && (dwords == 1 || !operand.regClass().isSubDword())),
          Rule.OPERAND_SIZE,
          "%s has %d bytes, and its slot is %s",
          operand,
          operand.bytes(),
          slot.type());
    }
  }

  private void accumulator(Operand operand, Role role) {
    boolean needed =
        opcode == Vop1.V_ACCVGPR_MOV_B32
            || opcode
                == (role == Role.RESULT ? Vop3p.V_ACCVGPR_WRITE_B32 : Vop3p.V_ACCVGPR_READ_B32);
    boolean free =
        opcode.format().isMemory() && role != Role.ADDRESS && chip.has(Feature.ACCUMULATORS);
    require(
        free || operand.register().isAccumulator() == needed,
        Rule.REGISTER_FILE,
        needed ? "%s must be an accumulator" : "%s cannot be an accumulator",
        operand);
  }
}
