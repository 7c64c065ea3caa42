package dev.tenon.itests.scale;

import dev.tenon.boot.VmControl;
import dev.tenon.code.MachineCode;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.explain.ExplainOptions;
import dev.tenon.runtime.explain.Explainer;
import dev.tenon.runtime.explain.Jvm;
import dev.tenon.runtime.pipeline.Recorder;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Runs javac, and then compiles the methods that became hot in it, each with its record and without
 * in turn. Which way goes first alternates.
 */
final class RecordingCost {
  private static final int METHODS = 200;
  private static final int ROUNDS = 4;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final VmControl vm = VmControl.running();
  private final Compiler compiler = new Compiler();
  private final Explainer explainer =
      new Explainer(
          ExplainOptions.of(List.of(), null, "64"),
          new Jvm(vm, new MethodPatterns("", List.of())),
          System.err::println);

  private RecordingCost() {}

  /** Takes a directory of sources for javac. */
  public static void main(String[] arguments) throws Exception {
    List<String> words =
        new ArrayList<>(List.of("-proc:none", "-d", "explain-cost", "-cp", "classes"));
    words.add("--add-modules=jdk.incubator.vector");
    try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).sorted().forEach(words::add);
    }
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    // Only its work matters here, so it does no harm if it objects to a source.
    ToolProvider.findFirst("javac")
        .orElseThrow()
        .run(nowhere, nowhere, words.toArray(String[]::new));
    new RecordingCost().report();
  }

  private void report() {
    List<VmControl.Entry> methods = hotMethods();
    Meter[] meters = new Meter[2 * methods.size()];
    Arrays.setAll(meters, _ -> new Meter());
    long[] totals = new long[2];
    for (int round = 0; round <= ROUNDS; round++) {
      long[] times = new long[2];
      for (int i = 0; i < meters.length; i++) {
        int way = (i + i / 2 + round) % 2;
        times[way] += time(methods.get(i / 2), way == 1, meters[i / 2 * 2 + way]);
      }
      System.out.println(
          (round == 0 ? "warm-up" : "round " + round) + ": " + compare(times, methods.size()));
      for (int way = 0; round > 0 && way < 2; way++) {
        totals[way] += times[way];
      }
    }
    System.out.println(methods.size() + " methods: " + compare(totals, ROUNDS * methods.size()));
    System.out.println(
        "bytes for each record: " + explainer.bytes() / ((ROUNDS + 1L) * methods.size()));
    reportSteps(meters);
  }

  /** The least time of each step on each method is what a busy machine disturbs least. */
  private static void reportSteps(Meter[] meters) {
    Map<String, Double> added = new LinkedHashMap<>();
    long[] least = new long[2];
    for (int i = 0; i < meters.length; i++) {
      double sign = i % 2 == 0 ? -1 : 1;
      meters[i].steps.forEach(
          (step, cost) -> added.merge(step, sign * cost.milliseconds(), Double::sum));
      least[i % 2] += (long) (meters[i].total().milliseconds() * 1e6);
    }
    int methods = meters.length / 2;
    System.out.println("by least times: " + compare(least, methods));
    added.forEach(
        (step, sum) -> System.out.printf("  %-20s%+7.1f us%n", step, 1000 * sum / methods));
  }

  private static String compare(long[] times, int count) {
    return "%.3f ms without, %.3f ms with, %+.2f%%"
        .formatted(
            times[0] / 1e6 / count, times[1] / 1e6 / count, 100.0 * times[1] / times[0] - 100);
  }

  /** A choice among them that depends only on their names. */
  private List<VmControl.Entry> hotMethods() {
    List<VmControl.Entry> hot = new ArrayList<>();
    for (Class<?> type : vm.loadedClasses()) {
      if (type.getName().startsWith("com.sun.tools.javac.") && !type.isHidden()) {
        hot.addAll(vm.warmEntries(type));
      }
    }
    hot.removeIf(entry -> !compiler.begin(entry.request()).method().profile().isMature());
    hot.sort(Comparator.comparingInt(entry -> Integer.reverse(entry.method().hashCode())));
    return hot.subList(0, Math.min(METHODS, hot.size()));
  }

  /**
   * Does what the JVM's Tenon does for a request, by default and with {@code --explain-memory 0}.
   */
  private long time(VmControl.Entry method, boolean kept, Meter meter) {
    Object request = method.request();
    long start = THREADS.getCurrentThreadCpuTime();
    Recorder recorder = new Recorder(method.method(), meter, kept, null);
    Compiler.Product product = compiler.compile(compiler.begin(request), false, recorder);
    MachineCode code = product.code();
    product.install();
    meter.timed("(installing)", 0);
    CompilationRecord record = recorder.compiled(code);
    meter.timed("(record)", 0);
    if (kept) {
      explainer.file(record, () -> true);
    }
    meter.timed("(history)", 0);
    return THREADS.getCurrentThreadCpuTime() - start;
  }
}
