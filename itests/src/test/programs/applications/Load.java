package applications;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import javax.management.JMException;
import javax.management.ObjectName;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCI;

/**
 * Keeps threads busy with work whose right answers are known, and answers questions about itself, a
 * line for a line. The arguments are the number of threads, and their rest after each round in
 * nanoseconds.
 */
public final class Load {
  /** What {@link #probe} returns, unless the compiler has other ideas. */
  private static final int PROBE = 0x13572468;

  private static final int SIZE = 200;
  private static final List<String> KERNELS = List.of("sum", "count", "spell", "survive", "probe");

  private static final LongAdder rounds = new LongAdder();
  private static final AtomicLong wrong = new AtomicLong();
  private static volatile int probed = PROBE;

  private Load() {}

  public static void main(String[] arguments) throws JMException {
    long rest = Long.parseLong(arguments[1]);
    for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
      Thread.ofPlatform().daemon().start(() -> work(rest));
    }
    for (String line = IO.readln(); line != null; line = IO.readln()) {
      IO.println(
          switch (line) {
            case "rounds" -> rounds.sum() + " " + System.nanoTime();
            case "wrong" -> wrong.get();
            case "probe" -> Integer.toHexString(probed);
            case "compiled" -> allAtTopTier();
            case "loaders" -> bundleLoaders();
            case "heap" -> used("Old Gen");
            case "metaspace" -> used("Metaspace");
            case "code" -> used("CodeHeap", "CodeCache");
            default -> throw new IllegalArgumentException(line);
          });
    }
  }

  private static void work(long rest) {
    for (int n = 1; ; n = n % SIZE + 1) {
      try {
        boolean right =
            sum(n) == (long) n * (n + 1) * (2 * n + 1) / 6
                && count(n) == Math.min(n, 7)
                && spell(n) == n
                && survive(n) == n / 16;
        wrong.addAndGet(right ? 0 : 1);
      } catch (RuntimeException | Error unexpected) {
        wrong.incrementAndGet();
      }
      probed = probe(n);
      rounds.increment();
      if (rest > 0 && n == SIZE) {
        LockSupport.parkNanos(rest);
      }
    }
  }

  static long sum(int n) {
    long[] squares = new long[n + 1];
    for (int i = 0; i < squares.length; i++) {
      squares[i] = (long) i * i;
    }
    long total = 0;
    for (long square : squares) {
      total += square;
    }
    return total;
  }

  static int count(int n) {
    Map<Integer, List<Integer>> classes = new HashMap<>();
    for (int i = 0; i < n; i++) {
      classes.computeIfAbsent(i % 7, _ -> new ArrayList<>()).add(i);
    }
    return classes.size();
  }

  static int spell(int n) {
    return Integer.parseInt(new StringBuilder("0").append(n).toString());
  }

  static int survive(int n) {
    int caught = 0;
    Object lock = new Object();
    for (int i = 1; i <= n; i++) {
      try {
        synchronized (lock) {
          if (i % 16 == 0) {
            throw Sixteenth.INSTANCE;
          }
        }
      } catch (Sixteenth expected) {
        caught++;
      }
    }
    return caught;
  }

  /** HotSpot would leave a method that only returns a constant to C1. */
  static int probe(int n) {
    return n > 0 ? PROBE : 0;
  }

  private static final class Sixteenth extends Exception {
    static final Sixteenth INSTANCE = new Sixteenth();
  }

  private static boolean allAtTopTier() {
    var access = JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess();
    for (Method method : Load.class.getDeclaredMethods()) {
      if (KERNELS.contains(method.getName())
          && !((HotSpotResolvedJavaMethod) access.lookupJavaMethod(method))
              .hasCompiledCodeAtLevel(4)) {
        return false;
      }
    }
    return true;
  }

  /** The class loaders of bundles that a full collection leaves. */
  private static long bundleLoaders() throws JMException {
    System.gc();
    Object table =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "vmClassloaderStats",
                new Object[] {null},
                new String[] {String[].class.getName()});
    return table.toString().lines().filter(row -> row.endsWith("$BundleClassLoader")).count();
  }

  /** The bytes in the pools with one of these words in their names, after a full collection. */
  private static long used(String... words) {
    System.gc();
    long bytes = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (List.of(words).stream().anyMatch(pool.getName()::contains)) {
        bytes += pool.getUsage().getUsed();
      }
    }
    return bytes;
  }
}
