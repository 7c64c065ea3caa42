package dev.tenon.phase.loops;

import dev.tenon.plugin.Context;

/** How much one function may still grow by copies of its loops. */
final class Budget {
  static final String SPENT = "the method may not grow that much";

  private int left;

  Budget(Context context) {
    left = context.frugal() ? 0 : context.option(Options.GROWTH);
  }

  boolean allows(Transformation transformation, Weight weight) {
    return (long) transformation.copies() * weight.size() <= left;
  }

  void spend(Transformation transformation, Weight weight) {
    left -= transformation.copies() * weight.size();
  }
}
