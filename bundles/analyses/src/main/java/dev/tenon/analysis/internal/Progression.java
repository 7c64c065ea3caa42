package dev.tenon.analysis.internal;

/**
 * The numbers {@code start + k * step}, for a loop's iterations k = 0, 1, 2 and so on. Both parts
 * are made of values from before the loop, and nothing wraps around.
 */
public record Progression(Linear start, Linear step) {
  /** The same number in every iteration. */
  public static Progression fixed(Linear number) {
    return new Progression(number, Linear.ZERO);
  }

  public boolean isKnown() {
    return start.isKnown() && step.isKnown();
  }

  public boolean isFixed() {
    return step.isZero();
  }

  public Progression plus(long addend) {
    return new Progression(start.plus(addend), step);
  }

  /** This plus a multiple of the other. */
  public Progression plus(Progression other, long multiple) {
    return new Progression(start.plus(other.start, multiple), step.plus(other.step, multiple));
  }

  public Progression minus(Progression other) {
    return plus(other, -1);
  }
}
