package cases;

import harness.Outcome;
import harness.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import jdk.internal.vm.annotation.ReservedStackAccess;

/** The stack or the heap runs out under Tenon's frames. */
public final class ExhaustionScenarios {
  private record Link(Link next, long[] ballast) {}

  private static final class Inlined {
    static int open;
    static int begun;
    static int ended;

    static long descend(Object lock, int depth, long live) {
      synchronized (lock) {
        open++;
        try {
          return depth == 0 ? live : Cases.recurse(lock, depth - 1, live + 1) - 1;
        } finally {
          open--;
        }
      }
    }

    static int allocate(Object lock, int length) {
      synchronized (lock) {
        return Cases.lengthOf(new long[length]);
      }
    }

    static Link grow(Link list) {
      return new Link(list, new long[1000]);
    }

    /** Must not be torn by an overflow, though it needs more stack than its caller does. */
    @ReservedStackAccess
    static void critical() {
      begun++;
      Cases.burnStack(20);
      ended++;
    }
  }

  private static final class Cases {
    static long recurse(Object lock, int depth, long live) {
      return Inlined.descend(lock, depth, live);
    }

    static String allocates(Object lock, int length, long live) {
      String text = Long.toString(live);
      try {
        return text + Inlined.allocate(lock, length);
      } catch (OutOfMemoryError exhausted) {
        return text + live + exhausted.getMessage() + Thread.holdsLock(lock);
      }
    }

    static int fills(int count) {
      Link list = null;
      for (int i = 0; i < count; i++) {
        list = Inlined.grow(list);
      }
      return lengthOf(list.ballast());
    }

    static void reserves() {
      Inlined.critical();
    }

    static void locks(ReentrantLock lock) {
      lock.lock();
    }

    /** The overflow is delayed to the end of a compiled frame, so the recursion is kept apart. */
    static void atEveryDepth(IntConsumer action, int depth) {
      action.accept(depth);
      atEveryDepth(action, depth + 1);
    }

    static int burnStack(int depth) {
      return depth == 0 ? 0 : burnStack(depth - 1) + 1;
    }

    static int lengthOf(long[] array) {
      return array.length;
    }
  }

  public static Object stackOverflow() throws Exception {
    Object lock = new Object();
    Subject subject = Subject.of(Cases.class, "recurse");
    Object result =
        subject.stays(
            () -> Cases.recurse(lock, 3, 7),
            () ->
                Threads.onSmallStack(
                    () ->
                        List.of(
                            Outcome.of(() -> Cases.recurse(lock, -1, 7)).getClass(),
                            Inlined.open,
                            Thread.holdsLock(lock))));
    subject.requireInlined("Inlined::descend");
    return result;
  }

  public static Object arrayTooLarge() throws Exception {
    Object lock = new Object();
    Subject subject = Subject.of(Cases.class, "allocates");
    List<Object> results = new ArrayList<>();
    for (int length : new int[] {1 << 28, 1 << 29, Integer.MAX_VALUE}) {
      subject.warm(() -> Cases.allocates(lock, 3, 1)).requireInlined("Inlined::allocate");
      results.add(subject.enters(() -> Cases.allocates(lock, length, 1L << 40)));
    }
    return results;
  }

  public static Object heapFull() throws Exception {
    return Subject.of(Cases.class, "fills")
        .warm(() -> Cases.fills(3))
        .requireInlined("Inlined::grow")
        .enters(() -> Cases.fills(Integer.MAX_VALUE))
        .getClass();
  }

  /** The zone is used twice on one thread, so it must have been armed again. */
  public static Object reservedStack() throws Exception {
    IntConsumer reserve = _ -> Cases.reserves();
    return Subject.of(Cases.class, "reserves")
        .warm(Executors.callable(Cases::reserves))
        .requireInlined("Inlined::critical")
        .enters(
            () ->
                Threads.onSmallStack(
                    () ->
                        List.of(
                            overflows(reserve),
                            overflows(reserve),
                            Inlined.begun - Inlined.ended)));
  }

  public static Object lockIsNeverHalfTaken() throws Exception {
    List<ReentrantLock> locks = Stream.generate(ReentrantLock::new).limit(30_000).toList();
    return Subject.of(Cases.class, "locks")
        .warm(Executors.callable(() -> Cases.locks(new ReentrantLock())))
        .enters(
            () ->
                Threads.onSmallStack(
                    () ->
                        List.of(
                            overflows(depth -> Cases.locks(locks.get(depth))),
                            locks.stream()
                                .allMatch(
                                    lock -> lock.isLocked() == lock.isHeldByCurrentThread()))));
  }

  private static boolean overflows(IntConsumer action) {
    try {
      Cases.atEveryDepth(action, 0);
      return false;
    } catch (StackOverflowError expected) {
      return true;
    }
  }
}
