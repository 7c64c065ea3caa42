package dev.tenon.target.gcnisa.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words of one line. A semicolon starts a comment. */
final class Words {
  private static final Pattern WORD = Pattern.compile("->|[=,()&]|[^\\s=,()&\";]+");

  private final String line;
  private final int number;
  private int position;

  /** Where the word that was last looked at starts. */
  private int mark;

  Words(String line, int number) {
    this.line = line;
    this.number = number;
  }

  /** The next word: a quote if a string follows, and empty at the end. */
  String peek() {
    while (position < line.length() && Character.isWhitespace(line.charAt(position))) {
      position++;
    }
    mark = position;
    Matcher word = WORD.matcher(line).region(position, line.length());
    return word.lookingAt() ? word.group() : line.startsWith("\"", position) ? "\"" : "";
  }

  /** The next word, which is described in the error if there is none. */
  String next(String expected) {
    String word = peek();
    if (word.isEmpty()) {
      throw error("expected " + expected);
    }
    position += word.length();
    return word;
  }

  boolean accept(String word) {
    boolean there = peek().equals(word);
    position += there ? word.length() : 0;
    return there;
  }

  void expect(String word) {
    if (!accept(word)) {
      throw error("expected " + (word.isEmpty() ? "the end of the line" : word));
    }
  }

  /** Whether the word after the next is an opening parenthesis, with no space before it. */
  boolean atAttribute() {
    int length = peek().length();
    return line.startsWith("(", position + length);
  }

  /** A plain word or a quoted string. */
  String name() {
    if (!accept("\"")) {
      return next("a name");
    }
    int start = position;
    while (position < line.length() && line.charAt(position) != '"') {
      position += line.charAt(position) == '\\' ? 2 : 1;
    }
    if (position >= line.length()) {
      throw error("this string does not end");
    }
    try {
      return line.substring(start, position++).translateEscapes();
    } catch (IllegalArgumentException _) {
      throw error("this string has a bad escape");
    }
  }

  /** The words between parentheses. */
  <T> List<T> list(Function<String, T> parser) {
    expect("(");
    List<T> values = new ArrayList<>();
    while (!accept(")")) {
      if (!values.isEmpty()) {
        expect(",");
      }
      values.add(parser.apply(next("a value, or )")));
    }
    return values;
  }

  /** One word between parentheses. */
  int argument(Function<String, Integer> parser) {
    expect("(");
    int value = parser.apply(next("a value"));
    expect(")");
    return value;
  }

  /** Decimal, or hexadecimal after {@code 0x}. */
  int integer(String word) {
    long value = number(word);
    if (value != (int) value) {
      throw error("this number is too large");
    }
    return (int) value;
  }

  long number(String word) {
    try {
      return word.startsWith("0x")
          ? Long.parseUnsignedLong(word.substring(2), 16)
          : Long.parseLong(word);
    } catch (NumberFormatException _) {
      throw error("expected a number, not " + shown(word));
    }
  }

  /** The constant whose text is the word. */
  <T> Optional<T> lookUp(T[] constants, String word) {
    return Stream.of(constants).filter(it -> it.toString().equals(word)).findFirst();
  }

  /** A word as an error may quote it. */
  static String shown(String word) {
    String visible = word.replaceAll("\\p{C}", "?");
    return visible.length() > 40 ? visible.substring(0, 40) + "..." : visible;
  }

  MirSyntaxException error(String reason) {
    return new MirSyntaxException(number, mark + 1, reason);
  }
}
