package dev.tenon.target.gcnvalidator;

import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Stage;

/**
 * Validates the unit's {@link Kernel}. An error fails the compilation, and a warning is a remark.
 */
public final class ValidationPass implements Pass {
  /** The final code has no errors. The pass that encodes it requires this property. */
  public static final String VALIDATED = "validated";

  private static final Option<Boolean> FATAL_WARNINGS =
      Option.flag("fatal-warnings", false, "Fail on warnings too.");
  private static final Option<Boolean> JSON =
      Option.flag("json", false, "Give the findings of a failure as JSON.");

  private final Description description;
  private final Stage stage;

  private ValidationPass(Description description, Stage stage) {
    this.description = description.withOptions(FATAL_WARNINGS, JSON);
    this.stage = stage;
  }

  /** {@code validate-ssa}, for after selection. */
  public static Pass ssa() {
    return new ValidationPass(
        Description.of("validate-ssa", "Checks the machine IR before allocation.")
            .requiring(Description.SELECTED),
        Stage.SSA);
  }

  /** {@code validate-allocation}, for between allocation and lowering. */
  public static Pass allocation() {
    return new ValidationPass(
        Description.of("validate-allocation", "Checks the registers, byte by byte.")
            .requiring(Description.ALLOCATED),
        Stage.ALLOCATED);
  }

  /** {@code validate-code}, for just before encoding. */
  public static Pass code() {
    return new ValidationPass(
        Description.of("validate-code", "Checks the final code, with its waits and hazards.")
            .requiring(Description.LAID_OUT)
            .providing(VALIDATED),
        Stage.FINAL);
  }

  @Override
  public Description description() {
    return description;
  }

  @Override
  public void run(CodeUnit unit, Context context) {
    Kernel kernel = unit.get(Kernel.class);
    if (kernel.stage().compareTo(stage) < 0) {
      throw new IllegalStateException(
          kernel.name() + " is " + kernel.stage() + ", and not yet " + stage);
    }
    Report report = new Report();
    Validator.check(kernel, report);
    if (report.errors() > 0 || (report.warnings() > 0 && context.option(FATAL_WARNINGS))) {
      throw new IllegalStateException(
          "invalid code\n" + (context.option(JSON) ? report.json() : report.text()).strip());
    }
    if (context.remarking()) {
      report.findings().forEach(warning -> context.remark(null, warning.toString()));
    }
  }
}
