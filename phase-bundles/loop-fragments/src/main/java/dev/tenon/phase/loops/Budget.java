package dev.tenon.phase.loops;

import dev.tenon.analysis.CanonicalLoop;
import dev.tenon.plugin.Context;

/** How much one function may still grow by copies of its loops, and which loops deserve any. */
final class Budget {
  static final String SPENT = "the method may not grow that much";

  /** A loop whose header runs less often than its function is not where the time goes. */
  private static final double LEAST_FREQUENCY = 1;

  private int left;

  Budget(Context context) {
    left = context.frugal() ? 0 : context.option(Options.GROWTH);
  }

  boolean isHot(Survey survey, CanonicalLoop loop) {
    return survey.frequency(loop) >= LEAST_FREQUENCY;
  }

  boolean allows(Transformation transformation, Weight weight) {
    return (long) transformation.copies() * weight.size() <= left;
  }

  void spend(Transformation transformation, Weight weight) {
    left -= transformation.copies() * weight.size();
  }
}
