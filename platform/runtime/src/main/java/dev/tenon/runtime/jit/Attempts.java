package dev.tenon.runtime.jit;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Declined;
import dev.tenon.runtime.pipeline.Budget;
import dev.tenon.runtime.pipeline.Observer;
import dev.tenon.runtime.pipeline.Overrun;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.Runner;
import dev.tenon.runtime.pipeline.StepFailure;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes requests through one generation's pipelines as far as machine code, and finds out whose
 * fault a failure was. Nothing is installed or recorded here.
 *
 * @param workers where pipelines run, or null for the caller's thread
 * @param adopted as {@code JitHost.begin} takes it
 */
record Attempts(Candidate candidate, @Nullable Workers workers, Predicate<String> adopted) {

  /** Makes the runner verify after every plug-in. */
  static final Predicate<Object> EVERY_STEP = _ -> true;

  /** Code that is ready to be installed. */
  record Product(Compilation compilation, MachineCode code) {}

  /** Throws {@link Declined}, {@link StepFailure} or {@link OutOfMemoryError}. */
  Product run(
      Object request,
      Pipeline pipeline,
      Predicate<Object> verified,
      Budget budget,
      Observer observer) {
    try {
      return workers == null
          ? compile(request, pipeline, verified, budget, observer)
          : workers.run(() -> compile(request, pipeline, verified, budget, observer), budget);
    } catch (OutOfMemoryError exhausted) {
      // A guest that fills the heap would otherwise do so at every request.
      String step = budget.step();
      if (step != null && candidate.guests(pipeline).contains(step)) {
        throw new StepFailure(step, exhausted);
      }
      throw exhausted;
    }
  }

  private Product compile(
      Object request,
      Pipeline pipeline,
      Predicate<Object> verified,
      Budget budget,
      Observer observer) {
    try {
      budget.begin(candidate.host().name());
      Compilation compilation = candidate.host().begin(request, adopted);
      Function function = new Function(compilation);
      observer.begun(function);
      Runner runner = new Runner(pipeline, verified, budget, observer);
      runner.runPhases(function);
      return new Product(compilation, runner.runTarget(function));
    } catch (Throwable thrown) {
      throw StepFailure.of(Objects.requireNonNullElse(budget.step(), "the host"), thrown);
    }
  }

  /**
   * Looks for the step that caused a failure, which need not be the one that met it. The first to
   * break the IR is at fault. Failing that, a guest without which a shipped or needed step does not
   * fail: it may have broken what the verifier does not see, or have been called by that step.
   *
   * @param budgets gives one for each repetition
   */
  StepFailure blame(
      Object request, Pipeline pipeline, StepFailure failure, Supplier<Budget> budgets) {
    StepFailure first = failure;
    if (!(failure.fault() instanceof Overrun || failure.fault() instanceof OutOfMemoryError)) {
      StepFailure verified = failureOf(request, pipeline, budgets.get()).orElse(failure);
      if (verified.brokeIr()) {
        first = verified;
      }
    }
    List<String> guests = candidate.guests(pipeline);
    if (!guests.contains(first.step()) || pipeline.without(first.step()).isEmpty()) {
      for (String guest : guests.reversed()) {
        Optional<Pipeline> rest = pipeline.without(guest);
        if (rest.isPresent() && failureOf(request, rest.get(), budgets.get()).isEmpty()) {
          return first.causedBy(guest);
        }
      }
    }
    return first;
  }

  private Optional<StepFailure> failureOf(Object request, Pipeline pipeline, Budget budget) {
    try {
      run(request, pipeline, EVERY_STEP, budget, Observer.NOBODY);
      return Optional.empty();
    } catch (Declined declined) {
      return Optional.empty();
    } catch (StepFailure failure) {
      return Optional.of(failure);
    }
  }
}
