package dev.tenon.ir.text;

import dev.tenon.ir.Kind;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How names, kinds and numbers are spelt: what the printer and the parser must agree on. */
final class Spelling {
  /** The version of the format. A reader takes this one and all before it. */
  static final int VERSION = 1;

  /** The label of the block that a function's header opens. */
  static final String ENTRY = "entry";

  /** Starts a NaN other than Java's usual one. Its bits follow, in hexadecimal. */
  static final String RAW_NAN = "NaN0x";

  /** Words that mean something of their own where a name may stand. */
  private static final Set<String> KEYWORDS = Set.of("null", "nonnull", "exact");

  private Spelling() {}

  static boolean isWordPart(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || "_$./#+-".indexOf(c) >= 0;
  }

  /** Where the word that starts here ends. A word may have {@code ::} and {@code []} in it. */
  static int endOfWord(String text, int start) {
    int at = start;
    while (at < text.length()) {
      if (isWordPart(text.charAt(at))) {
        at++;
      } else if (at > start && (text.startsWith("::", at) || text.startsWith("[]", at))) {
        at += 2;
      } else {
        break;
      }
    }
    return at;
  }

  /** A name as it is written: bare if it is a word, and in quotes if not. */
  static String name(String name) {
    if (!name.isEmpty() && endOfWord(name, 0) == name.length() && !KEYWORDS.contains(name)) {
      return name;
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (c < ' ' || c > '~') {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** The constant with this word, if there is one. */
  static <E extends Enum<E>> @Nullable E constant(Class<E> type, String word) {
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(word) && word(constant).equals(word)) {
        return constant;
      }
    }
    return null;
  }

  /** A constant that refers to no object, without its kind. */
  static String literal(Kind kind, long bits) {
    return switch (kind) {
      case I1 -> bits == 0 ? "false" : "true";
      case REF, NARROW -> "null";
      case F32 -> {
        float number = Float.intBitsToFloat((int) bits);
        yield Float.floatToIntBits(number) == (int) bits
            ? Float.toString(number)
            : RAW_NAN + Integer.toHexString((int) bits);
      }
      case F64 -> {
        double number = Double.longBitsToDouble(bits);
        yield Double.doubleToLongBits(number) == bits
            ? Double.toString(number)
            : RAW_NAN + Long.toHexString(bits);
      }
      default -> Long.toString(bits);
    };
  }

  /** The kind that a literal of this kind is taken for when nothing says otherwise. */
  static Kind unstated(Kind kind) {
    return switch (kind) {
      case I64 -> Kind.I32;
      case F32 -> Kind.F64;
      case NARROW -> Kind.REF;
      default -> kind;
    };
  }

  /** The first of the names {@code base}, {@code base#2}, and so on that is not taken; takes it. */
  static String unique(String base, String ending, Set<String> taken) {
    String name = base + ending;
    for (int count = 2; !taken.add(name); count++) {
      name = base + "#" + count + ending;
    }
    return name;
  }
}
