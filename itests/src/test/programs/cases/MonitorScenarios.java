package cases;

import harness.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Locks that have been inflated, that follow one another, and that threads wait on. */
public final class MonitorScenarios {
  private static final int ROUNDS = 3000;

  private static final class Inlined {
    int count;

    synchronized void step() {
      count++;
    }
  }

  private static final class Cases {
    /** Locking one object inside another inside the first makes the VM inflate it, too. */
    static int nests(Object outer, Object inner, int depth) {
      synchronized (outer) {
        int below = depth == 0 ? 0 : nests(inner, outer, depth - 1);
        return 2 * below + (Thread.holdsLock(outer) ? 1 : 0);
      }
    }

    static int steps(Inlined one, Inlined other, int divisor) {
      one.step();
      one.step();
      other.step();
      one.step();
      int share = 100 / divisor;
      one.step();
      return share;
    }

    static void takesTurn(Inlined turns, int parity, boolean all) throws InterruptedException {
      synchronized (turns) {
        while (turns.count % 2 != parity) {
          turns.wait();
        }
        turns.count++;
        wakes(turns, all);
      }
    }

    static void wakes(Object monitor, boolean all) {
      if (all) {
        monitor.notifyAll();
      } else {
        monitor.notify();
      }
    }
  }

  public static Object inflatedAndRecursive() throws Exception {
    Callable<Object> nesting =
        () -> {
          Object inflated = inflated(new Object());
          Object plain = new Object();
          return List.of(
              Cases.nests(inflated, inflated, 3),
              Cases.nests(inflated, plain, 5),
              isFree(inflated),
              isFree(plain));
        };
    Object lock = new Object();
    return Subject.of(Cases.class, "nests").stays(() -> Cases.nests(lock, lock, 2), nesting);
  }

  /** Two threads count with locks of which some are merged. Then a division between two fails. */
  public static Object adjacentLocks() throws Exception {
    Subject subject = Subject.of(Cases.class, "steps");
    Inlined one = new Inlined();
    Inlined other = new Inlined();
    Callable<Object> counting =
        () -> {
          for (int i = 0; i < 10 * ROUNDS; i++) {
            Cases.steps(one, other, 1);
          }
          return null;
        };
    subject.warm(() -> Cases.steps(new Inlined(), new Inlined(), 1));
    subject.requireInlined("Inlined::step");
    Object failure =
        subject.enters(
            () -> {
              Threads.Job job = Threads.start(counting);
              counting.call();
              job.result();
              return Cases.steps(one, other, 0);
            });
    return List.of(failure, one.count, other.count, isFree(one), isFree(other));
  }

  /** A lost notification, or a thread left in a monitor's queue, would stop both for good. */
  public static Object threadsTakeTurns() throws Exception {
    List<Object> counts = new ArrayList<>();
    for (Thread.Builder builder : List.of(Thread.ofPlatform().daemon(), Thread.ofVirtual())) {
      Callable<Object> playing = () -> play(builder, ROUNDS);
      Subject.of(Cases.class, "wakes").warm(() -> play(builder, 50));
      counts.add(Subject.of(Cases.class, "takesTurn").stays(() -> play(builder, 50), playing));
    }
    return counts;
  }

  public static Object notifyingNeedsTheLock() throws Exception {
    Object monitor = inflated(new Object());
    Subject subject = Subject.of(Cases.class, "wakes");
    List<Object> failures = new ArrayList<>();
    for (Object unowned : List.of(monitor, new Object())) {
      subject.warm(() -> play(Thread.ofVirtual(), 50));
      failures.add(
          subject.enters(
              () -> {
                Cases.wakes(unowned, unowned == monitor);
                return "no failure";
              }));
    }
    return failures;
  }

  private static int play(Thread.Builder builder, int rounds) throws Exception {
    Inlined turns = new Inlined();
    List<Threads.Job> jobs = new ArrayList<>();
    for (int parity : new int[] {0, 1}) {
      jobs.add(
          Threads.start(
              builder,
              () -> {
                for (int i = 0; i < rounds; i++) {
                  Cases.takesTurn(turns, parity, i % 2 == 0);
                }
                return null;
              }));
    }
    for (Threads.Job job : jobs) {
      job.result();
    }
    return turns.count;
  }

  private static Object inflated(Object object) throws InterruptedException {
    synchronized (object) {
      object.wait(1);
    }
    return object;
  }

  /** Waits for good if the lock was left with a thread that has ended. */
  private static Object isFree(Object object) throws Exception {
    if (Thread.holdsLock(object)) {
      return false;
    }
    return Threads.start(
            () -> {
              synchronized (object) {
                return true;
              }
            })
        .result();
  }
}
