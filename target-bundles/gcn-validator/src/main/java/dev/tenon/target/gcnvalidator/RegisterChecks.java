package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Resources;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop1;
import java.util.HashMap;
import java.util.Map;

/** The registers of each instruction, once they are allocated. */
final class RegisterChecks {
  private record Mention(Register register, Instruction instruction) {}

  private final Subject subject;
  private final Chip chip;
  private final Resources declared;
  private final Map<Integer, Mention> firstMentions = new HashMap<>();

  RegisterChecks(Subject subject) {
    this.subject = subject;
    chip = subject.chip();
    declared = subject.kernel().resources();
  }

  void run() {
    if (declared.vgprs() > Chip.VGPRS || declared.sgprs() > Chip.SGPRS) {
      subject.report(
          Rule.REGISTER_BOUNDS,
          "it declares more than the "
              + Chip.VGPRS
              + " VGPRs and "
              + Chip.SGPRS
              + " SGPRs that there are");
    }
    int waves =
        chip.waves(declared.vgprs(), declared.sgprs() + chip.reservedSgprs(declared.vcc(), false));
    if (declared.waves() > waves) {
      subject.report(
          Rule.OCCUPANCY,
          "it claims " + declared.waves() + " waves, and its registers allow " + waves);
    }
    for (Instruction instruction : subject.instructions()) {
      for (Operand operand : InstructionChecks.mentions(instruction)) {
        if (operand.hasRegister()) {
          bounds(instruction, operand);
        }
        if (operand.isTemp()) {
          consistent(instruction, operand);
        }
      }
      if (!subject.isOpaque(instruction)) {
        placement(instruction);
        ties(instruction);
        shiftCount(instruction);
      }
    }
  }

  private void consistent(Instruction instruction, Operand operand) {
    if (!operand.hasRegister()) {
      subject.report(Rule.REGISTER_MISSING, instruction, operand + " has no register");
      return;
    }
    Mention first =
        firstMentions.putIfAbsent(
            operand.temp().id(), new Mention(operand.register(), instruction));
    if (first != null && !operand.isAt(first.register())) {
      subject.report(
          Rule.REGISTER_CHANGED,
          instruction,
          first.instruction(),
          operand.temp()
              + " is in "
              + operand.register()
              + " here, and in "
              + first.register()
              + " there");
    }
  }

  private void bounds(Instruction instruction, Operand operand) {
    Register first = operand.register();
    if (first.isVector() || first.isNumberedSgpr()) {
      int count =
          first.isAccumulator()
              ? subject.origin().accumulators()
              : first.isVector() ? declared.vgprs() : declared.sgprs();
      if (first.index() + operand.span() > count) {
        subject.report(
            Rule.REGISTER_BOUNDS,
            instruction,
            operand + " is past the " + count + " that are declared");
      }
    } else if (operand.span() > 2 || (operand.span() == 2 && first.equals(Register.M0))) {
      subject.report(
          Rule.REGISTER_BOUNDS, instruction, operand + " is larger than its special register");
    }
    if (!declared.vcc() && operand.sharesRegisterWith(Operand.VCC)) {
      subject.report(Rule.VCC_RESERVED, instruction, "the kernel does not reserve vcc");
    }
    int alignment = operand.regClass().alignment(chip);
    boolean isTuple = first.isVector() || first.number() <= Register.EXEC.number() + 1;
    if (isTuple && instruction.format() != Format.PSEUDO && first.number() % alignment != 0) {
      subject.report(
          Rule.TUPLE_ALIGNMENT,
          instruction,
          "on " + chip + ", " + operand + " must start at a multiple of " + alignment);
    }
  }

  private void placement(Instruction instruction) {
    for (int i = 0; i < instruction.operands().size(); i++) {
      Operand operand = instruction.operand(i);
      if (operand.isVgpr() && operand.hasRegister() && !Placement.reads(instruction, i)) {
        subject.report(
            Rule.OPERAND_PLACEMENT,
            instruction,
            "it does not read the bytes where " + operand + " is");
      }
    }
    for (Operand result : instruction.results()) {
      if (result.isVgpr() && result.hasRegister() && !Placement.writes(instruction, result)) {
        subject.report(
            Rule.RESULT_PLACEMENT,
            instruction,
            "it does not write the bytes where " + result + " is");
      }
    }
  }

  private void shiftCount(Instruction instruction) {
    if (!chip.has(Feature.SHIFT_COUNT_FAULT)
        || !subject.reached(Stage.LOWERED)
        || !instruction.opcode().has(Trait.WIDE_SHIFT)) {
      return;
    }
    int given =
        Math.ceilDiv(Math.max(1, declared.vgprs()), chip.vgprGranule()) * chip.vgprGranule();
    if (instruction.operand(0).isAt(Register.vgpr(given - 1))) {
      subject.report(
          Rule.SHIFT_COUNT,
          instruction,
          "on " + chip + ", the count must not be in the last of the wave's " + given + " VGPRs");
    }
  }

  private void ties(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode.indexOf(Role.TIED) >= 0) {
      tie(instruction, instruction.result(0), instruction.operand(Role.TIED));
    }
    if (opcode == Vop1.V_SWAP_B32) {
      tie(instruction, instruction.result(1), instruction.operand(0));
    }
    if (opcode.format() == Format.BUFFER && opcode.has(Trait.ATOMIC)) {
      tie(instruction, instruction.result(0), instruction.operand(Role.DATA));
    }
  }

  private void tie(Instruction instruction, Operand result, Operand operand) {
    if (result.hasRegister() && !operand.isUndefined() && !operand.isAt(result.register())) {
      subject.report(Rule.TIED_RESULT, instruction, result + " must be where " + operand + " is");
    }
  }
}
