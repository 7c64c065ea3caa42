package dev.tenon.runtime.pipeline;

/**
 * Ends a step that has used up its budget. It is an error, so that no handler of the step eats it.
 */
public final class Overrun extends Error {
  private final boolean stuck;

  Overrun(String message, boolean stuck) {
    super(message);
    this.stuck = stuck;
  }

  /** Whether the step could not be stopped, so that its thread was given up. */
  public boolean isStuck() {
    return stuck;
  }
}
