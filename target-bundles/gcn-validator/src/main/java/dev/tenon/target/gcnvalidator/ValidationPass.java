package dev.tenon.target.gcnvalidator;

import dev.tenon.code.Findings;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.text.MirText;
import java.util.List;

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

  /** The text of the final code that has passed. */
  private record Passed(String text) {}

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

  /** The unit's final code. It is checked again if a pass has changed it since {@link #code}. */
  public static Kernel validated(CodeUnit unit) {
    Kernel kernel = unit.get(Kernel.class);
    if (!unit.get(Passed.class).text().equals(MirText.print(kernel))) {
      Report report = new Report();
      Validator.check(kernel, report);
      if (report.errors() > 0) {
        throw invalid(report.text());
      }
    }
    return kernel;
  }

  private static IllegalStateException invalid(String findings) {
    return new IllegalStateException("invalid code\n" + findings.strip());
  }

  private static List<String> texts(Report report, boolean errors) {
    return report.findings().stream()
        .filter(finding -> finding.rule().isError() == errors)
        .map(Finding::toString)
        .toList();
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
    unit.put(Findings.class, new Findings(texts(report, true), texts(report, false)));
    if (report.errors() > 0 || (report.warnings() > 0 && context.option(FATAL_WARNINGS))) {
      throw invalid(context.option(JSON) ? report.json() : report.text());
    }
    if (stage == Stage.FINAL) {
      unit.put(Passed.class, new Passed(MirText.print(kernel)));
    }
    if (context.remarking()) {
      report.findings().forEach(warning -> context.remark(null, warning.toString()));
    }
  }
}
