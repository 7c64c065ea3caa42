package dev.tenon.itests.live;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Reports what a swap costs an application with one busy thread. Its name keeps it out of {@code
 * ./check}; run it with {@code ./check itests -Dtest=SwapBenchmark}.
 */
@Isolated
class SwapBenchmark {
  private static final int REPEATS = 5;
  private static final long WINDOW_MILLISECONDS = 100;
  private static final int BASELINE_WINDOWS = 20;
  private static final int WINDOWS = 60;
  private static final double RECOVERED = 0.9;
  private static final int STEADY_WINDOWS = 5;

  @TempDir Path directory;

  @Test
  void report() throws Exception {
    try (RunningJvm jvm = Loaded.start("swap-benchmark", List.of(), 1, 0)) {
      for (int i = 0; i < 3; i++) {
        jvm.order("apply", "default");
        Loaded.awaitRecovery(jvm);
      }
      System.out.printf(
          "Medians of %d. Throughput is relative to that before, in windows of %d ms.%n",
          REPEATS, WINDOW_MILLISECONDS);
      System.out.println(
          "command              returns after   mean throughput   worst window   recovered after");
      Path jar = directory.resolve("x86.jar");
      measure(jvm, "ctl status", () -> jvm.ctl("status").status());
      measure(jvm, "ctl apply default", () -> jvm.ctl("apply", "default").status());
      measure(jvm, "  over the socket", () -> jvm.send("apply", "default").status());
      measure(
          jvm,
          "ctl install x86-64",
          () -> jvm.ctl("install", TestBundle.rebuilt("x86-64", "" + Math.random(), jar)).status());
      Loaded.finish(jvm);
    }
  }

  private static void measure(RunningJvm jvm, String label, Callable<Integer> command)
      throws Exception {
    List<double[]> runs = new ArrayList<>();
    for (int i = 0; i < REPEATS; i++) {
      Loaded.awaitRecovery(jvm);
      double baseline = median(sample(jvm, BASELINE_WINDOWS).stream().map(Window::rate).toList());
      FutureTask<Double> latency =
          new FutureTask<>(
              () -> {
                long start = System.nanoTime();
                assertEquals(0, command.call());
                return (System.nanoTime() - start) / 1e6;
              });
      new Thread(latency).start();
      runs.add(summarize(sample(jvm, WINDOWS), baseline, latency.get()));
    }
    double[] medians = new double[4];
    Arrays.setAll(medians, column -> median(runs.stream().map(run -> run[column]).toList()));
    System.out.printf(
        "%-20s %10.0f ms %16.0f%% %13.0f%% %14.0f ms%n",
        label, medians[0], medians[1], medians[2], medians[3]);
  }

  /** The swap lasts until its old code is gone and the throughput has stayed up for a while. */
  private static double[] summarize(List<Window> windows, double baseline, double latency) {
    double elapsed = 0;
    double rounds = 0;
    double worst = Double.MAX_VALUE;
    for (int i = 0; i + STEADY_WINDOWS <= windows.size(); i++) {
      boolean steady =
          windows.subList(i, i + STEADY_WINDOWS).stream()
              .allMatch(window -> !window.retiring() && window.rate() >= RECOVERED * baseline);
      if (steady && elapsed >= latency) {
        return new double[] {
          latency, 100 * rounds / elapsed / baseline, 100 * worst / baseline, elapsed
        };
      }
      Window window = windows.get(i);
      elapsed += window.milliseconds();
      rounds += window.rate() * window.milliseconds();
      worst = Math.min(worst, window.rate());
    }
    return new double[] {
      latency, 100 * rounds / elapsed / baseline, 100 * worst / baseline, Double.POSITIVE_INFINITY
    };
  }

  private record Window(double milliseconds, double rate, boolean retiring) {}

  private static List<Window> sample(RunningJvm jvm, int count) throws Exception {
    List<Window> windows = new ArrayList<>();
    long[] before = progress(jvm);
    for (int i = 0; i < count; i++) {
      boolean retiring = jvm.count("retiring") > 0;
      Thread.sleep(WINDOW_MILLISECONDS);
      long[] after = progress(jvm);
      double milliseconds = (after[1] - before[1]) / 1e6;
      windows.add(new Window(milliseconds, (after[0] - before[0]) / milliseconds, retiring));
      before = after;
    }
    return windows;
  }

  /** The rounds done, and the application's own clock. */
  private static long[] progress(RunningJvm jvm) throws Exception {
    return Arrays.stream(jvm.ask("rounds").split(" ", -1)).mapToLong(Long::parseLong).toArray();
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
