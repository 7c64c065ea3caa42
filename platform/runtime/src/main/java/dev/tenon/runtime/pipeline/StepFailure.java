package dev.tenon.runtime.pipeline;

/** A phase, a target or a host threw, or left broken IR behind. */
public final class StepFailure extends RuntimeException {
  private final String step;
  private final Throwable fault;

  /** Blames a step, by its id in the manifest. */
  public StepFailure(String step, Throwable fault) {
    super(null, fault, false, false);
    this.step = step;
    this.fault = fault;
  }

  public String step() {
    return step;
  }

  /** What the step, or the verifier after it, threw. */
  public Throwable fault() {
    return fault;
  }

  @Override
  public String getMessage() {
    return "'" + step + "' failed: " + fault;
  }
}
