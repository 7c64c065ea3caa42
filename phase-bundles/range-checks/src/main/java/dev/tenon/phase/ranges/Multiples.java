package dev.tenon.phase.ranges;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;

/**
 * Finds powers of two that divide integers, which wrapping around does not change. Two multiples of
 * one number that differ are that far apart, so a loop over vectors knows that its last one fits.
 *
 * <pre>for (i = 0; i < (n & -8); i += 8)   =>   i + 8 <= (n & -8)</pre>
 */
final class Multiples {
  private static final int MOST_NESTED_OPS = 3;
  private static final int MOST_EDGES = 4;
  private static final int MOST_ZEROS = 16;

  private Multiples() {}

  /** A power of two that divides both. */
  static long common(Value first, Value second) {
    int zeros = zeros(second, MOST_NESTED_OPS);
    return zeros == 0 ? 1 : 1L << Math.min(zeros, zeros(first, MOST_NESTED_OPS));
  }

  /** How many of the lowest bits are certain to be zero. */
  private static int zeros(Value value, int depth) {
    Value root = value.unrefined();
    if (root instanceof Constant constant) {
      return Math.min(Long.numberOfTrailingZeros(constant.bits()), MOST_ZEROS);
    }
    if (depth == 0) {
      return 0;
    }
    if (root instanceof Parameter parameter) {
      return zerosOfParameter(parameter, depth - 1);
    }
    Instruction made = (Instruction) root;
    return switch (made.op()) {
      case ADD, SUB, MIN, MAX ->
          Math.min(zeros(made.operand(0), depth - 1), zeros(made.operand(1), depth - 1));
      case AND, MUL ->
          Math.max(zeros(made.operand(0), depth - 1), zeros(made.operand(1), depth - 1));
      case SHL ->
          made.operand(1) instanceof Constant count
              ? Math.min(count.asInt() & (made.kind().bits() - 1), MOST_ZEROS)
              : 0;
      case SEXT, ZEXT, TRUNC -> zeros(made.operand(0), depth - 1);
      default -> 0;
    };
  }

  /** An edge that adds to the parameter itself keeps the zeros that its step has too. */
  private static int zerosOfParameter(Parameter parameter, int depth) {
    int edges = parameter.block().predecessorCount();
    int zeros = edges == 0 || edges > MOST_EDGES ? 0 : MOST_ZEROS;
    for (int i = 0; i < edges && zeros > 0; i++) {
      Value argument = parameter.block().predecessor(i).argument(parameter.index()).unrefined();
      if (argument instanceof Instruction sum
          && sum.op() == Op.ADD
          && sum.operand(0).unrefined() == parameter) {
        argument = sum.operand(1);
      }
      zeros = Math.min(zeros, zeros(argument, depth));
    }
    return zeros;
  }
}
