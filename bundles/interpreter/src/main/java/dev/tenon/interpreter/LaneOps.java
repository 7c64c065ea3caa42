package dev.tenon.interpreter;

import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanewise;
import java.math.BigInteger;
import java.util.List;

/** What the arithmetic of vectors does to one lane. The caller cuts a result to its width. */
final class LaneOps {
  private LaneOps() {}

  static Datum apply(Lanewise op, Kind vector, List<Datum> lanes) {
    if (vector.hasFloatLanes()) {
      return floats(op, lanes);
    }
    long bits = integers(op, vector.laneBits(), lanes.getFirst().bits(), lanes.getLast().bits());
    return Datum.of(vector.scalar(), bits).storedAs(vector.lane());
  }

  private static long integers(Lanewise op, int width, long x, long y) {
    int unused = Long.SIZE - width;
    long plainX = x << unused >>> unused;
    long plainY = y << unused >>> unused;
    int count = Math.floorMod(y, width);
    long lowerHalf = (1L << (width / 2)) - 1;
    return switch (op) {
      case NEG -> -x;
      case ABS -> Math.abs(x);
      case BIT_COUNT -> Long.bitCount(plainX);
      case LEADING_ZEROS -> Long.numberOfLeadingZeros(plainX) - unused;
      case TRAILING_ZEROS -> Math.min(Long.numberOfTrailingZeros(x), width);
      case REVERSE_BITS -> Long.reverse(x) >> unused;
      case REVERSE_BYTES -> Long.reverseBytes(x) >> unused;
      case ADD -> x + y;
      case SUB -> x - y;
      case MUL -> x * y;
      case MUL_HIGH ->
          BigInteger.valueOf(x).multiply(BigInteger.valueOf(y)).shiftRight(width).longValue();
      case UAVERAGE ->
          unsigned(plainX).add(unsigned(plainY)).add(BigInteger.ONE).shiftRight(1).longValue();
      case DIV -> {
        Stop.unless(y != 0, "the divisor is zero");
        yield x / y;
      }
      case MIN -> Math.min(x, y);
      case MAX -> Math.max(x, y);
      case UMIN -> Long.compareUnsigned(x, y) < 0 ? x : y;
      case UMAX -> Long.compareUnsigned(x, y) > 0 ? x : y;
      case SATURATING_ADD -> signedFit(BigInteger.valueOf(x).add(BigInteger.valueOf(y)), width);
      case SATURATING_SUB ->
          signedFit(BigInteger.valueOf(x).subtract(BigInteger.valueOf(y)), width);
      case SATURATING_UADD -> unsignedFit(unsigned(plainX).add(unsigned(plainY)), width);
      case SATURATING_USUB -> unsignedFit(unsigned(plainX).subtract(unsigned(plainY)), width);
      case AND -> x & y;
      case OR -> x | y;
      case XOR -> x ^ y;
      case AND_NOT -> x & ~y;
      case SHL -> x << count;
      case SHR -> x >> count;
      case USHR -> plainX >>> count;
      case ROTATE_LEFT -> (plainX << count) | (plainX >>> (width - count));
      case COMPRESS_BITS -> Long.compress(plainX, plainY);
      case EXPAND_BITS -> Long.expand(plainX, plainY);
      case UMUL_HALVES -> (x & lowerHalf) * (y & lowerHalf);
      default -> throw Stop.undefined("the operation is not defined on integers");
    };
  }

  private static BigInteger unsigned(long bits) {
    return new BigInteger(Long.toUnsignedString(bits));
  }

  private static long signedFit(BigInteger exact, int width) {
    BigInteger limit = BigInteger.ONE.shiftLeft(width - 1);
    return exact.max(limit.negate()).min(limit.subtract(BigInteger.ONE)).longValue();
  }

  private static long unsignedFit(BigInteger exact, int width) {
    BigInteger most = BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE);
    return exact.max(BigInteger.ZERO).min(most).longValue();
  }

  /** A double has more than twice a float's digits, so rounding by way of one does no harm. */
  private static Datum floats(Lanewise op, List<Datum> lanes) {
    Datum first = lanes.getFirst();
    Datum last = lanes.getLast();
    Kind kind = first.kind();
    double x = first.asDouble();
    double y = last.asDouble();
    long sign = 1L << (kind.bits() - 1);
    return switch (op) {
      case NEG -> Datum.of(kind, first.bits() ^ sign);
      case ABS -> Datum.of(kind, first.bits() & ~sign);
      case LESSER -> x < y ? first : last;
      case GREATER -> x > y ? first : last;
      case SQRT -> FloatOps.rounded(kind, Math.sqrt(x));
      case FLOOR -> FloatOps.rounded(kind, Math.floor(x));
      case CEIL -> FloatOps.rounded(kind, Math.ceil(x));
      case RINT -> FloatOps.rounded(kind, Math.rint(x));
      case ADD -> FloatOps.rounded(kind, x + y);
      case SUB -> FloatOps.rounded(kind, x - y);
      case MUL -> FloatOps.rounded(kind, x * y);
      case DIV -> FloatOps.rounded(kind, x / y);
      case MIN -> FloatOps.rounded(kind, Math.min(x, y));
      case MAX -> FloatOps.rounded(kind, Math.max(x, y));
      case FMA -> FloatOps.fusedMultiplyAdd(first, lanes.get(1), last);
      default -> throw Stop.undefined("the operation is not defined on floats");
    };
  }

  static Datum convert(Step step, Datum lane) {
    Kind from = step.operand(0).kind();
    Kind to = step.kind().scalar();
    return switch (step.attribute(LaneConversion.class)) {
      case CAST -> cast(lane, to);
      case ZERO_EXTEND -> Datum.of(to, lane.bits() & ((1L << from.laneBits()) - 1));
      case FROM_FLOAT16 -> FloatOps.rounded(to, Float.float16ToFloat((short) lane.bits()));
      case TO_FLOAT16 -> {
        step.trace().arbitrary |= FloatOps.isNaN(lane);
        yield Datum.of(to, Float.floatToFloat16(lane.asFloat()));
      }
      case CAST_OR_LEAST -> {
        double value = lane.asDouble();
        yield Datum.of(Math.abs(value) < 0x1p31 ? (int) value : Integer.MIN_VALUE);
      }
    };
  }

  private static Datum cast(Datum lane, Kind to) {
    if (lane.kind().isFloat()) {
      double value = lane.asDouble();
      return to.isFloat()
          ? FloatOps.rounded(to, value)
          : Datum.of(to, to == Kind.I32 ? (int) value : (long) value);
    }
    return switch (to) {
      case F32 -> Datum.of((float) lane.bits());
      case F64 -> Datum.of((double) lane.bits());
      default -> Datum.of(to, lane.bits());
    };
  }
}
