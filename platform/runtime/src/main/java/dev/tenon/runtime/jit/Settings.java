package dev.tenon.runtime.jit;

import dev.tenon.plugin.Stress;
import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.Names;
import dev.tenon.runtime.StressOptions;
import dev.tenon.runtime.explain.ExplainOptions;
import dev.tenon.runtime.pipeline.Budgets;
import dev.tenon.runtime.report.ReportOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The launch's options. The launcher passes {@code --NAME VALUE} as the system property {@code
 * tenon.NAME}, or as {@code tenon.NAME.N} if it may be repeated, where N grows from left to right.
 */
public record Settings(
    Home home,
    String pipeline,
    List<String> overrides,
    List<Path> bundles,
    boolean defaultOnError,
    boolean watch,
    boolean control,
    @Nullable Path stateDirectory,
    MethodPatterns only,
    Budgets budgets,
    boolean strict,
    boolean verify,
    Stress stress,
    @Nullable Path stats,
    @Nullable Path histogram,
    @Nullable Path log,
    MethodPatterns logFilter,
    MethodPatterns dump,
    MethodPatterns skip,
    ReportOptions report,
    ExplainOptions explain,
    @Nullable Path perf) {
  private static final List<String> ON_ERROR = List.of("fail", "default");

  /** Takes the properties without their prefix. */
  public static Settings from(Map<String, String> properties) {
    for (String option : List.of("dump", "log-filter")) {
      if (!repeated(properties, option).isEmpty() && !properties.containsKey("log")) {
        throw new InputException("--" + option, "needs --log FILE, such as --log /dev/stderr");
      }
    }
    String onError = properties.getOrDefault("on-error", "fail");
    if (!ON_ERROR.contains(onError)) {
      throw new InputException("--on-error", Names.unknown("value", onError, ON_ERROR));
    }
    return new Settings(
        new Home(Path.of(properties.getOrDefault("home", ""))),
        properties.getOrDefault("pipeline", "default"),
        repeated(properties, "set"),
        paths(properties, "bundle"),
        onError.equals("default"),
        properties.containsKey("watch"),
        !properties.containsKey("no-control"),
        output(properties.get("state-dir")),
        patterns(properties, "only"),
        budgets(properties),
        properties.containsKey("strict"),
        properties.containsKey("verify"),
        StressOptions.read(repeated(properties, "stress"), properties.get("stress-seed")),
        output(properties.get("stats")),
        output(properties.get("histogram")),
        output(properties.get("log")),
        patterns(properties, "log-filter"),
        patterns(properties, "dump"),
        patterns(properties, "skip"),
        ReportOptions.of(
            output(properties.get("report")),
            repeated(properties, "report-filter"),
            paths(properties, "source-path")),
        ExplainOptions.of(
            repeated(properties, "explain"),
            output(properties.get("explain-json")),
            properties.get("explain-memory")),
        output(properties.get("perf")));
  }

  private static Budgets budgets(Map<String, String> properties) {
    String size = properties.getOrDefault("size-budget", Integer.toString(Budgets.DEFAULT.size()));
    int nodes = size.matches("[0-9]{1,9}") ? Integer.parseInt(size) : 0;
    if (nodes == 0 || nodes > Budgets.MOST_NODES) {
      throw new InputException(
          "--size-budget " + size, "expected a whole number from 1 to " + Budgets.MOST_NODES);
    }
    return new Budgets(
        time(properties, "phase-budget", Budgets.DEFAULT.stepTime()),
        time(properties, "time-budget", Budgets.DEFAULT.time()),
        nodes);
  }

  private static Duration time(Map<String, String> properties, String option, Duration usual) {
    String seconds = properties.get(option);
    if (seconds == null) {
      return usual;
    }
    long nanoseconds =
        seconds.matches("[0-9]{0,6}\\.?[0-9]{1,6}")
            ? Math.round(Double.parseDouble(seconds) * 1e9)
            : 0;
    if (nanoseconds == 0) {
      throw new InputException(
          "--" + option + " " + seconds, "expected seconds above 0, such as 2.5");
    }
    return Duration.ofNanos(nanoseconds);
  }

  private static @Nullable Path output(@Nullable String path) {
    if (path == null) {
      return null;
    }
    return Path.of(
        path.contains("%p")
            ? path.replace("%p", Long.toString(ProcessHandle.current().pid()))
            : path);
  }

  private static List<Path> paths(Map<String, String> properties, String option) {
    List<Path> paths = new ArrayList<>();
    for (String path : repeated(properties, option)) {
      paths.add(Path.of(path));
    }
    return paths;
  }

  private static MethodPatterns patterns(Map<String, String> properties, String option) {
    return new MethodPatterns("--" + option, repeated(properties, option));
  }

  private static List<String> repeated(Map<String, String> properties, String option) {
    String prefix = option + ".";
    Map<Integer, String> values = new TreeMap<>();
    for (Map.Entry<String, String> property : properties.entrySet()) {
      if (property.getKey().startsWith(prefix)) {
        values.put(
            Integer.valueOf(property.getKey().substring(prefix.length())), property.getValue());
      }
    }
    return new ArrayList<>(values.values());
  }
}
