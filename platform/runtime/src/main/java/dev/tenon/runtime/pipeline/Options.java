package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import dev.tenon.runtime.manifest.Setting;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The checked value of every option of one use of a phase, pass or target. */
public final class Options {
  private final String owner;
  private final Map<String, Object> values = new LinkedHashMap<>();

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

  /** Every option's value by its name, in the order of their declaration. */
  Map<String, Object> values() {
    return new LinkedHashMap<>(values);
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
      throw setting.mustBe(option.name(), "true or false");
    }
    boolean whole = option.type() == Integer.class;
    double number = setting.number(option.name(), option.min(), option.max(), whole);
    return whole ? (Object) (int) number : (Object) number;
  }
}
