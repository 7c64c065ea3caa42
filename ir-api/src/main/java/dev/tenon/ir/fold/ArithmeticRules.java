package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/** Identities of wrapping integer arithmetic. Constant results have come from the ranges. */
final class ArithmeticRules {
  private ArithmeticRules() {}

  static @Nullable Value simplify(Instruction instruction, Builder builder) {
    Op op = instruction.op();
    Value left = instruction.operand(0);
    Value right = instruction.operand(instruction.operandCount() - 1);
    return switch (op) {
      case ADD -> add(left, right, builder);
      case SUB -> subtract(left, right, builder);
      case MUL -> right instanceof Constant factor ? multiply(left, factor.bits(), builder) : null;
      case NEG -> negate(left, builder);
      // |x| = x if x >= 0
      case ABS -> left.type().min() >= 0 || left.is(Op.ABS) ? left : null;
      case MIN, MAX -> extreme(op, left, right);
      default ->
          right instanceof Constant divisor ? divide(op, left, divisor.bits(), builder) : null;
    };
  }

  private static @Nullable Value add(Value left, Value right, Builder builder) {
    if (right instanceof Constant addend) {
      // x + 0 = x
      if (addend.is(0)) {
        return left;
      }
      // (x + a) + b = x + (a + b)
      Instruction sum = Match.withConstant(Op.ADD, left);
      if (sum != null) {
        return builder.op(Op.ADD, sum.operand(0), Match.constant(sum) + addend.bits());
      }
      // (a - x) + b = (a + b) - x
      Instruction difference = Match.as(Op.SUB, left);
      if (difference != null && difference.operand(0) instanceof Constant minuend) {
        Value total = builder.constant(left.kind(), minuend.bits() + addend.bits());
        return builder.op(Op.SUB, total, difference.operand(1));
      }
      return null;
    }
    Value simpler = addInOrder(left, right, builder);
    return simpler != null ? simpler : addInOrder(right, left, builder);
  }

  private static @Nullable Value addInOrder(Value first, Value second, Builder builder) {
    // (x - y) + y = x
    Instruction difference = Match.as(Op.SUB, first);
    if (difference != null && Match.same(difference.operand(1), second)) {
      return difference.operand(0);
    }
    // -x + y = y - x
    Instruction negation = Match.as(Op.NEG, first);
    return negation == null ? null : builder.op(Op.SUB, second, negation.operand(0));
  }

  private static @Nullable Value subtract(Value left, Value right, Builder builder) {
    // x - c = x + (-c)
    if (right instanceof Constant subtrahend) {
      return builder.op(Op.ADD, left, -subtrahend.bits());
    }
    // x - x = 0
    if (Match.same(left, right)) {
      return builder.constant(left.kind(), 0);
    }
    // 0 - x = -x
    if (left.is(0)) {
      return builder.op(Op.NEG, right);
    }
    // (x + y) - y = x, and (x + y) - x = y
    Instruction sum = Match.as(Op.ADD, left.unrefined());
    if (sum != null && Match.same(sum.operand(1), right)) {
      return sum.operand(0);
    }
    if (sum != null && Match.same(sum.operand(0), right)) {
      return sum.operand(1);
    }
    // x - (x - y) = y
    Instruction difference = Match.as(Op.SUB, right);
    if (difference != null && Match.same(difference.operand(0), left)) {
      return difference.operand(1);
    }
    // x - (-y) = x + y
    Instruction negation = Match.as(Op.NEG, right);
    return negation == null ? null : builder.op(Op.ADD, left, negation.operand(0));
  }

  private static @Nullable Value multiply(Value value, long factor, Builder builder) {
    // x * -1 = -x
    if (factor == -1) {
      return builder.op(Op.NEG, value);
    }
    // (x * a) * b = x * (a * b)
    Instruction product = Match.withConstant(Op.MUL, value);
    if (product != null) {
      return builder.op(Op.MUL, product.operand(0), Match.constant(product) * factor);
    }
    // x * 2^k = x << k
    int exponent = Match.log2(value.kind(), factor);
    return exponent < 0 ? null : builder.op(Op.SHL, value, exponent);
  }

  private static @Nullable Value negate(Value value, Builder builder) {
    // -(-x) = x
    Instruction negation = Match.as(Op.NEG, value);
    if (negation != null) {
      return negation.operand(0);
    }
    // -(x - y) = y - x
    Instruction difference = Match.as(Op.SUB, value);
    return difference == null
        ? null
        : builder.op(Op.SUB, difference.operand(1), difference.operand(0));
  }

  private static @Nullable Value divide(Op op, Value value, long divisor, Builder builder) {
    boolean signed = op == Op.DIV || op == Op.REM;
    boolean quotient = op == Op.DIV || op == Op.UDIV;
    // x / 1 = x, and x / -1 = -x, for MIN_VALUE too
    if (op == Op.DIV && (divisor == 1 || divisor == -1)) {
      return builder.op(Op.MUL, value, divisor);
    }
    // x % c = x if 0 <= x < c
    if (!quotient && value.type().min() >= 0 && value.type().max() < divisor) {
      return value;
    }
    // x / 2^k = x >>> k, and x % 2^k = x & (2^k - 1), if neither counts as negative
    int exponent = Match.log2(value.kind(), divisor);
    if (exponent < 0 || (signed && (divisor < 0 || value.type().min() < 0))) {
      return null;
    }
    return quotient ? builder.op(Op.USHR, value, exponent) : builder.op(Op.AND, value, divisor - 1);
  }

  /** min(x, y) = x and max(x, y) = y, if x is at most y. */
  private static @Nullable Value extreme(Op op, Value left, Value right) {
    if (left.type().max() <= right.type().min() || Match.same(left, right)) {
      return op == Op.MIN ? left : right;
    }
    if (right.type().max() <= left.type().min()) {
      return op == Op.MIN ? right : left;
    }
    return null;
  }
}
