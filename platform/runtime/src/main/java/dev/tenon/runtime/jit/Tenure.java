package dev.tenon.runtime.jit;

import dev.tenon.runtime.pipeline.Pipeline;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A generation from its publication until nothing uses it. It is held once for being the current or
 * the last good generation, and once by each compilation.
 */
final class Tenure {
  /** A generation that replaces another has every phase verified in its first compilations. */
  static final int FULLY_VERIFIED_RUNS = 10;

  /** A guest is trusted once its pipeline has compiled so many methods with no failure. */
  static final int RUNS_TO_EARN_TRUST = 1000;

  private final Candidate candidate;
  private final boolean replacement;
  private final boolean guests;
  private final Health health;
  private final Attempts attempts;
  private final Consumer<Runnable> later;
  private final AtomicInteger holds = new AtomicInteger(1);

  /**
   * Starts with one hold.
   *
   * @param mayUseWorkers false if the VM could make a worker wait for the thread that waits for it
   * @param later runs the candidate's release on another thread
   */
  Tenure(
      Candidate candidate,
      boolean replacement,
      boolean mayUseWorkers,
      Predicate<String> adopted,
      Consumer<Runnable> later) {
    this.candidate = candidate;
    this.replacement = replacement;
    this.later = later;
    health = new Health(candidate.generation().pipelines());
    guests = candidate.hasGuests();
    Workers workers = mayUseWorkers && guests ? new Workers() : null;
    attempts = new Attempts(candidate, workers, adopted);
  }

  Candidate candidate() {
    return candidate;
  }

  boolean hasGuests() {
    return guests;
  }

  Health health() {
    return health;
  }

  Attempts attempts() {
    return attempts;
  }

  /** The plug-ins whose work is to be verified in the pipeline's next compilation. */
  Predicate<Object> distrusted(Pipeline pipeline) {
    long runs = health.cleanRuns(pipeline);
    if ((replacement || health.hasFailed()) && runs < FULLY_VERIFIED_RUNS) {
      return Attempts.EVERY_STEP;
    }
    return plugin -> runs < RUNS_TO_EARN_TRUST && candidate.isGuest(plugin);
  }

  /** Adds a hold, unless the last one has gone. */
  boolean hold() {
    return holds.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  void letGo() {
    if (holds.decrementAndGet() == 0) {
      Workers workers = attempts.workers();
      if (workers != null) {
        workers.close();
      }
      later.accept(candidate.release());
    }
  }
}
