package dev.tenon.ir.text;

import dev.tenon.ir.Kind;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the literals that {@link Spelling#literal} writes, and integers in hexadecimal too. */
final class Literals {
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]+|0x\\p{XDigit}+");
  private static final Pattern DECIMAL =
      Pattern.compile("-?([0-9]+(\\.[0-9]+)?([eE][-+]?[0-9]+)?|Infinity)|NaN");
  private static final Pattern RAW_NAN = Pattern.compile(Spelling.RAW_NAN + "\\p{XDigit}{1,16}");

  private Literals() {}

  /** The kind that a word is taken for when nothing says otherwise; null if it is no literal. */
  static @Nullable Kind unstatedKind(String word) {
    if (word.equals("true") || word.equals("false")) {
      return Kind.I1;
    } else if (word.equals("null")) {
      return Kind.REF;
    } else if (INTEGER.matcher(word).matches()) {
      return Kind.I32;
    }
    return DECIMAL.matcher(word).matches() || RAW_NAN.matcher(word).matches() ? Kind.F64 : null;
  }

  /** The bits of the constant of this kind that a word stands for. */
  static long bits(String word, Kind kind, Scanner.Mark at) {
    Kind unstated = unstatedKind(word);
    if (kind.isVector()) {
      throw notOfKind(word, kind, at);
    }
    if (kind.isFloat() && DECIMAL.matcher(word).matches()) {
      return kind == Kind.F32
          ? Float.floatToRawIntBits(Float.parseFloat(word))
          : Double.doubleToRawLongBits(Double.parseDouble(word));
    }
    if (unstated != Spelling.unstated(kind)) {
      throw notOfKind(word, kind, at);
    }
    if (kind.isFloat()) {
      long bits = Long.parseUnsignedLong(word.substring(Spelling.RAW_NAN.length()), 16);
      boolean isNan =
          kind == Kind.F32
              ? bits >>> 32 == 0 && Float.isNaN(Float.intBitsToFloat((int) bits))
              : Double.isNaN(Double.longBitsToDouble(bits));
      if (!isNan) {
        throw notOfKind(word, kind, at);
      }
      return bits;
    }
    if (unstated != Kind.I32) {
      return word.equals("true") ? 1 : 0;
    }
    long value = integer(word, at);
    boolean fits = word.startsWith("0x") ? value >>> 32 == 0 : value == (int) value;
    if (kind == Kind.I32 && !fits) {
      throw notOfKind(word, kind, at);
    }
    return value;
  }

  private static SyntaxException notOfKind(String word, Kind kind, Scanner.Mark at) {
    return at.error(Scanner.quote(word) + " is no literal of kind " + Spelling.word(kind));
  }

  static long integer(String word, Scanner.Mark at) {
    if (!INTEGER.matcher(word).matches()) {
      throw at.error("expected an integer, not " + Scanner.quote(word));
    }
    try {
      return word.startsWith("0x")
          ? Long.parseUnsignedLong(word.substring(2), 16)
          : Long.parseLong(word);
    } catch (NumberFormatException _) {
      throw at.error(Scanner.quote(word) + " does not fit in 64 bits");
    }
  }

  static double probability(String word, Scanner.Mark at) {
    if (!DECIMAL.matcher(word).matches()) {
      throw at.error("expected a probability, not " + Scanner.quote(word));
    }
    return Double.parseDouble(word);
  }
}
