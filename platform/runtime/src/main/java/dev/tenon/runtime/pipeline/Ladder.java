package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Declined;
import java.util.function.BiFunction;

/**
 * Compiles one method with less and less effort, until it fits its {@link Budgets}.
 *
 * <pre>the pipeline  =>  the same, with frugal phases  =>  only the phases that it needs</pre>
 *
 * Code that is too large for the host leads down too. The last rung has no budget for the whole, so
 * no method is lost to one. A ladder never leads up again.
 */
public final class Ladder {
  /** How much effort goes into a compilation. */
  public enum Rung {
    FULL("in full"),
    FRUGAL("with less inlining"),
    MINIMAL("with the minimal pipeline");

    private final String manner;

    Rung(String manner) {
      this.manner = manner;
    }

    /** Words that can follow "compiled". */
    public String manner() {
      return manner;
    }
  }

  private final Budgets budgets;
  private final boolean guests;
  private final Clock clock;
  private Rung rung = Rung.FULL;

  /**
   * Starts at the top.
   *
   * @param guests whether the pipeline has any. The whole is then measured only between steps, so
   *     that a guest that runs away meets the limit of its step, and is blamed.
   */
  public Ladder(Budgets budgets, boolean guests) {
    this(budgets, guests, Clock.SYSTEM);
  }

  Ladder(Budgets budgets, boolean guests, Clock clock) {
    this.budgets = budgets;
    this.guests = guests;
    this.clock = clock;
  }

  /**
   * Makes attempts until one ends within its budget, and returns or throws what that does.
   *
   * @param observer hears of each step down
   * @param attempt starts a compilation afresh, and gives the two arguments to a {@link Runner}
   */
  public <T> T descend(
      Pipeline pipeline, Observer observer, BiFunction<Pipeline, Budget, T> attempt) {
    while (true) {
      Budgets limits = rung == Rung.MINIMAL ? Budgets.perStep(budgets.stepTime()) : budgets;
      String cause;
      try {
        return attempt.apply(reduce(pipeline), new Budget(limits, isFrugal(), !guests, clock));
      } catch (OverBudget over) {
        cause = String.valueOf(over.getMessage());
      } catch (Declined declined) {
        if (rung == Rung.MINIMAL || !declined.reason().equals(Declined.CODE_TOO_LARGE)) {
          throw declined;
        }
        cause = "its code is too large for the host";
      }
      rung = rung == Rung.FULL ? Rung.FRUGAL : Rung.MINIMAL;
      observer.overBudget(cause, rung);
    }
  }

  /** That of the last attempt. */
  public Rung rung() {
    return rung;
  }

  /** What the current rung uses of the pipeline. The target and its passes always stay. */
  public Pipeline reduce(Pipeline pipeline) {
    Pipeline rest = pipeline;
    if (rung == Rung.MINIMAL) {
      // Backwards, since a phase may be needed by a later one only.
      for (Step<?> phase : pipeline.phases().reversed()) {
        rest = rest.without(phase.id()).orElse(rest);
      }
    }
    return rest;
  }

  /** A budget for repeating an attempt on the current rung, which limits only its steps. */
  public Budget forRepetition() {
    return new Budget(Budgets.perStep(budgets.stepTime()), isFrugal(), false, clock);
  }

  private boolean isFrugal() {
    return rung != Rung.FULL;
  }
}
