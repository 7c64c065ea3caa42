package dev.tenon.runtime.pipeline;

import dev.tenon.ir.Function;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Holds one attempt at a compilation, and each of its steps, to the {@link Budgets}.
 *
 * <p>Time is the thread's CPU time, so a loaded machine costs a step nothing. The CPU clock is
 * first read when the work has lasted a while, which hardly any does. The step's own thread calls
 * {@link #check}, and so ends it. For a step that never gets there, another thread calls {@link
 * #watch}.
 */
public final class Budget {
  /** How often {@link #watch} is to be called. */
  public static final Duration WATCH_PERIOD = Duration.ofMillis(100);

  /** The part of a limit that passes on the wall clock before CPU time is counted. */
  private static final int GRACE_DIVISOR = 4;

  /** After so many limits, a thread is stuck that runs no instruction, as in a native read. */
  private static final int MOST_LIMITS = 30;

  private final Budgets budgets;
  private final boolean frugal;
  private final boolean wholeWithinSteps;
  private final Clock clock;
  private @Nullable Span whole;
  private volatile @Nullable Span turn;

  /** With this much time for each step, and no limit on the whole. */
  public Budget(Duration stepTime) {
    this(Budgets.perStep(stepTime), false, false, Clock.SYSTEM);
  }

  Budget(Budgets budgets, boolean frugal, boolean wholeWithinSteps, Clock clock) {
    this.budgets = budgets;
    this.frugal = frugal;
    this.wholeWithinSteps = wholeWithinSteps;
    this.clock = clock;
  }

  /** The current thread starts on a step, or on checking its result. */
  public void begin(String step) {
    if (whole == null) {
      whole = new Span(step, budgets.time());
    }
    turn = new Span(step, budgets.stepTime());
  }

  /** Does work that is no part of the compilation, and adds the time for it to the whole. */
  void excuse(Runnable work) {
    Span excused = whole;
    long start = clock.wall();
    whole = null;
    try {
      work.run();
    } finally {
      whole = excused;
      if (excused != null) {
        excused.extra += clock.wall() - start;
      }
    }
  }

  /** The step that began last, if any has. */
  public @Nullable String step() {
    Span current = turn;
    return current == null ? null : current.step;
  }

  /** As {@code Context.frugal} says. */
  boolean isFrugal() {
    return frugal;
  }

  /** Throws {@link Overrun} if the running step has spent too much, or as {@link #checkWhole}. */
  void check(Function function) {
    if (wholeWithinSteps) {
      checkWhole(function);
    }
    if (size(function) > Budgets.MOST_NODES) {
      throw new Overrun(
          "it grew the IR beyond " + Budgets.MOST_NODES + " values and blocks", false);
    }
    Span current = turn;
    if (current != null && current.isOver()) {
      throw new Overrun("it overran its time budget of " + current.seconds(), false);
    }
  }

  /** Throws {@link OverBudget} if the steps so far have together spent too much. */
  void checkWhole(Function function) {
    if (size(function) > budgets.size()) {
      throw new OverBudget(
          "its IR grew beyond " + budgets.size() + " values and blocks in '" + step() + "'");
    }
    if (whole != null && whole.isOver()) {
      throw new OverBudget("its time of " + whole.seconds() + " ran out in '" + step() + "'");
    }
  }

  private static int size(Function function) {
    return function.valueCount() + function.blockCount();
  }

  /**
   * Looks at the step from another thread. Waiting counts like computing here, and the step gets
   * twice its time, so that {@link #check} comes first if it can.
   *
   * @throws StepFailure if the step is stuck; the fault shows where
   */
  public void watch() {
    Span current = turn;
    if (current == null) {
      return;
    }
    current.watched += WATCH_PERIOD.toNanos();
    if (current.thread.getState() != Thread.State.RUNNABLE) {
      current.waited += WATCH_PERIOD.toNanos();
    }
    if ((current.cpuTime() + current.waited) / 2 > current.limit
        || current.watched / MOST_LIMITS > current.limit) {
      Overrun overrun =
          new Overrun(
              "it overran its time budget of " + current.seconds() + " and did not stop", true);
      overrun.setStackTrace(current.thread.getStackTrace());
      throw new StepFailure(current.step, overrun);
    }
  }

  /** The current thread's time from the start of a step on. */
  private final class Span {
    final String step;
    final long limit;
    final Thread thread = Thread.currentThread();
    final long start = clock.wall();
    volatile long cpuAfterGrace = -1;
    long extra;

    // These are the watcher's. They add up periods, so that a suspended process does not count.
    long watched;
    long waited;

    Span(String step, Duration limit) {
      this.step = step;
      this.limit = limit.toNanos();
    }

    boolean isOver() {
      return cpuTime() - extra > limit;
    }

    long cpuTime() {
      long elapsed = clock.wall() - start;
      if (elapsed < limit / GRACE_DIVISOR) {
        return 0;
      }
      long now = clock.processor(thread);
      if (now < 0) {
        return elapsed / GRACE_DIVISOR;
      }
      if (cpuAfterGrace < 0) {
        cpuAfterGrace = now;
      }
      return now - cpuAfterGrace;
    }

    String seconds() {
      return limit / 1e9 + " s";
    }
  }
}
