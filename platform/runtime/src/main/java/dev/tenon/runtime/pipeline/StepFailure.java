package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Declined;

/** A phase, a pass, a target or a host threw, overran its budget, or left broken IR behind. */
public final class StepFailure extends RuntimeException {
  private final String step;
  private final Throwable fault;
  private final String account;
  private final boolean brokeIr;

  /** Blames a step, by its id in the manifest, for what it threw. */
  public StepFailure(String step, Throwable fault) {
    this(
        step,
        fault,
        fault instanceof Overrun ? String.valueOf(fault.getMessage()) : fault.toString(),
        false);
  }

  private StepFailure(String step, Throwable fault, String account, boolean brokeIr) {
    super(null, fault, false, false);
    this.step = step;
    this.fault = fault;
    this.account = account;
    this.brokeIr = brokeIr;
  }

  /**
   * Blames a step for what it threw, unless another has been blamed. {@link Declined} is thrown on.
   * So are {@link OverBudget}, and {@link OutOfMemoryError}, since the heap is the application's.
   */
  public static StepFailure of(String step, Throwable thrown) {
    if (thrown instanceof OutOfMemoryError exhausted) {
      throw exhausted;
    }
    if (thrown instanceof OverBudget over) {
      throw over;
    }
    if (thrown instanceof Declined declined) {
      throw declined;
    }
    return thrown instanceof StepFailure failure ? failure : new StepFailure(step, thrown);
  }

  /** Blames a step for what a check of its work threw. */
  static StepFailure brokenBy(String step, Throwable complaint) {
    return new StepFailure(step, complaint, "it broke the IR: " + complaint.getMessage(), true);
  }

  /** The same failure, blamed on another step. */
  public StepFailure causedBy(String culprit) {
    return new StepFailure(culprit, fault, "it made '" + step + "' fail: " + account, brokeIr);
  }

  /** The same failure, with what it takes to replay it if the pipeline was under stress. */
  public StepFailure in(Pipeline pipeline) {
    return pipeline.stress().isOn()
        ? new StepFailure(
            step, fault, account + " (under " + pipeline.stressReport() + ")", brokeIr)
        : this;
  }

  public String step() {
    return step;
  }

  /** What the step, or the check after it, threw. */
  public Throwable fault() {
    return fault;
  }

  /** What went wrong, as text for users. */
  public String account() {
    return account;
  }

  /** Whether a check found the fault. */
  public boolean brokeIr() {
    return brokeIr;
  }

  @Override
  public String getMessage() {
    return "'" + step + "' failed: " + account;
  }
}
