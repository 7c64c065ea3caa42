package dev.tenon.runtime.pipeline;

/**
 * Ends a compilation that costs too much as a whole, which is nobody's fault. The {@link Ladder}
 * catches it. It is an error, so that no handler of a step eats it.
 */
final class OverBudget extends Error {
  OverBudget(String message) {
    super(message, null, false, false);
  }
}
