package cases;

import harness.Subject;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Tenon's code on several threads, virtual ones among them. */
public final class ThreadScenarios {
  private static final int THREADS = 4;
  private static final int ROUNDS = 20_000;

  private static final class Inlined {
    long plain;
    final AtomicLong atomic = new AtomicLong();
    volatile boolean stop;
    volatile boolean started;
    ArithmeticException failure;

    synchronized void add(int round) {
      synchronized (this) {
        long before = plain;
        if (round % 500 == 0) {
          Thread.yield();
        }
        plain = before + 1;
      }
    }

    static double park(int[] live, double more, Runnable event) {
      Thread before = Thread.currentThread();
      double sum = more * live[0];
      synchronized (live) {
        Cases.run(event);
      }
      return before == Thread.currentThread() ? sum + live[1] : -1;
    }
  }

  private interface Loop {
    long run(MemorySegment segment, Inlined flags, long limit);
  }

  private static final class Cases {
    static int counts(Inlined counter, int rounds) {
      for (int round = 0; round < rounds; round++) {
        counter.add(round);
        counter.atomic.incrementAndGet();
      }
      return rounds;
    }

    static String parks(long seed, Runnable event) {
      String text = Long.toString(seed);
      return Inlined.park(new int[] {3, (int) seed}, seed * 0.5, event) + text + seed;
    }

    static boolean waitsForFlag(Inlined flags, long limit) {
      for (long i = 0; i < limit && !flags.stop; i++) {
        flags.started = true;
      }
      return flags.stop;
    }

    static long sums(MemorySegment segment, Inlined flags, long limit) {
      long sum = 0;
      flags.started = true;
      for (long i = 0; i < limit; i++) {
        sum += segment.get(ValueLayout.JAVA_LONG, (i & 0xfff) * 4096);
      }
      return sum;
    }

    /** It spends most of its time in the VM, which makes the exceptions. */
    static long overflows(MemorySegment segment, Inlined flags, long limit) {
      long sum = 0;
      flags.started = true;
      for (long i = 0; i < limit; i++) {
        long read = segment.get(ValueLayout.JAVA_LONG, (i & 0xfff) * 4096);
        try {
          sum += Math.addExact(read + i, Long.MAX_VALUE - 17);
        } catch (ArithmeticException failure) {
          flags.failure = failure;
        }
      }
      return sum;
    }

    static void run(Runnable event) {
      event.run();
    }
  }

  public static Object contendedMonitor() throws Exception {
    return contend(Thread.ofPlatform());
  }

  public static Object monitorContendedByVirtualThreads() throws Exception {
    return contend(Thread.ofVirtual());
  }

  public static Object virtualThreadsPark() throws Exception {
    Subject subject = Subject.of(Cases.class, "parks");
    Object result =
        subject.stays(
            () -> Cases.parks(1, () -> {}),
            () -> {
              Semaphore gate = new Semaphore(0);
              List<Threads.Job> jobs = new ArrayList<>();
              for (long i = 0; i < 20; i++) {
                long seed = i << 33 | i;
                jobs.add(
                    Threads.start(
                        Thread.ofVirtual(), () -> Cases.parks(seed, gate::acquireUninterruptibly)));
              }
              jobs.forEach(job -> job.await(Thread.State.WAITING));
              System.gc();
              gate.release(jobs.size());
              return results(jobs);
            });
    subject.requireInlined("Inlined::park");
    return result;
  }

  /** The library's own code changes the current thread in the middle of a method. */
  public static Object mountingChangesTheCurrentThread() throws Exception {
    Callable<Object> switching =
        () ->
            Threads.start(
                    Thread.ofVirtual().name("yielding"),
                    () -> {
                      Thread self = Thread.currentThread();
                      for (int i = 0; i < 500; i++) {
                        Thread.yield();
                        if (self != Thread.currentThread()) {
                          return "changed";
                        }
                      }
                      return self.getName();
                    })
                .result();
    Class<?> virtual = Class.forName("java.lang.VirtualThread");
    Subject.of(virtual, "unmount").warm(switching);
    return Subject.of(virtual, "mount").stays(switching, switching);
  }

  public static Object volatileReadStaysInItsLoop() throws Exception {
    Inlined flags = new Inlined();
    return Subject.of(Cases.class, "waitsForFlag")
        .warm(() -> Cases.waitsForFlag(new Inlined(), 5))
        .enters(
            () -> {
              Threads.Job job = Threads.start(() -> Cases.waitsForFlag(flags, Long.MAX_VALUE));
              awaitStart(flags);
              flags.stop = true;
              return job.result();
            });
  }

  public static Object sharedArenaClosesUnderALoop() throws Exception {
    return closesUnder("sums", Cases::sums);
  }

  public static Object sharedArenaClosesWhileAnExceptionIsMade() throws Exception {
    return closesUnder("overflows", Cases::overflows);
  }

  /** The memory is large enough to be unmapped, so a read after the close would crash. */
  private static Object closesUnder(String name, Loop loop) throws Exception {
    Subject subject = Subject.of(Cases.class, name);
    List<Object> results = new ArrayList<>();
    for (int round = 0; round < 5; round++) {
      Arena arena = Arena.ofShared();
      MemorySegment segment = arena.allocate(40 << 20, 8);
      Inlined flags = new Inlined();
      Callable<Long> briefly = () -> loop.run(segment, new Inlined(), 20);
      subject.stays(briefly, briefly);
      results.add(
          subject.enters(
              () -> {
                Threads.Job job = Threads.start(() -> loop.run(segment, flags, Long.MAX_VALUE));
                awaitStart(flags);
                arena.close();
                return job.result().getClass();
              }));
    }
    return results;
  }

  private static Object contend(Thread.Builder builder) throws Exception {
    Subject subject = Subject.of(Cases.class, "counts");
    Object result =
        subject.stays(
            () -> Cases.counts(new Inlined(), 5),
            () -> {
              Inlined counter = new Inlined();
              List<Threads.Job> jobs =
                  Stream.generate(() -> Threads.start(builder, () -> Cases.counts(counter, ROUNDS)))
                      .limit(THREADS)
                      .toList();
              return List.of(results(jobs), counter.plain, counter.atomic.get());
            });
    subject.requireInlined("Inlined::add");
    return result;
  }

  private static List<Object> results(List<Threads.Job> jobs) throws Exception {
    List<Object> results = new ArrayList<>();
    for (Threads.Job job : jobs) {
      results.add(job.result());
    }
    return results;
  }

  private static void awaitStart(Inlined flags) throws InterruptedException {
    do {
      Thread.sleep(5);
    } while (!flags.started);
  }
}
