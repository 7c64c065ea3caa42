package dev.tenon.platform;

import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes maps, collections, numbers, booleans and null as JSON, and all else as strings. The text
 * is ASCII, and so also a JavaScript expression. A number that is not finite becomes null.
 */
public final class Json {
  /** Text that is JSON already. */
  public record Raw(String json) {}

  private final StringBuilder text = new StringBuilder();
  private final String colon;

  private Json(String colon) {
    this.colon = colon;
  }

  /** An object from names and values in turn. Those whose value is null are left out. */
  public static Map<String, Object> object(@Nullable Object... members) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < members.length; i += 2) {
      Object value = members[i + 1];
      if (value != null) {
        object.put(String.valueOf(members[i]), value);
      }
    }
    return object;
  }

  /** Indented, and ending with a line break. */
  public static String write(Object value) {
    return new Json(": ").add(value, "\n").append('\n').toString();
  }

  /** The same on one line, as JSON Lines has it. */
  public static String line(Object value) {
    return new Json(": ").add(value, "").append('\n').toString();
  }

  /** With no white space at all. */
  public static String of(@Nullable Object value) {
    return new Json(":").add(value, "").toString();
  }

  /** A string as JSON. */
  public static String quote(String text) {
    return of(text);
  }

  private StringBuilder add(@Nullable Object value, String indent) {
    String inner = indent.isEmpty() ? "" : indent + "  ";
    String separator = "";
    if (value instanceof Raw raw) {
      return text.append(raw.json);
    } else if (value instanceof Map<?, ?> map) {
      text.append('{');
      for (Map.Entry<?, ?> member : map.entrySet()) {
        text.append(separator).append(inner);
        addString(String.valueOf(member.getKey())).append(colon);
        add(member.getValue(), inner);
        separator = ",";
      }
      return text.append(map.isEmpty() ? "" : indent).append('}');
    } else if (value instanceof Collection<?> elements) {
      text.append('[');
      for (Object element : elements) {
        text.append(separator).append(inner);
        add(element, inner);
        separator = ",";
      }
      return text.append(elements.isEmpty() ? "" : indent).append(']');
    } else if (value == null || (value instanceof Number n && !Double.isFinite(n.doubleValue()))) {
      return text.append("null");
    }
    boolean bare = value instanceof Number || value instanceof Boolean;
    return bare ? text.append(value) : addString(value.toString());
  }

  private StringBuilder addString(String string) {
    text.append('"');
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      if (c == '"' || c == '\\') {
        text.append('\\').append(c);
      } else if (c < ' ' || c > '~') {
        text.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        text.append(c);
      }
    }
    return text.append('"');
  }
}
