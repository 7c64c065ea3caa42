package dev.tenon.target.gcnemulator.alu;

import java.math.BigDecimal;

/**
 * The three instructions around a division's Newton steps. The manuals' pseudocode for the first
 * two does not give right quotients. These rules are those that AMD's simulator, rocjitsu,
 * measured.
 */
final class Division {
  private static final double INVALID = Double.longBitsToDouble(0xFFF8_0000_0000_0000L);

  private final Precision precision;

  /** The distance between two exponents from which their quotient is scaled. */
  private final int far;

  /** The exponent up to which a numerator's remainders would be denormal. */
  private final int tiny;

  private final int step;

  Division(Precision precision) {
    this.precision = precision;
    boolean isDouble = precision == Precision.DOUBLE;
    far = isDouble ? 768 : 96;
    tiny = precision.fraction() + 1;
    step = isDouble ? 128 : 64;
  }

  /** {@code v_div_scale}'s value, which is either the denominator or the numerator. */
  double scale(double value, double denominator, double numerator) {
    if (denominator == 0 || numerator == 0) {
      return INVALID;
    }
    boolean isDenominator = value == denominator;
    int distance = distance(denominator, numerator);
    int by;
    if (distance >= far) {
      by = isDenominator ? step : 0;
    } else if (precision.exponentField(denominator) == 0) {
      by = step;
    } else if (precision.exponentField(denominator) >= 2 * precision.bias() - 1) {
      by = isDenominator || distance > -far ? -step : 0;
    } else if (distance <= -far) {
      by = isDenominator ? 0 : step;
    } else {
      by = precision.exponentField(numerator) <= tiny ? step : 0;
    }
    return Math.scalb(value, by);
  }

  /** {@code v_div_scale}'s flag: only one of the two was scaled, and so is their quotient. */
  boolean scalesQuotient(double denominator, double numerator) {
    return Math.abs(distance(denominator, numerator)) >= far;
  }

  /** {@code v_div_fmas} with its flag set: undoes the scaling, and only then rounds. */
  double unscale(double a, double b, double quotient) {
    int by = precision.exponentField(quotient) > precision.bias() ? step : -step;
    double unscaled = Math.scalb(FloatOperations.fma(precision, a, b, quotient), by);
    if (unscaled == 0 || precision.exponentField(unscaled) > 1) {
      return unscaled;
    }
    BigDecimal sum = new BigDecimal(a).multiply(new BigDecimal(b)).add(new BigDecimal(quotient));
    BigDecimal exact = sum.multiply(new BigDecimal(Math.scalb(1.0, by)));
    return precision == Precision.DOUBLE ? exact.doubleValue() : exact.floatValue();
  }

  /** {@code v_div_fixup}: the special cases, and the sign. */
  double fixUp(double quotient, double denominator, double numerator) {
    if (Double.isNaN(numerator) || Double.isNaN(denominator)) {
      return Double.isNaN(numerator) ? numerator : denominator;
    }
    double sign = Math.copySign(1, numerator) * Math.copySign(1, denominator);
    boolean infinite = denominator == 0 || Double.isInfinite(numerator);
    boolean zero = numerator == 0 || Double.isInfinite(denominator);
    if (infinite && zero) {
      return INVALID;
    }
    if (zero || distance(denominator, numerator) < -precision.bias() - precision.fraction()) {
      return Math.copySign(0, sign);
    }
    boolean overflows = infinite || !Double.isFinite(quotient);
    return Math.copySign(overflows ? Double.POSITIVE_INFINITY : quotient, sign);
  }

  private int distance(double denominator, double numerator) {
    return precision.exponentField(numerator) - precision.exponentField(denominator);
  }
}
