package dev.tenon.runtime.manifest;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import java.math.BigDecimal;

/** A name or a value, and where it was written. It stays text until something gives it a type. */
public record Setting(String where, String text) {
  /** Reading a decimal takes quadratic time, and no sensible one is longer. */
  private static final int MAX_DIGITS = 100;

  /** A complaint about it. */
  public InputException error(String problem) {
    return new InputException(where, problem);
  }

  /** A complaint that the value of a key is not what was expected. */
  public InputException mustBe(String key, String expected) {
    return error("'" + key + "' must be " + expected + ", not " + Names.quote(text));
  }

  /** The value of a key as a number within bounds, whether or not it was quoted. */
  public double number(String key, double min, double max, boolean whole) {
    double number = parse();
    if (number >= min && number <= max && (!whole || number % 1 == 0)) {
      return number;
    }
    throw mustBe(key, range(min, max, whole));
  }

  /** Such numbers, in words. */
  public static String range(double min, double max, boolean whole) {
    return (whole ? "a whole number" : "a number") + " from " + plain(min) + " to " + plain(max);
  }

  private double parse() {
    try {
      return text.length() > MAX_DIGITS ? Double.NaN : new BigDecimal(text).doubleValue();
    } catch (NumberFormatException malformed) {
      return Double.NaN;
    }
  }

  private static String plain(double bound) {
    return Math.abs(bound) < Long.MAX_VALUE / 2.0
        ? BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString()
        : Double.toString(bound);
  }
}
