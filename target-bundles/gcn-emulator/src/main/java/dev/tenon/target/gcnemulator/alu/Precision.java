package dev.tenon.target.gcnemulator.alu;

import dev.tenon.target.gcnisa.op.ValueType;

/**
 * The three sizes of float. A double holds each value of them exactly, signalling NaNs included.
 * Sums, products and roots can be computed as doubles, since rounding those again does no harm.
 */
public enum Precision {
  HALF(16, 10),
  SINGLE(32, 23),
  DOUBLE(64, 52);

  private static final long QUIET = 1L << 51;

  private final int width;
  private final int fraction;
  private final int bias;
  private final double minNormal;

  Precision(int width, int fraction) {
    this.width = width;
    this.fraction = fraction;
    bias = (1 << (width - fraction - 2)) - 1;
    minNormal = Math.scalb(1.0, 1 - bias);
  }

  public static Precision of(ValueType type) {
    return switch (type) {
      case F16 -> HALF;
      case F32 -> SINGLE;
      case F64 -> DOUBLE;
      default -> throw new IllegalArgumentException(type + " is no float");
    };
  }

  public long signBit() {
    return 1L << (width - 1);
  }

  public double widen(long bits) {
    double value =
        switch (this) {
          case HALF -> Float.float16ToFloat((short) bits);
          case SINGLE -> Float.intBitsToFloat((int) bits);
          case DOUBLE -> Double.longBitsToDouble(bits);
        };
    if (!Double.isNaN(value)) {
      return value;
    }
    long payload = Bits.unsigned(bits, fraction) << (DOUBLE.fraction - fraction);
    return Double.longBitsToDouble(DOUBLE.nan((bits & signBit()) != 0, payload));
  }

  /** Rounds to nearest. A NaN becomes quiet. */
  public long narrow(double value) {
    long bits = Double.doubleToRawLongBits(value);
    if (Double.isNaN(value)) {
      long payload = Bits.unsigned(bits | QUIET, DOUBLE.fraction);
      return nan(bits < 0, payload >>> (DOUBLE.fraction - fraction));
    }
    return switch (this) {
      case HALF -> Short.toUnsignedLong(Float.floatToFloat16(roundedToOdd(value)));
      case SINGLE -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
      case DOUBLE -> bits;
    };
  }

  /** Replaces a denormal by the zero of its sign. */
  public double flush(double value) {
    return Math.abs(value) < minNormal ? Math.copySign(0, value) : value;
  }

  public double round(double value) {
    return widen(narrow(value));
  }

  double roundTowardsZero(double value) {
    long nearest = narrow(value);
    return widen(Math.abs(widen(nearest)) > Math.abs(value) ? nearest - 1 : nearest);
  }

  /** The greatest value below 1. */
  double almostOne() {
    return widen(narrow(1) - 1);
  }

  int bias() {
    return bias;
  }

  int fraction() {
    return fraction;
  }

  /** The exponent as it is stored, which is 0 for zeros and denormals. */
  int exponentField(double value) {
    return (int) ((narrow(value) & ~signBit()) >>> fraction);
  }

  /** The number of the bit that {@code v_cmp_class} tests. */
  int classOf(double value) {
    if (Double.isNaN(value)) {
      return isSignalling(value) ? 0 : 1;
    }
    double size = Math.abs(value);
    int rank = size == 0 ? 0 : size < minNormal ? 1 : Double.isFinite(size) ? 2 : 3;
    return Double.doubleToRawLongBits(value) < 0 ? 5 - rank : 6 + rank;
  }

  static boolean isSignalling(double value) {
    return Double.isNaN(value) && (Double.doubleToRawLongBits(value) & QUIET) == 0;
  }

  private long nan(boolean negative, long payload) {
    return (negative ? signBit() : 0) | ((2L * bias + 1) << fraction) | payload;
  }

  /** A float whose last bit remembers that it is inexact, so that it can be rounded again. */
  private static float roundedToOdd(double value) {
    float nearest = (float) value;
    int bits = Float.floatToRawIntBits(nearest);
    if (nearest == value) {
      return nearest;
    }
    return Float.intBitsToFloat((Math.abs(nearest) > Math.abs(value) ? bits - 1 : bits) | 1);
  }
}
