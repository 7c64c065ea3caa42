package dev.tenon.ir.fold;

import dev.tenon.ir.Effect;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.model.Storage;

/** Signed ranges through the integer ops. Where a result may wrap around, nothing is known. */
final class Ranges {
  private Ranges() {}

  /** The range of an op's result, which has this kind. A unary op's operand is given twice. */
  static Type of(Op op, Kind kind, Type left, Type right) {
    if (left.min() == left.max() && right.min() == right.max()) {
      if (op.effect() == Effect.PINNED && right.min() == 0) {
        return Type.of(kind); // A division that its zero check never lets run.
      }
      long value = Integers.wrap(kind, Integers.evaluate(op, left.kind(), left.min(), right.min()));
      return Type.range(kind, value, value);
    }
    Type any = Type.of(kind);
    return switch (op) {
      case ADD -> sum(any, left, right);
      case SUB -> difference(any, left, right);
      case MUL -> product(any, left, right.min(), right.max());
      case DIV -> quotient(any, left, right);
      case REM -> remainder(any, left, right);
      case UDIV -> left.min() >= 0 ? fit(any, 0, left.max()) : any;
      case UREM ->
          right.min() >= 0
              ? fit(any, 0, right.max() - 1)
              : left.min() >= 0 ? fit(any, 0, left.max()) : any;
      case NEG -> left.min() == any.min() ? any : fit(any, -left.max(), -left.min());
      case ABS ->
          left.min() == any.min() ? any : fit(any, Math.max(left.min(), 0), magnitude(left));
      case MIN -> fit(any, Math.min(left.min(), right.min()), Math.min(left.max(), right.max()));
      case MAX -> fit(any, Math.max(left.min(), right.min()), Math.max(left.max(), right.max()));
      case AND -> and(any, left, right);
      case OR, XOR -> orOrXor(op, any, left, right);
      case SHL, SHR, USHR -> shift(op, any, left, right);
      case BIT_COUNT -> fit(any, 0, significantBits(left));
      case LEADING_ZEROS -> leadingZeros(left);
      case TRAILING_ZEROS ->
          fit(any, 0, left.kind().bits() - (left.min() > 0 || left.max() < 0 ? 1 : 0));
      case SEXT8 -> within(left, Type.of(Storage.BYTE));
      case SEXT16 -> within(left, Type.of(Storage.SHORT));
      case ZEXT -> left.min() >= 0 ? left.withKind(kind) : fit(any, 0, 0xffff_ffffL);
      case SEXT, TRUNC, FROM_BOOL -> fit(any, left.min(), left.max());
      default -> any;
    };
  }

  /** The bits that some value of the type may have set. */
  static long possibleBits(Type type) {
    return type.min() < 0 ? -1 : onesUpTo(type.max());
  }

  private static long onesUpTo(long nonNegative) {
    return nonNegative == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(nonNegative);
  }

  /** The range if it is a proper part of the kind's, and else all of the kind. */
  private static Type fit(Type any, long min, long max) {
    boolean fits = min >= any.min() && max <= any.max() && min <= max;
    return fits && (min != any.min() || max != any.max()) ? Type.range(any.kind(), min, max) : any;
  }

  private static Type within(Type type, Type limit) {
    return type.isWithin(limit) ? type : limit;
  }

  /** The greatest absolute value in a range that does not hold {@code Long.MIN_VALUE}. */
  private static long magnitude(Type type) {
    return Math.max(-type.min(), type.max());
  }

  private static int significantBits(Type type) {
    return type.min() < 0 ? type.kind().bits() : 64 - Long.numberOfLeadingZeros(type.max());
  }

  private static Type leadingZeros(Type type) {
    int width = type.kind().bits();
    int least = type.min() > 0 ? 64 - Long.numberOfLeadingZeros(type.min()) : 0;
    return Type.range(Kind.I32, width - significantBits(type), type.max() < 0 ? 0 : width - least);
  }

