package dev.tenon.runtime.explain;

import dev.tenon.explain.Place;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes names, places and numbers as a reader wants them. */
final class Words {
  /** A descriptor after a method's name, as it stands in a remark. */
  private static final Pattern DESCRIPTOR =
      Pattern.compile("(::[^\\s(]+)\\([^\\s()]*\\)\\[*(?:[BCDFIJSZV]|L[^\\s;]+;)");

  /** A package before the name of a class. */
  private static final Pattern PACKAGE =
      Pattern.compile("(?<![\\w.$])(?:[a-z]\\w*+\\.)++(?=[A-Z])");

  private static final MathContext TWO_DIGITS = new MathContext(2);
  private static final double RARE = 0.001;
  private static final double COUNTLESS = 1e9;

  private Words() {}

  /** The text without the descriptors of the methods in it. */
  static String brief(String text) {
    return DESCRIPTOR.matcher(text).replaceAll("$1");
  }

  /** The same, and without the packages of its classes. */
  static String terse(String text) {
    return PACKAGE.matcher(brief(text)).replaceAll("");
  }

  /** The line of the compiled method, and then that of the inlined one, if the place is in one. */
  static String path(@Nullable Place place) {
    if (place == null) {
      return "";
    }
    Place caller = place.caller();
    if (caller == null) {
      return line(place);
    }
    return line(place.outermost()) + (caller.caller() == null ? " > " : " >> ") + line(place);
  }

  /** The place's own line. Without one, its method with no package, and its bytecode index. */
  static String line(Place place) {
    if (place.file() != null && place.line() >= 0) {
      return place.toString();
    }
    return brief(place.method()).substring(place.className().lastIndexOf('.') + 1)
        + "@"
        + place.bci();
  }

  /** An estimate, to two digits. Empty if there is none. */
  static String frequency(double frequency) {
    if (!(frequency >= 0)) {
      return "";
    } else if (frequency < RARE) {
      return "rare";
    } else if (frequency >= COUNTLESS) {
      return "1e9+";
    }
    return BigDecimal.valueOf(frequency).round(TWO_DIGITS).stripTrailingZeros().toPlainString();
  }

  static String times(long count) {
    return count == 1 ? "once" : count + " times";
  }

  /** Names come from class files, and must not steer the terminal or break a line. */
  static String printable(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }
}
