package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** Lanewise ops from others. Each gives null where working lane by lane is all that is left. */
final class Arithmetic {
  private Arithmetic() {}

  /** For a unary op, both operands are the same. */
  static @Nullable Value expand(Fitter fitter, Lanewise op, Value x, Value y) {
    if (x.kind().hasFloatLanes()) {
      return ofFloats(fitter, op, x, y);
    }
    return switch (op) {
      case NEG -> fitter.lanewise(Lanewise.SUB, fitter.constant(x.kind(), 0), x);
      case ABS -> absolute(fitter, x);
      case MIN -> fitter.blend(fitter.compare(Condition.GT, x, y), y, x);
      case MAX -> fitter.blend(fitter.compare(Condition.GT, x, y), x, y);
      case UMIN -> fitter.blend(fitter.compare(Condition.UGT, x, y), y, x);
      case UMAX -> fitter.blend(fitter.compare(Condition.UGT, x, y), x, y);
      case AND_NOT -> fitter.lanewise(Lanewise.AND, x, fitter.not(y));
      case MUL -> product(fitter, x, y);
      case MUL_HIGH -> highProduct(fitter, x, y);
      case DIV -> {
        Value product = Reciprocals.quotient(fitter, x, y);
        yield product != null ? product : quotient(fitter, x, y);
      }
      // x + y = 2 * (x | y) - (x ^ y)
      case UAVERAGE ->
          fitter.lanewise(
              Lanewise.SUB,
              fitter.lanewise(Lanewise.OR, x, y),
              fitter.shift(Lanewise.USHR, fitter.lanewise(Lanewise.XOR, x, y), 1));
      case UMUL_HALVES ->
          fitter.lanewise(Lanewise.MUL, lowerHalves(fitter, x), lowerHalves(fitter, y));
      // There is room for ~x above x.
      case SATURATING_UADD ->
          fitter.lanewise(Lanewise.ADD, x, fitter.lanewise(Lanewise.UMIN, fitter.not(x), y));
      case SATURATING_USUB ->
          fitter.lanewise(Lanewise.SUB, fitter.lanewise(Lanewise.UMAX, x, y), y);
      case SATURATING_ADD, SATURATING_SUB -> saturated(fitter, op, x, y);
      case SHL, SHR, USHR, ROTATE_LEFT -> Shifts.byVector(fitter, op, x, y);
      case BIT_COUNT -> Bits.count(fitter, x);
      case LEADING_ZEROS -> Bits.leadingZeros(fitter, x);
      case TRAILING_ZEROS -> Bits.trailingZeros(fitter, x);
      case REVERSE_BYTES -> Bits.reverseBytes(fitter, x);
      case REVERSE_BITS -> Bits.reverse(fitter, x);
      case COMPRESS_BITS -> Bits.compress(fitter, x, y);
      case EXPAND_BITS -> Bits.expand(fitter, x, y);
      default -> null;
    };
  }

  /** The bits of a lane in which only the sign is set. */
  static long signBit(Kind vector) {
    return -1L << (vector.laneBits() - 1);
  }

  private static Value lowerHalves(Fitter fitter, Value x) {
    return fitter.lanewise(Lanewise.AND, x, (1L << (x.kind().laneBits() / 2)) - 1);
  }

  private static Value absolute(Fitter fitter, Value x) {
    if (fitter.has(Lanewise.MAX, x.kind())) {
      return fitter.lanewise(Lanewise.MAX, x, fitter.lanewise(Lanewise.NEG, x));
    }
    Value sign = fitter.compare(Condition.LT, x, 0);
    return fitter.lanewise(Lanewise.SUB, fitter.lanewise(Lanewise.XOR, x, sign), sign);
  }

  private static @Nullable Value product(Fitter fitter, Value x, Value y) {
    Kind kind = x.kind();
    if (fitter.has(Lanewise.UMUL_HALVES, kind)) {
      // (a * h + b) * (c * h + d) = (a * d + b * c) * h + b * d, modulo h * h
      int half = kind.laneBits() / 2;
      Value crossed =
          fitter.lanewise(
              Lanewise.ADD,
              fitter.lanewise(Lanewise.UMUL_HALVES, fitter.shift(Lanewise.USHR, x, half), y),
              fitter.lanewise(Lanewise.UMUL_HALVES, fitter.shift(Lanewise.USHR, y, half), x));
      return fitter.lanewise(
          Lanewise.ADD,
          fitter.shift(Lanewise.SHL, crossed, half),
          fitter.lanewise(Lanewise.UMUL_HALVES, x, y));
    }
    if (kind.lane() != Storage.BYTE
        || !fitter.has(Lanewise.MUL, kind.reinterpreted(Storage.SHORT))) {
      return null;
    }
    // The even bytes and the odd bytes, each by one product of shorts.
    Value left = fitter.reinterpret(kind.reinterpreted(Storage.SHORT), x);
    Value right = fitter.reinterpret(left.kind(), y);
    Value even = lowerHalves(fitter, fitter.lanewise(Lanewise.MUL, left, right));
    Value odd =
        fitter.lanewise(
            Lanewise.MUL,
            fitter.shift(Lanewise.USHR, left, Byte.SIZE),
            fitter.lanewise(Lanewise.AND, right, 0xff00));
    return fitter.reinterpret(kind, fitter.lanewise(Lanewise.OR, even, odd));
  }

