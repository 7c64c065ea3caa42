package dev.tenon.runtime.pipeline;

import dev.tenon.ir.Function;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Limits what each step may spend on one function.
 *
 * <p>Time is the thread's CPU time, so a loaded machine costs a step nothing. The CPU clock is
 * first read when a step has lasted a while, which hardly any does. The step's own thread calls
 * {@link #check}, and so ends it. For a step that never gets there, another thread calls {@link
 * #watch}.
 */
public final class Budget {
  /** How often {@link #watch} is to be called. */
  public static final Duration WATCH_PERIOD = Duration.ofMillis(100);

  /** Far more values and blocks than fit into the largest code that a VM takes. */
  private static final int MOST_NODES = 1_000_000;

  /** The part of the limit that passes on the wall clock before CPU time is counted. */
  private static final int GRACE_DIVISOR = 4;

  /** After so many limits, a thread is stuck that runs no instruction, as in a native read. */
  private static final int MOST_LIMITS = 30;

  private final long limit;
  private volatile @Nullable Turn turn;

  /** With this much time for each step. */
  public Budget(Duration limit) {
    this.limit = limit.toNanos();
  }

  /** The current thread starts on a step, or on checking its result. */
  public void begin(String step) {
    turn = new Turn(step);
  }

  /** The step that began last, if any has. */
  public @Nullable String step() {
    Turn current = turn;
    return current == null ? null : current.step;
  }

  /** Throws {@link Overrun} if the step has spent too much. */
  void check(Function function) {
    if (function.valueCount() + function.blockCount() > MOST_NODES) {
      throw new Overrun("it grew the IR beyond " + MOST_NODES + " values and blocks", false);
    }
    Turn current = turn;
    if (current != null && current.cpuTime() > limit) {
      throw new Overrun("it overran its time budget of " + seconds(), false);
    }
  }

  /**
   * Looks at the step from another thread. Waiting counts like computing here, and the step gets
   * twice its time, so that {@link #check} comes first if it can.
   *
   * @throws StepFailure if the step is stuck; the fault shows where
   */
  public void watch() {
    Turn current = turn;
    if (current == null) {
      return;
    }
    current.watched += WATCH_PERIOD.toNanos();
    if (current.thread.getState() != Thread.State.RUNNABLE) {
      current.waited += WATCH_PERIOD.toNanos();
    }
    if ((current.cpuTime() + current.waited) / 2 > limit || current.watched / MOST_LIMITS > limit) {
      Overrun overrun =
          new Overrun("it overran its time budget of " + seconds() + " and did not stop", true);
      overrun.setStackTrace(current.thread.getStackTrace());
      throw new StepFailure(current.step, overrun);
    }
  }

  private String seconds() {
    return limit / 1e9 + " s";
  }

  private final class Turn {
    final String step;
    final Thread thread = Thread.currentThread();
    final long start = System.nanoTime();
    volatile long cpuAfterGrace = -1;

    // These are the watcher's. They add up periods, so that a suspended process does not count.
    long watched;
    long waited;

    Turn(String step) {
      this.step = step;
    }

    long cpuTime() {
      long elapsed = System.nanoTime() - start;
      if (elapsed < limit / GRACE_DIVISOR) {
        return 0;
      }
      long now = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId());
      if (now < 0) {
        // The application has switched the CPU clocks off.
        return elapsed / GRACE_DIVISOR;
      }
      if (cpuAfterGrace < 0) {
        cpuAfterGrace = now;
      }
      return now - cpuAfterGrace;
    }
  }
}
