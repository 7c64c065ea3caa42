package cases;

import harness.Outcome;
import harness.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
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

    static void reserves(int depth) {
      Inlined.critical();
      if (depth > 0) {
        reserves(depth - 1);
      }
    }

    static void locks(ReentrantLock[] locks, int index) {
      if (index < locks.length) {
        locks[index].lock();
        locks(locks, index + 1);
      }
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
    return Subject.of(Cases.class, "reserves")
        .warm(() -> overflow(() -> Cases.reserves(3)))
        .enters(
            () ->
                Threads.onSmallStack(
                    () ->
                        List.of(
                            overflow(() -> Cases.reserves(Integer.MAX_VALUE)),
                            overflow(() -> Cases.reserves(Integer.MAX_VALUE)),
                            Inlined.begun - Inlined.ended)));
  }

  public static Object lockIsNeverHalfTaken() throws Exception {
    ReentrantLock[] locks =
        Stream.generate(ReentrantLock::new).limit(30_000).toArray(ReentrantLock[]::new);
    return Subject.of(Cases.class, "locks")
        .warm(() -> overflow(() -> Cases.locks(new ReentrantLock[] {new ReentrantLock()}, 0)))
        .enters(
            () ->
                Threads.onSmallStack(
                    () ->
                        List.of(
                            overflow(() -> Cases.locks(locks, 0)),
                            Stream.of(locks)
                                .allMatch(
                                    lock -> lock.isLocked() == lock.isHeldByCurrentThread()))));
  }

  private static boolean overflow(Runnable action) {
    try {
      action.run();
      return false;
    } catch (StackOverflowError expected) {
      return true;
    }
  }
}
