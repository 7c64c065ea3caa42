package dev.tenon.plugin;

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
  public interface Values {
    <V> V of(Option<V> option);
  }

  public static Option<Boolean> flag(String name, boolean defaultValue, String summary) {
    return new Option<>(name, Boolean.class, defaultValue, 0, 0, summary);
  }

  public static Option<Integer> integer(
      String name, int defaultValue, int min, int max, String summary) {
    return new Option<>(name, Integer.class, defaultValue, min, max, summary);
  }

  public static Option<Double> number(
      String name, double defaultValue, double min, double max, String summary) {
    return new Option<>(name, Double.class, defaultValue, min, max, summary);
  }

  public static Option<String> text(String name, String defaultValue, String summary) {
    return new Option<>(name, String.class, defaultValue, 0, 0, summary);
  }
}
