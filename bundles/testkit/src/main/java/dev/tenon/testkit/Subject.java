package dev.tenon.testkit;

import dev.tenon.interpreter.Baseline;
import dev.tenon.interpreter.Verdict;
import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.verify.InvalidIrException;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import java.util.HashSet;
import java.util.Set;

/** A function on its way through phases under test. Each fault is an error that names the phase. */
final class Subject {
  private final Function function;
  private final Set<String> properties;

  /** The function must be valid with the properties that the first phase requires. */
  Subject(Function function, Phase first) {
    this.function = function;
    this.properties = new HashSet<>(first.description().requires());
    verify("the input is invalid");
  }

  void transform(Phase phase, TestContext context) {
    Description description = phase.description();
    phase.run(function, context);
    properties.removeAll(description.breaks());
    properties.addAll(description.provides());
    verify(description.name() + " left the IR invalid");
  }

  /** A verdict with no mismatch, on what the phase has just left. */
  Verdict compare(Baseline baseline, Phase phase) {
    Verdict verdict = baseline.compare(function);
    if (verdict.mismatch() != null) {
      String blame = phase.description().name() + " changed what @" + function.name() + " does: ";
      throw new AssertionError(blame + verdict.mismatch() + IrPrinter.print(function));
    }
    return verdict;
  }

  private void verify(String blame) {
    try {
      Verifier.verify(function, properties);
    } catch (InvalidIrException e) {
      throw new AssertionError(blame + ": " + e.getMessage() + "\n" + IrPrinter.print(function), e);
    }
  }
}
