package dev.tenon.cli;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Java's literals. A suffix may be left out where the type is known. */
final class Literals {
  private static final Pattern INTEGER =
      Pattern.compile(
          "(?i)([-+]?)(0x(?=\\p{XDigit})|0b(?=[01])|0(?=\\d)|(?=\\d))(\\p{XDigit}+)(l?)");
  private static final Pattern UNDERSCORES = Pattern.compile("(?<=\\p{XDigit})_+(?=\\p{XDigit})");

  /** Such a word has only hexadecimal digits, and is yet no integer. */
  private static final Pattern DECIMAL_FLOAT = Pattern.compile("(?i)[-+]?\\d+(e\\d+[fd]?|[fd])");

  private Literals() {}

  /**
   * The little-endian bytes of a literal, as a value of a primitive type.
   *
   * @throws IllegalArgumentException if it is none
   */
  static byte[] bytes(String literal, Class<?> type) {
    long bits = bits(UNDERSCORES.matcher(literal).replaceAll(""), type);
    byte[] bytes = new byte[size(type)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (bits >> (i * Byte.SIZE));
    }
    return bytes;
  }

  static int size(Class<?> primitive) {
    return switch (primitive.getName()) {
      case "boolean", "byte" -> 1;
      case "short", "char" -> 2;
      case "int", "float" -> 4;
      default -> 8;
    };
  }

  private static long bits(String word, Class<?> type) {
    if (type == boolean.class) {
      return switch (word) {
        case "true" -> 1;
        case "false" -> 0;
        default -> throw new IllegalArgumentException("it must be true or false");
      };
    }
    try {
      if (type == float.class) {
        return Float.floatToRawIntBits(
            isInteger(word)
                ? (float) integer(word, long.class)
                : finite(Float.parseFloat(word), word));
      }
      if (type == double.class) {
        return Double.doubleToRawLongBits(
            isInteger(word) ? (double) integer(word, long.class) : real(word));
      }
      return word.matches("'.+'")
          ? fitting(BigInteger.valueOf(character(word.substring(1, word.length() - 1))), type)
          : integer(word, type);
    } catch (NumberFormatException malformed) {
      throw new IllegalArgumentException("it is no literal of that type", malformed);
    }
  }

  private static int character(String quoted) {
    if (quoted.matches("\\\\u\\p{XDigit}{4}")) {
      return Integer.parseInt(quoted.substring(2), 16);
    }
    String text = quoted.translateEscapes();
    if (text.length() != 1) {
      throw new NumberFormatException(quoted);
    }
    return text.charAt(0);
  }

  private static boolean isInteger(String word) {
    return INTEGER.matcher(word).matches() && !DECIMAL_FLOAT.matcher(word).matches();
  }

  /** A float's literal is widened, as in Java. */
  private static double real(String word) {
    double value = word.matches(".*[fF]") ? Float.parseFloat(word) : Double.parseDouble(word);
    requireInRange(Double.isInfinite(value), word);
    return value;
  }

  private static float finite(float value, String word) {
    requireInRange(Float.isInfinite(value), word);
    return value;
  }

  private static void requireInRange(boolean infinite, String word) {
    if (infinite && !word.endsWith("Infinity")) {
      throw new IllegalArgumentException("it is out of range");
    }
  }

  private static long integer(String word, Class<?> type) {
    Matcher parts = INTEGER.matcher(word);
    if (!parts.matches()) {
      throw new NumberFormatException(word);
    }
    int radix =
        switch (parts.group(2)) {
          case "0x", "0X" -> 16;
          case "0b", "0B" -> 2;
          case "0" -> 8;
          default -> 10;
        };
    BigInteger value = new BigInteger(parts.group(3), radix);
    // In the other bases the digits are bits, and the highest is the sign.
    int width = parts.group(4).isEmpty() ? size(type) * Byte.SIZE : Long.SIZE;
    if (radix != 10 && type != char.class && value.bitLength() == width) {
      value = value.subtract(BigInteger.ONE.shiftLeft(width));
    }
    return fitting(parts.group(1).equals("-") ? value.negate() : value, type);
  }

  private static long fitting(BigInteger value, Class<?> type) {
    boolean fits =
        type == char.class
            ? value.signum() >= 0 && value.bitLength() <= Character.SIZE
            : value.bitLength() < size(type) * Byte.SIZE;
    if (!fits) {
      throw new IllegalArgumentException("it is out of range");
    }
    return value.longValue();
  }
}
