package dev.tenon.cli;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.OutputFiles;
import dev.tenon.runtime.counts.Histogram;
import dev.tenon.runtime.jit.Logs;
import dev.tenon.runtime.jit.Settings;
import dev.tenon.runtime.jit.Statistics;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;
import picocli.CommandLine.Option;

/**
 * The log, the statistics and the histogram of a launch and of a command that compiles in its own
 * JVM.
 */
final class Reporting {
  @Option(names = "--stats", paramLabel = "FILE", description = "At the end, write counts as JSON.")
  @Nullable String stats;

  @Option(
      names = "--histogram",
      paramLabel = "FILE",
      description = "At the end, write what the parser made of each kind of bytecode.")
  @Nullable String histogram;

  @Option(
      names = "--log",
      paramLabel = "FILE",
      description = "Log each compilation, failure and remark.")
  @Nullable String log;

  @Option(
      names = "--log-filter",
      paramLabel = "PATTERN",
      description = "Log only these methods, and failures. Repeatable.")
  List<String> logFilter = new ArrayList<>();

  @Option(
      names = "--dump",
      paramLabel = "PATTERN",
      description = "Log these methods' IR after each phase, and their code. Repeatable.")
  List<String> dump = new ArrayList<>();

  /** The open files. They are opened before the work, so that a bad name wastes none. */
  record Files(
      Logger log, Statistics statistics, @Nullable OutputStream json, @Nullable Histogram table) {
    static Files of(Settings settings) {
      Path log = settings.log();
      Path stats = settings.stats();
      Histogram table = Histogram.to(settings.histogram());
      return new Files(
          log == null ? NOPLogger.NOP_LOGGER : Logs.to(OutputFiles.open("--log", log)),
          new Statistics(stats != null, table),
          stats == null ? null : OutputFiles.open("--stats", stats),
          table);
    }

    /** Writes the histogram and the statistics. */
    void write() {
      if (table != null) {
        table.write();
      }
      try {
        if (json != null) {
          json.write(statistics.toJson().getBytes(StandardCharsets.UTF_8));
        }
      } catch (IOException cause) {
        throw new InputException("--stats", "cannot write: " + cause.getMessage(), cause);
      }
    }
  }

  /** Passes the options on as the launcher would, so that they are checked in one place. */
  Settings settings(LaunchOptions launch, StressMixin stress, List<String> only) {
    Map<String, String> properties = new HashMap<>();
    properties.put("phase-budget", launch.phaseBudget);
    properties.put("time-budget", launch.timeBudget);
    properties.put("size-budget", launch.sizeBudget);
    properties.values().removeIf(String::isEmpty);
    launch.reporting.addTo(properties);
    addTo(properties);
    StressMixin asked = stress.after(launch.stress);
    if (asked.seed != null) {
      properties.put("stress-seed", asked.seed);
    }
    repeat(properties, "stress", asked.kinds);
    repeat(properties, "only", launch.only);
    repeat(properties, "only", only);
    return Settings.from(properties);
  }

  private void addTo(Map<String, String> properties) {
    properties.compute("stats", (_, earlier) -> stats == null ? earlier : stats);
    properties.compute("histogram", (_, earlier) -> histogram == null ? earlier : histogram);
    properties.compute("log", (_, earlier) -> log == null ? earlier : log);
    repeat(properties, "log-filter", logFilter);
    repeat(properties, "dump", dump);
  }

  private static void repeat(Map<String, String> properties, String option, List<String> values) {
    for (String value : values) {
      properties.put(option + "." + properties.size(), value);
    }
  }
}