  /** From the four products of halves, of which the upper ones have signs. */
  private static Value highProduct(Fitter fitter, Value x, Value y) {
    int half = x.kind().laneBits() / 2;
    Value lowX = lowerHalves(fitter, x);
    Value lowY = lowerHalves(fitter, y);
    Value highX = fitter.shift(Lanewise.SHR, x, half);
    Value highY = fitter.shift(Lanewise.SHR, y, half);
    Value carry = fitter.shift(Lanewise.USHR, fitter.lanewise(Lanewise.MUL, lowX, lowY), half);
    Value first = productPlus(fitter, highX, lowY, carry);
    Value second = productPlus(fitter, lowX, highY, lowerHalves(fitter, first));
    Value top = productPlus(fitter, highX, highY, fitter.shift(Lanewise.SHR, first, half));
    return fitter.lanewise(Lanewise.ADD, top, fitter.shift(Lanewise.SHR, second, half));
  }

  private static Value productPlus(Fitter fitter, Value x, Value y, Value addend) {
    return fitter.lanewise(Lanewise.ADD, fitter.lanewise(Lanewise.MUL, x, y), addend);
  }

  /**
   * By way of floats that hold the operands exactly. Rounding does not carry such a quotient over
   * an integer, and the one quotient that fits no int should be the least.
   */
  private static @Nullable Value quotient(Fitter fitter, Value x, Value y) {
    Kind kind = x.kind();
    Storage exact = kind.lane() == Storage.INT ? Storage.DOUBLE : Storage.FLOAT;
    Kind pair = Kind.vector(exact, 2);
    if (kind.lane() == Storage.LONG
        || !fitter.has(Lanewise.DIV, pair)
        || !fitter.converts(LaneConversion.CAST_OR_LEAST, pair, Kind.I32X2)) {
      return null;
    } else if (!Kind.hasVector(exact, kind.lanes())) {
      return fitter.byHalves(Op.LANEWISE, kind, Lanewise.DIV, x, y);
    }
    Kind floats = kind.withLane(exact);
    Value quotient =
        fitter.lanewise(
            Lanewise.DIV,
            fitter.convert(LaneConversion.CAST, floats, x),
            fitter.convert(LaneConversion.CAST, floats, y));
    Value ints = fitter.convert(LaneConversion.CAST_OR_LEAST, kind.withLane(Storage.INT), quotient);
    return fitter.convert(LaneConversion.CAST, kind, ints);
  }

  /** A result has overflowed if it moved away from x in the other direction than y points. */
  private static Value saturated(Fitter fitter, Lanewise op, Value x, Value y) {
    boolean adds = op == Lanewise.SATURATING_ADD;
    Value wrapped = fitter.lanewise(adds ? Lanewise.ADD : Lanewise.SUB, x, y);
    Value negative = fitter.compare(Condition.LT, y, 0);
    Value moved = fitter.compare(adds ? Condition.LT : Condition.GT, wrapped, x);
    long sign = signBit(x.kind());
    Value limit = fitter.lanewise(Lanewise.XOR, negative, adds ? ~sign : sign);
    return fitter.blend(fitter.lanewise(Lanewise.XOR, moved, negative), limit, wrapped);
  }

  private static @Nullable Value ofFloats(Fitter fitter, Lanewise op, Value x, Value y) {
    Kind kind = x.kind();
    return switch (op) {
      case NEG ->
          fitter.reinterpret(kind, fitter.lanewise(Lanewise.XOR, fitter.bits(x), signBit(kind)));
      case ABS ->
          fitter.reinterpret(kind, fitter.lanewise(Lanewise.AND, fitter.bits(x), ~signBit(kind)));
      case LESSER -> fitter.blend(fitter.compare(Condition.LT, x, y), x, y);
      case GREATER -> fitter.blend(fitter.compare(Condition.GT, x, y), x, y);
      case MIN, MAX -> extreme(fitter, op, x, y);
      default -> null;
    };
  }

  /**
   * The plain choice depends on the order of its operands only for a NaN and for zeros of both
   * signs. The OR of both orders is then a NaN or -0.0, which is the minimum. Subtracting the bits
   * in which they differ turns that -0.0 into 0.0, and leaves all else.
   */
  private static Value extreme(Fitter fitter, Lanewise op, Value x, Value y) {
    Lanewise plain = op == Lanewise.MIN ? Lanewise.LESSER : Lanewise.GREATER;
    Value one = fitter.bits(fitter.lanewise(plain, x, y));
    Value other = fitter.bits(fitter.lanewise(plain, y, x));
    Value merged = fitter.reinterpret(x.kind(), fitter.lanewise(Lanewise.OR, one, other));
    if (op == Lanewise.MIN) {
      return merged;
    }
    Value difference = fitter.reinterpret(x.kind(), fitter.lanewise(Lanewise.XOR, one, other));
    return fitter.lanewise(Lanewise.SUB, merged, difference);
  }
}
