package dev.tenon.plugin;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A setting of a phase or target that a manifest or {@code --set} can give.
 *
 * @param type {@code Boolean}, {@code Integer}, {@code Double} or {@code String}
 * @param min the least value of a number
 * @param max the greatest value of a number
 */
public record Option<T>(
    String name, Class<T> type, T defaultValue, double min, double max, String summary) {

  /** The values that a manifest gave to the options of one plug-in, or else their defaults. */
  @ConsumerType
  public interface Values {
    /** The value of one of the plug-in's own options. */
    <V> V of(Option<V> option);
  }

  /** One that is true or false. */
  public static Option<Boolean> flag(String name, boolean defaultValue, String summary) {
    return new Option<>(name, Boolean.class, defaultValue, 0, 0, summary);
  }

  /** A whole number between two bounds, both included. */
  public static Option<Integer> integer(
      String name, int defaultValue, int min, int max, String summary) {
    return new Option<>(name, Integer.class, defaultValue, min, max, summary);
  }

  /** Any number between two bounds, both included. */
  public static Option<Double> number(
      String name, double defaultValue, double min, double max, String summary) {
    return new Option<>(name, Double.class, defaultValue, min, max, summary);
  }

  /** One whose value is text. */
  public static Option<String> text(String name, String defaultValue, String summary) {
    return new Option<>(name, String.class, defaultValue, 0, 0, summary);
  }
}
