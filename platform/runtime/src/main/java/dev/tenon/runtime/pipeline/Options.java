package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import dev.tenon.runtime.manifest.Manifest.Setting;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** The checked value of every option of one use of a phase or target. */
final class Options {
  private final String owner;
  private final Map<String, Object> values = new HashMap<>();

  Options(Description description, Map<String, Setting> settings) {
    owner = description.name();
    Map<String, Option<?>> declared = new HashMap<>();
    for (Option<?> option : description.options()) {
      declared.put(option.name(), option);
      values.put(option.name(), option.defaultValue());
    }
    for (Map.Entry<String, Setting> entry : settings.entrySet()) {
      String name = entry.getKey();
      Option<?> option = declared.get(name);
      if (option == null) {
        throw new InputException(
            entry.getValue().where(),
            "for '" + owner + "', " + Names.unknown("option", name, declared.keySet()));
      }
      values.put(name, convert(option, entry.getValue()));
    }
  }

  <T> T get(Option<T> option) {
    Object value = values.get(option.name());
    if (value == null) {
      throw new IllegalArgumentException(
          "'" + owner + "' does not declare the option '" + option.name() + "'");
    }
    return option.type().cast(value);
  }

  private static Object convert(Option<?> option, Setting setting) {
    String text = setting.text();
    if (option.type() == String.class) {
      return text;
    }
    if (option.type() == Boolean.class) {
      if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
        return Boolean.valueOf(text);
      }
      throw refusal(option, setting, "true or false");
    }
    try {
      double number = new BigDecimal(text).doubleValue();
      boolean whole = option.type() == Integer.class;
      if (number >= option.min() && number <= option.max() && (!whole || number % 1 == 0)) {
        return whole ? (Object) (int) number : (Object) number;
      }
    } catch (NumberFormatException malformed) {
      throw refusal(option, setting, range(option));
    }
    throw refusal(option, setting, range(option));
  }

  private static String range(Option<?> option) {
    String kind = option.type() == Integer.class ? "a whole number" : "a number";
    return kind + " from " + plain(option.min()) + " to " + plain(option.max());
  }

  private static String plain(double bound) {
    return Math.abs(bound) < Long.MAX_VALUE / 2.0
        ? BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString()
        : Double.toString(bound);
  }

  private static InputException refusal(Option<?> option, Setting setting, String expected) {
    return new InputException(
        setting.where(),
        "'" + option.name() + "' must be " + expected + ", not '" + setting.text() + "'");
  }
}
