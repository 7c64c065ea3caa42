package dev.tenon.bench.guest;

import dev.tenon.bench.workloads.Catalog;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * {@code Passes COUNT SECONDS WORKLOAD...} runs the workloads one after another, so many times
 * over. Their classes are loaded afresh each time, so the compiler has the same work again. After
 * each pass it prints the time, and what the compiler has spent so far. At the end it prints the
 * heap.
 */
public final class Passes {
  private static final Duration REST = Duration.ofMillis(500);

  private Passes() {}

  /** The JVM options for this program: those given, and one that keeps its compiler's threads. */
  public static List<String> options(List<String> others) {
    return Stream.concat(others.stream(), Stream.of("-XX:-UseDynamicNumberOfCompilerThreads"))
        .toList();
  }

  public static Object[] arguments(int passes, double seconds, List<Catalog.Entry> workloads) {
    return Stream.concat(Stream.of(passes, seconds), workloads.stream().map(Catalog.Entry::name))
        .toArray();
  }

  public static void main(String[] arguments) throws Exception {
    int passes = Integer.parseInt(arguments[0]);
    double seconds = Double.parseDouble(arguments[1]);
    CompilerThreads compiler = new CompilerThreads();
    for (int pass = 1; pass <= passes; pass++) {
      for (String name : List.of(arguments).subList(2, arguments.length)) {
        // A library's thread-local values would keep its classes and buffers alive.
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
          System.out.println(name + " " + thread.submit(() -> runAfresh(name, seconds)).get());
        }
      }
      System.out.println("uptime-" + pass + " " + ManagementFactory.getRuntimeMXBean().getUptime());
      System.out.println("compiler-ns-" + pass + " " + compiler.nanoseconds());
    }
    System.out.println("heap-bytes " + idleHeap(compiler));
  }

  /**
   * Returns how often it ran. The seconds are the thread's processor time, so that a busy machine
   * does as much work.
   */
  private static int runAfresh(String name, double seconds) throws Exception {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long start = clock.getCurrentThreadCpuTime();
    try (var loader = new URLClassLoader(classPath(), ClassLoader.getPlatformClassLoader())) {
      Callable<?> job =
          loader
              .loadClass(Job.class.getName())
              .asSubclass(Callable.class)
              .getConstructor(String.class)
              .newInstance(name);
      int runs = 0;
      do {
        job.call();
        runs++;
      } while (clock.getCurrentThreadCpuTime() - start < seconds * 1e9);
      return runs;
    }
  }

  private static URL[] classPath() throws IOException {
    List<URL> places = new ArrayList<>();
    for (String place : System.getProperty("java.class.path").split(":", -1)) {
      places.add(Path.of(place).toUri().toURL());
    }
    return places.toArray(URL[]::new);
  }

  /** What is left after a collection, once the compiler has worked off its queue. */
  private static long idleHeap(CompilerThreads compiler) throws IOException, InterruptedException {
    long before;
    do {
      before = compiler.nanoseconds();
      System.gc();
      Thread.sleep(REST);
    } while (compiler.nanoseconds() - before > REST.toNanos() / 100);
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
