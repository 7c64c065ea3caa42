package dev.tenon.phase.reshaping;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/** Small questions about what a value is at run time, whatever refinements it passed through. */
final class Match {
  private Match() {}

  /** The instruction with this op that computes the value, or null. */
  static @Nullable Instruction as(Op op, Value value) {
    return value.unrefined() instanceof Instruction source && source.op() == op ? source : null;
  }

  /** The same, if its right operand is a constant. */
  static @Nullable Instruction withConstant(Op op, Value value) {
    Instruction source = as(op, value);
    return source != null && source.operand(1) instanceof Constant ? source : null;
  }

  /** The right operand of what {@link #withConstant} found. */
  static long constant(Instruction instruction) {
    return ((Constant) instruction.operand(1)).bits();
  }

  /** The distance by which a shift with a constant count moves its operand. */
  static int distance(Instruction shift) {
    return (int) constant(shift) & (shift.kind().bits() - 1);
  }

  /** The instruction that gives a truth value as the opposite of its first operand, or null. */
  static @Nullable Instruction negation(Value truth) {
    Instruction not = as(Op.XOR, truth);
    return not != null && not.kind() == Kind.I1 && not.operand(1).is(1) ? not : null;
  }

  static boolean same(Value left, Value right) {
    return left.unrefined() == right.unrefined();
  }
}
