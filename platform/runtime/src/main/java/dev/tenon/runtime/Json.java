package dev.tenon.runtime;

import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes maps, collections, numbers, booleans and null as JSON, and all else as strings. */
public final class Json {
  private Json() {}

  /** The text is ASCII, indented, and ends with a line break. */
  public static String write(Object value) {
    return write(value, "\n") + "\n";
  }

  /** The same on one line, as JSON Lines has it. */
  public static String line(Object value) {
    return write(value, "") + "\n";
  }

  private static String write(@Nullable Object value, String indent) {
    String inner = indent.isEmpty() ? "" : indent + "  ";
    if (value instanceof Map<?, ?> map) {
      StringJoiner members = new StringJoiner("," + inner, "{" + inner, indent + "}");
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        members.add(quote(String.valueOf(entry.getKey())) + ": " + write(entry.getValue(), inner));
      }
      return members.setEmptyValue("{}").toString();
    }
    if (value instanceof Collection<?> collection) {
      StringJoiner elements = new StringJoiner("," + inner, "[" + inner, indent + "]");
      for (Object element : collection) {
        elements.add(write(element, inner));
      }
      return elements.setEmptyValue("[]").toString();
    }
    boolean bare = value == null || value instanceof Number || value instanceof Boolean;
    return bare ? String.valueOf(value) : quote(String.valueOf(value));
  }

  /** A string as JSON. */
  public static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        json.append('\\').append(c);
      } else if (c < ' ' || c > '~') {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }
}
