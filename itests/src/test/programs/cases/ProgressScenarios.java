package cases;

import harness.Subject;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * A loop that waits for a flag ends when another thread sets it. Each loop has just one ordering
 * and no write, so nothing else keeps the read inside. If it is hoisted, the scenario hangs.
 */
public final class ProgressScenarios {
  private static final VarHandle PLAIN = plainHandle();

  private ProgressScenarios() {}

  private static final class Flags {
    int plain;
    volatile int ordered;
  }

  private interface Wait {
    int until(Flags flags, long limit);
  }

  private static final class Cases {
    static int onVolatile(Flags flags, long limit) {
      for (long i = 0; i < limit && flags.ordered == 0; i++) {}
      return flags.ordered;
    }

    static int onOpaque(Flags flags, long limit) {
      for (long i = 0; i < limit && (int) PLAIN.getOpaque(flags) == 0; i++) {}
      return flags.plain;
    }

    static int onAcquire(Flags flags, long limit) {
      for (long i = 0; i < limit && (int) PLAIN.getAcquire(flags) == 0; i++) {}
      return flags.plain;
    }

    static int onExchange(Flags flags, long limit) {
      for (long i = 0; i < limit && (int) PLAIN.compareAndExchange(flags, 1, 1) == 0; i++) {}
      return flags.plain;
    }

    static int behindAFence(Flags flags, long limit) {
      for (long i = 0; i < limit && flags.plain == 0; i++) {
        VarHandle.acquireFence();
      }
      return flags.plain;
    }

    static int behindALock(Flags flags, long limit) {
      for (long i = 0; i < limit && flags.plain == 0; i++) {
        synchronized (flags) {
          // The lock alone orders the reads.
        }
      }
      return flags.plain;
    }
  }

  public static Object volatileFlag() throws Exception {
    return ends("onVolatile", Cases::onVolatile);
  }

  public static Object opaqueFlag() throws Exception {
    return ends("onOpaque", Cases::onOpaque);
  }

  public static Object acquiredFlag() throws Exception {
    return ends("onAcquire", Cases::onAcquire);
  }

  public static Object exchangedFlag() throws Exception {
    return ends("onExchange", Cases::onExchange);
  }

  public static Object plainFlagBehindAFence() throws Exception {
    return ends("behindAFence", Cases::behindAFence);
  }

  public static Object plainFlagBehindALock() throws Exception {
    return ends("behindALock", Cases::behindALock);
  }

  private static Object ends(String name, Wait wait) throws Exception {
    Flags set = new Flags();
    set(set);
    Callable<?> warming = () -> wait.until(new Flags(), 8) + wait.until(set, 8);
    return Subject.of(Cases.class, name)
        .stays(
            warming,
            () -> {
              Flags flags = new Flags();
              Threads.Job job = Threads.start(() -> wait.until(flags, Long.MAX_VALUE));
              // A stack is taken at a safepoint, and so once the loop has begun.
              while (!job.task().isDone() && !isIn(job.thread(), name)) {
                Thread.yield();
              }
              set(flags);
              return job.result();
            });
  }

  private static void set(Flags flags) {
    synchronized (flags) {
      PLAIN.setVolatile(flags, 1);
      flags.ordered = 1;
    }
  }

  private static boolean isIn(Thread thread, String method) {
    return Stream.of(thread.getStackTrace()).anyMatch(at -> at.getMethodName().equals(method));
  }

  private static VarHandle plainHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(Flags.class, "plain", int.class);
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("the field exists", impossible);
    }
  }
}
