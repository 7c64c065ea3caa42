package dev.tenon.report;

import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes compact JSON in ASCII, which is also a JavaScript expression. */
final class Json {
  /** Text that is JSON already. */
  record Raw(String json) {}

  private Json() {}

  /** An object from names and values in turn. Those whose value is null are left out. */
  static Map<String, Object> object(@Nullable Object... members) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < members.length; i += 2) {
      Object value = members[i + 1];
      if (value != null) {
        object.put(String.valueOf(members[i]), value);
      }
    }
    return object;
  }

  /** Takes maps, collections, numbers, booleans and {@link Raw}. All else is a string. */
  static String of(Object value) {
    StringBuilder json = new StringBuilder();
    write(value, json);
    return json.toString();
  }

  private static void write(Object value, StringBuilder json) {
    if (value instanceof Raw raw) {
      json.append(raw.json);
    } else if (value instanceof Map<?, ?> map) {
      String separator = "";
      json.append('{');
      for (Map.Entry<?, ?> member : map.entrySet()) {
        quote(member.getKey().toString(), json.append(separator));
        write(member.getValue(), json.append(':'));
        separator = ",";
      }
      json.append('}');
    } else if (value instanceof Collection<?> elements) {
      String separator = "";
      json.append('[');
      for (Object element : elements) {
        write(element, json.append(separator));
        separator = ",";
      }
      json.append(']');
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      json.append("null");
    } else if (value instanceof Number || value instanceof Boolean) {
      json.append(value);
    } else {
      quote(value.toString(), json);
    }
  }

  private static void quote(String text, StringBuilder json) {
    json.append('"');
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
    json.append('"');
  }
}
