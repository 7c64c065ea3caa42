package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Floating-point constants, and the few identities that hold for NaN, infinities and both zeros. As
 * in Java, which NaN an arithmetic op gives is left open.
 */
final class FloatRules {
  private FloatRules() {}

  static @Nullable Value simplify(Instruction instruction, Builder builder) {
    Op op = instruction.op();
    Value left = instruction.operand(0);
    Value last = instruction.operand(instruction.operandCount() - 1);
    if (last instanceof Constant right) {
      if (!(left instanceof Constant first)) {
        return withConstant(op, left, valueOf(right), builder);
      }
      if (op != Op.FMA) {
        return evaluate(op, first, right, builder);
      }
      return instruction.operand(1) instanceof Constant second
          ? fusedMultiplyAdd(first, second, right, builder)
          : null;
    }
    // -(-x) = x
    if (op == Op.FNEG && left.is(Op.FNEG)) {
      return ((Instruction) left).operand(0);
    }
    // |-x| = ||x|| = |x|
    if (op == Op.FABS && (left.is(Op.FNEG) || left.is(Op.FABS))) {
      return builder.op(op, ((Instruction) left).operand(0));
    }
    return null;
  }

  static double valueOf(Constant constant) {
    return constant.kind() == Kind.F32 ? constant.asFloat() : constant.asDouble();
  }

  /** The value, rounded to the kind. */
  static Constant constant(Kind kind, double value, Builder builder) {
    return builder.constant(
        kind,
        kind == Kind.F32
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value));
  }

  private static @Nullable Value withConstant(Op op, Value value, double right, Builder builder) {
    long bits = Double.doubleToRawLongBits(right);
    return switch (op) {
      // x + -0.0 = x - 0.0 = x * 1.0 = x
      case FADD -> bits == Long.MIN_VALUE ? value : null;
      case FSUB -> bits == 0 ? value : null;
      case FMUL -> right == 1 ? value : null;
      // x / 2^k = x * 2^-k, where both are normal numbers
      case FDIV -> {
        int limit = value.kind() == Kind.F32 ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
        boolean exact = bits << 12 == 0 && Math.abs(Math.getExponent(right)) < limit;
        yield exact ? builder.op(Op.FMUL, value, constant(value.kind(), 1 / right, builder)) : null;
      }
      default -> null;
    };
  }

  /**
   * Floats are computed as doubles. A double has more than twice their digits, so for these ops
   * rounding twice gives what rounding once would.
   */
  private static Value evaluate(Op op, Constant first, Constant second, Builder builder) {
    Kind kind = first.kind();
    if (op == Op.FNEG || op == Op.FABS) {
      long sign = 1L << (kind.bits() - 1);
      return builder.constant(kind, op == Op.FNEG ? first.bits() ^ sign : first.bits() & ~sign);
    }
    double left = valueOf(first);
    double right = valueOf(second);
    double result =
        switch (op) {
          case FADD -> left + right;
          case FSUB -> left - right;
          case FMUL -> left * right;
          case FDIV -> left / right;
          case FREM -> left % right;
          case FMIN -> Math.min(left, right);
          case FMAX -> Math.max(left, right);
          case SQRT -> Math.sqrt(left);
          case FLOOR -> Math.floor(left);
          case CEIL -> Math.ceil(left);
          case RINT -> Math.rint(left);
          default -> throw new IllegalArgumentException(op + " is no floating-point op");
        };
    return constant(kind, result, builder);
  }

  private static Value fusedMultiplyAdd(
      Constant first, Constant second, Constant addend, Builder builder) {
    double result =
        first.kind() == Kind.F32
            ? Math.fma(first.asFloat(), second.asFloat(), addend.asFloat())
            : Math.fma(first.asDouble(), second.asDouble(), addend.asDouble());
    return constant(first.kind(), result, builder);
  }
}
