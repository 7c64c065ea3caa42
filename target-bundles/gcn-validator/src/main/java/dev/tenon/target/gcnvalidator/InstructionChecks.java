package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Opcode;
import java.util.ArrayList;
import java.util.List;

/** The base of the checks that look at one instruction alone. */
abstract class InstructionChecks {
  final Subject subject;
  final Instruction instruction;
  final Opcode opcode;
  final Chip chip;

  InstructionChecks(Subject subject, Instruction instruction) {
    this.subject = subject;
    this.instruction = instruction;
    opcode = instruction.opcode();
    chip = subject.chip();
  }

  /**
   * Reports a finding unless something holds, and says whether it does.
   *
   * @param otherwise a format, which is filled in only for a finding
   */
  @SuppressWarnings("AnnotateFormatMethod")
  final boolean require(boolean holds, Rule rule, String otherwise, Object... arguments) {
    if (!holds) {
      subject.report(rule, instruction, otherwise.formatted(arguments));
    }
    return holds;
  }

  /** The results, and then the operands. */
  static List<Operand> mentions(Instruction instruction) {
    List<Operand> all = new ArrayList<>(instruction.results());
    all.addAll(instruction.operands());
    return all;
  }

  /** Whether both name one value, before allocation or after. */
  static boolean isSame(Operand one, Operand other) {
    if (one.hasRegister() && other.hasRegister()) {
      return one.isAt(other.register()) && one.dwords() == other.dwords();
    }
    if (one.isConstant() && other.isConstant()) {
      return one.bits() == other.bits();
    }
    return one.isTemp() && other.isTemp() && one.temp().equals(other.temp());
  }
}