  private static Type sum(Type any, Type left, Type right) {
    long min = left.min() + right.min();
    long max = left.max() + right.max();
    long overflow =
        ((left.min() ^ min) & (right.min() ^ min)) | ((left.max() ^ max) & (right.max() ^ max));
    return overflow < 0 ? any : fit(any, min, max);
  }

  private static Type difference(Type any, Type left, Type right) {
    long min = left.min() - right.max();
    long max = left.max() - right.min();
    long overflow =
        ((left.min() ^ right.max()) & (left.min() ^ min))
            | ((left.max() ^ right.min()) & (left.max() ^ max));
    return overflow < 0 ? any : fit(any, min, max);
  }

  /** A product is extreme at a corner. */
  private static Type product(Type any, Type left, long rightMin, long rightMax) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int corner = 0; corner < 4; corner++) {
      long first = corner < 2 ? left.min() : left.max();
      long second = corner % 2 == 0 ? rightMin : rightMax;
      long product = first * second;
      if (any.kind() == Kind.I64 && Math.multiplyHigh(first, second) != product >> 63) {
        return any;
      }
      min = Math.min(min, product);
      max = Math.max(max, product);
    }
    return fit(any, min, max);
  }

  private static Type quotient(Type any, Type left, Type right) {
    if (right.min() >= 0 && right.max() > 0) {
      long least = Math.max(right.min(), 1);
      return fit(
          any,
          left.min() / (left.min() < 0 ? least : right.max()),
          left.max() / (left.max() < 0 ? right.max() : least));
    }
    return left.min() == any.min() ? any : fit(any, -magnitude(left), magnitude(left));
  }

  /** A remainder has the dividend's sign, and is nearer to zero than the divisor. */
  private static Type remainder(Type any, Type left, Type right) {
    long limit = right.min() == any.min() ? any.max() : Math.max(magnitude(right) - 1, 0);
    return fit(any, Math.clamp(left.min(), -limit, 0), Math.clamp(left.max(), 0, limit));
  }

  /** Clearing bits of a non-negative number does not make it greater. */
  private static Type and(Type any, Type left, Type right) {
    // The result is a multiple of a constant's lowest bit.
    long high = right.min() == right.max() ? -Long.lowestOneBit(right.min()) : -1;
    if (left.min() < 0 && right.min() < 0) {
      return fit(any, any.min(), any.max() & high);
    }
    long leftLimit = left.min() < 0 ? any.max() : left.max();
    return fit(any, 0, Math.min(leftLimit, right.min() < 0 ? any.max() : right.max()) & high);
  }

  /** Neither sets a bit above the operands' highest, and or clears none. */
  private static Type orOrXor(Op op, Type any, Type left, Type right) {
    if (left.min() >= 0 && right.min() >= 0) {
      long min = op == Op.OR ? Math.max(left.min(), right.min()) : 0;
      return fit(any, min, onesUpTo(left.max() | right.max()));
    }
    return op == Op.OR && (left.max() < 0 || right.max() < 0) ? fit(any, any.min(), -1) : any;
  }

  private static Type shift(Op op, Type any, Type value, Type count) {
    Kind kind = any.kind();
    boolean bounded = count.min() == count.max() || (count.min() >= 0 && count.max() < kind.bits());
    int least = bounded ? Integers.distance(kind, count.min()) : 0;
    int most = bounded ? Integers.distance(kind, count.max()) : kind.bits() - 1;
    if (op == Op.SHL) {
      return most == 63 ? any : product(any, value, 1L << least, 1L << most);
    }
    if (op == Op.USHR && value.min() < 0) {
      return least == 0 ? any : fit(any, 0, Integers.unsigned(kind, -1) >>> least);
    }
    return fit(
        any,
        value.min() >> (value.min() < 0 ? least : most),
        value.max() >> (value.max() < 0 ? most : least));
  }
}
