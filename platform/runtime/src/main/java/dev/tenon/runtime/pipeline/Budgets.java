package dev.tenon.runtime.pipeline;

import java.time.Duration;

/**
 * What compiling one method may cost. A step past its limit has failed. A compilation past its
 * limits has not, and goes down the {@link Ladder}.
 *
 * @param stepTime the processor time of one step
 * @param time the processor time of all steps together
 * @param size the values and blocks that all steps together may make
 */
public record Budgets(Duration stepTime, Duration time, int size) {
  /** Far more values and blocks than fit into the largest code that a VM takes. */
  public static final int MOST_NODES = 1_000_000;

  /** A time that never passes. */
  public static final Duration FOR_EVER = Duration.ofNanos(Long.MAX_VALUE);

  /** What holds unless an option says otherwise. */
  public static final Budgets DEFAULT =
      new Budgets(Duration.ofSeconds(10), Duration.ofSeconds(5), 200_000);

  /** With limits for each step, and none for the whole. */
  static Budgets perStep(Duration stepTime) {
    return new Budgets(stepTime, FOR_EVER, Integer.MAX_VALUE);
  }
}
