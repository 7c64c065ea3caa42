package cases;

import harness.Subject;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * A thread in a long counted loop reaches a safepoint before the loop ends. The loops are small
 * enough to lose their polls to strip mining. If the strips have none either, the scenario hangs.
 */
public final class StripScenarios {
  /** The loops end when one of the first eight cells is set, and count in the ninth. */
  private static final int PROGRESS = 8;

  private StripScenarios() {}

  private interface Loop {
    void run(long[] cells, boolean isLong);
  }

  private static final class Cases {
    static void upwards(long[] cells, int limit) {
      for (int i = 0; i < limit && cells[i & 7] == 0; i++) {
        cells[PROGRESS]++;
      }
    }

    static void downwards(long[] cells, int start) {
      for (int i = start; i >= 0 && cells[i & 7] == 0; i -= 3) {
        cells[PROGRESS]++;
      }
    }

    static void wide(long[] cells, long limit) {
      for (long i = 0; i < limit && cells[(int) i & 7] == 0; i++) {
        cells[PROGRESS]++;
      }
    }

    /** The counter wraps around, so only the cells end it. */
    static void endless(long[] cells, int limit) {
      for (int i = limit - 300; i <= limit && cells[i & 7] == 0; i++) {
        cells[PROGRESS]++;
      }
    }
  }

  public static Object intCounter() throws Exception {
    return stops("upwards", (cells, isLong) -> Cases.upwards(cells, length(isLong)));
  }

  public static Object fallingCounter() throws Exception {
    return stops("downwards", (cells, isLong) -> Cases.downwards(cells, length(isLong)));
  }

  public static Object longCounter() throws Exception {
    return stops("wide", (cells, isLong) -> Cases.wide(cells, isLong ? Long.MAX_VALUE : 300));
  }

  public static Object wrappingCounter() throws Exception {
    return stops("endless", (cells, isLong) -> Cases.endless(cells, length(isLong)));
  }

  private static int length(boolean isLong) {
    return isLong ? Integer.MAX_VALUE : 300;
  }

  private static Object stops(String name, Loop loop) throws Exception {
    Callable<?> warming =
        () -> {
          loop.run(new long[PROGRESS + 1], false);
          loop.run(new long[] {0, 0, 0, 0, 0, 1, 0, 0, 0}, false);
          return null;
        };
    return Subject.of(Cases.class, name)
        .stays(
            warming,
            () -> {
              while (!isSeenInside(name, loop)) {
                Thread.yield(); // The loop ended before its stack was asked for.
              }
              return name;
            });
  }

  /** A stack is taken at a safepoint. At the one of a return, the frame is gone already. */
  private static boolean isSeenInside(String name, Loop loop) throws Exception {
    long[] cells = new long[PROGRESS + 1];
    Threads.Job job =
        Threads.start(
            () -> {
              loop.run(cells, true);
              return null;
            });
    while (cells[PROGRESS] < 10_000 && !job.task().isDone()) {
      VarHandle.fullFence();
      Thread.yield();
    }
    boolean inside =
        Stream.of(job.thread().getStackTrace()).anyMatch(at -> at.getMethodName().equals(name));
    cells[5] = 1;
    VarHandle.fullFence();
    job.result();
    return inside;
  }
}
