import dev.tenon.embed.Tenon;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads, the collector and the end of the stack. */
final class Limits {
  private static final int THREADS = 4;
  private static final int CALLS = 2000;

  public static void main(String[] arguments) throws Throwable {
    try (Tenon tenon = Tenon.start()) {
      threadsShareArrays(tenon);
      recursionEndsCleanly(tenon.compile(Checks.method(Kernels.class, "depth")));
      // Only a null row is copied back.
      Checks.refused(tenon, Kernels.class, "replacesRow", "it stores a reference");
      Checks.refused(tenon, Kernels.class, "copiesRows", "Kernels::copiesRows");
      Results.compare(tenon, Checks.method(Class.forName("Wide"), "most"));
      Checks.refused(tenon, Class.forName("Wide"), "tooMany", "more than 60 parameters");
      Checks.refused(tenon, Class.forName("Wide"), "tooLarge", "KB of the stack, and has 64");
      closingLetsCallsEnd(tenon);
    }
  }

  /** Each thread has a column of one matrix, and arrays that the collector keeps moving. */
  private static void threadsShareArrays(Tenon tenon) throws Exception {
    int[][] shared = new int[8][THREADS];
    Checks.inParallel(
        THREADS,
        column -> {
          MethodHandle bump = tenon.compile(Checks.method(Kernels.class, "bump"));
          MethodHandle dot = tenon.compile(Checks.method(Kernels.class, "dot"));
          for (int i = 0; i < CALLS; i++) {
            bump.invokeExact(shared, column);
            int[] fresh = new int[20_000];
            fresh[i] = i;
            Checks.equal(i * i, (int) dot.invokeExact(fresh, fresh));
          }
        });
    Checks.equal(
        true, Arrays.stream(shared).flatMapToInt(Arrays::stream).allMatch(n -> n == CALLS));
  }

  private static void recursionEndsCleanly(MethodHandle depth) throws Throwable {
    Checks.equal(Kernels.depth(1000), (long) depth.invokeExact(1000L));
    Checks.fails(StackOverflowError.class, "compiled Kernels::depth", () -> depth.invoke(-1L));
    AtomicInteger overflows = new AtomicInteger();
    Runnable fromTheBrink = () -> descend(depth, overflows);
    Thread.ofPlatform().stackSize(200_000).start(fromTheBrink).join();
    Checks.equal(true, overflows.get() > 0);
    overflows.set(0);
    Thread.ofVirtual().start(fromTheBrink).join();
    Checks.equal(true, overflows.get() > 0);
  }

  /** Recurses without end in each of the last frames that the thread has room for. */
  private static void descend(MethodHandle depth, AtomicInteger overflows) {
    try {
      descend(depth, overflows);
    } catch (StackOverflowError full) {
      // This is the last frame.
    }
    try {
      if (overflows.get() < 10) {
        long _ = (long) depth.invokeExact(-1L);
      }
    } catch (Throwable thrown) {
      overflows.addAndGet(
          thrown instanceof StackOverflowError && thrown.getMessage() != null ? 1 : 0);
    }
  }

  private static void closingLetsCallsEnd(Tenon tenon) throws Exception {
    MethodHandle dot = tenon.compile(Checks.method(Kernels.class, "dot"));
    int[] ones = new int[100_000];
    Arrays.fill(ones, 1);
    Checks.inParallel(
        THREADS,
        number ->
            Checks.fails(
                IllegalStateException.class,
                "the Tenon that compiled Kernels::dot is closed",
                () -> {
                  for (int i = 0; ; i++) {
                    Checks.equal(ones.length, (int) dot.invokeExact(ones, ones));
                    if (number == 0 && i == 100) {
                      tenon.close();
                      System.gc();
                    }
                    Thread.sleep(i / 100);
                  }
                }));
  }
}
