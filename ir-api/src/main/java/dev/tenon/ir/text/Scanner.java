package dev.tenon.ir.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the words and signs of a text, line by line. It always stands before the next of them, or
 * at the end of a line; blanks and comments are skipped.
 */
final class Scanner {
  /** A place in the text, kept to report an error there later. */
  record Mark(int line, int column) {
    SyntaxException error(String reason) {
      return new SyntaxException(line, column, reason);
    }
  }

  private static final int LONGEST_QUOTATION = 60;

  private final Iterator<String> lines;
  private String line = "";
  private int number;
  private int at;

  Scanner(String text) {
    lines = (text.startsWith("\uFEFF") ? text.substring(1) : text).lines().iterator();
  }

  /** Checks that nothing is left of this line, and goes to the next that says something, if any. */
  boolean nextLine() {
    if (!atEnd()) {
      throw expected("the end of the line");
    }
    while (atEnd() && lines.hasNext()) {
      line = lines.next();
      number++;
      advanceTo(0);
    }
    return !atEnd();
  }

  private void advanceTo(int position) {
    at = position;
    while (at < line.length() && (line.charAt(at) == ' ' || line.charAt(at) == '\t')) {
      at++;
    }
  }

  boolean atEnd() {
    return at == line.length() || line.charAt(at) == ';';
  }

  Mark mark() {
    return new Mark(Math.max(number, 1), at + 1);
  }

  SyntaxException expected(String what) {
    if (atEnd()) {
      return mark().error("expected " + what + ", but the line ends");
    }
    int end = Math.max(Spelling.endOfWord(line, at), line.offsetByCodePoints(at, 1));
    return mark().error("expected " + what + ", not " + quote(line.substring(at, end)));
  }

  /** Some of the user's text, for a message. */
  static String quote(String text) {
    boolean fits = text.length() <= LONGEST_QUOTATION;
    return "'" + (fits ? text : text.substring(0, LONGEST_QUOTATION) + "...") + "'";
  }

  boolean sees(String sign) {
    return line.startsWith(sign, at);
  }

  boolean accept(String sign) {
    boolean seen = sees(sign);
    if (seen) {
      advanceTo(at + sign.length());
    }
    return seen;
  }

  void expect(String sign) {
    if (!accept(sign)) {
      throw expected("'" + sign + "'");
    }
  }

  /** The word that comes next, without taking it. It is empty if something else does. */
  String peekWord() {
    return line.substring(at, Spelling.endOfWord(line, at));
  }

  boolean acceptWord(String word) {
    return peekWord().equals(word) && accept(word);
  }

  /** Takes the word of one of an enum's constants, if one comes next. */
  <E extends Enum<E>> @Nullable E acceptWord(Class<E> type) {
    E constant = Spelling.constant(type, peekWord());
    if (constant != null) {
      accept(peekWord());
    }
    return constant;
  }

  <E extends Enum<E>> E word(Class<E> type) {
    E constant = acceptWord(type);
    if (constant == null) {
      throw expected(choices(type));
    }
    return constant;
  }

  static <E extends Enum<E>> String choices(Class<E> type) {
    List<String> words = Arrays.stream(type.getEnumConstants()).map(Spelling::word).toList();
    return "one of " + String.join(", ", words);
  }

  String word(String what) {
    String word = peekWord();
    if (word.isEmpty()) {
      throw expected(what);
    }
    accept(word);
    return word;
  }

  /** The name of a value or a state, with its sigil. */
  String local(String sigil) {
    if (!sees(sigil)) {
      throw expected("a name that starts with " + sigil);
    }
    at++;
    return sigil + word("a name after " + sigil);
  }

  /** A word, or any text in quotes. */
  String name(String what) {
    if (!sees("\"")) {
      return word(what);
    }
    Mark opening = mark();
    StringBuilder name = new StringBuilder();
    for (at++; at < line.length(); at++) {
      char c = line.charAt(at);
      if (c == '"') {
        advanceTo(at + 1);
        return name.toString();
      }
      name.append(c == '\\' ? escaped() : c);
    }
    throw opening.error("the quotation is not closed");
  }

  private char escaped() {
    if (sees("\\\"") || sees("\\\\")) {
      return line.charAt(++at);
    }
    String escape = line.substring(at, Math.min(at + 6, line.length()));
    if (!escape.matches("\\\\u\\p{XDigit}{4}")) {
      throw mark().error("a backslash comes before \", \\, or u and four hexadecimal digits");
    }
    at += 5;
    return (char) HexFormat.fromHexDigits(escape, 2, 6);
  }

  long integer(long min, long max) {
    Mark start = mark();
    long value = Literals.integer(word("an integer"), start);
    if (value < min || value > max) {
      throw start.error(value + " is not between " + min + " and " + max);
    }
    return value;
  }

  /** An {@code int} that is at least this large. */
  int intFrom(int min) {
    return (int) integer(min, Integer.MAX_VALUE);
  }

  /** Items parted by commas, in parentheses; none if no parenthesis comes next. */
  <T extends @Nullable Object> List<T> parenthesized(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    if (accept("(") && !accept(")")) {
      do {
        items.add(item.get());
      } while (accept(","));
      expect(")");
    }
    return items;
  }
}
