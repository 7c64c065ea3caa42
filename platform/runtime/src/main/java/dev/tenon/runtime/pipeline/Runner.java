package dev.tenon.runtime.pipeline;

import dev.tenon.code.MachineCode;
import dev.tenon.explain.BytecodeHistogram;
import dev.tenon.explain.CallRemark;
import dev.tenon.explain.Leftover;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Stress;
import dev.tenon.plugin.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes one function through a pipeline, on one thread. Timing, budgets, verification and blame are
 * done here, so that no phase does them. What a step throws comes out as {@link StepFailure#of}
 * says.
 */
public final class Runner {
  /** The pass that is to machine IR what the verifier is to the IR. */
  private static final String VALIDATION = "validation";

  private record Subject(Leftover what, Position position) {
    // Spelt out because generated record methods are slow to link and slow in C1's code.
    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Subject other
          && what == other.what
          && position.equals(other.position);
    }

    @Override
    public int hashCode() {
      return position.hashCode();
    }
  }

  private final Pipeline pipeline;
  private final Predicate<Object> verified;
  private final Budget budget;
  private final Observer observer;

  /** What steps have said of the things that they left. */
  private final Map<Subject, String> reasons = new HashMap<>();

  /** Whether the running step's work is to be checked. */
  private boolean verifying;

  /** With no time limit. With {@code verifying}, every step's work is checked. */
  public Runner(Pipeline pipeline, boolean verifying, Observer observer) {
    this(pipeline, _ -> verifying, new Budget(Budgets.FOR_EVER), observer);
  }

  /**
   * The predicate tells the plug-ins whose work is checked, also where another phase calls them.
   */
  public Runner(Pipeline pipeline, Predicate<Object> verified, Budget budget, Observer observer) {
    this.pipeline = pipeline;
    this.verified = verified;
    this.budget = budget;
    this.observer = observer;
  }

  /** Whether the step only checks the work of others, so that leaving it out cures nothing. */
  public static boolean isCheck(Step<?> step) {
    return step.plugin() instanceof Pass pass && pass.description().name().equals(VALIDATION);
  }

  /** Runs every phase, in order. */
  public void runPhases(Function function) {
    function.checkProgressWith(() -> budget.check(function));
    if (pipeline.stress().isOn()) {
      function.shuffleWith(pipeline.stress().derive("blocks"));
      if (observer.wantsRemarks()) {
        observer.remark("stress", new Remark(Remark.Kind.NOTE, null, pipeline.stressReport()));
      }
    }
    pipeline.forEachPhase(function, step -> runPhase(step, function));
  }

  private void runPhase(Step<Phase> step, Function function) {
    verifying = verified.test(step.plugin());
    long start = System.nanoTime();
    budget.begin(step.id());
    try {
      try {
        step.plugin().run(function, new StepContext(step, function));
      } finally {
        observer.timed(step.id(), System.nanoTime() - start);
      }
      budget.begin(step.id());
      show(step, function);
      if (verifying) {
        verify(function, step);
      }
    } catch (Throwable thrown) {
      throw StepFailure.of(step.id(), thrown);
    }
    budget.checkWhole(function);
  }

  private void show(Step<Phase> step, Function function) {
    if (observer.wantsListing()) {
      budget.excuse(() -> observer.afterPhase(step.id(), function));
    } else {
      observer.afterPhase(step.id(), function);
    }
  }

  private void show(Step<Pass> step, CodeUnit unit) {
    if (observer.wantsListing()) {
      budget.excuse(() -> observer.afterPass(step.id(), unit));
    } else {
      observer.afterPass(step.id(), unit);
    }
  }

  private static void verify(Function function, Step<Phase> step) {
    try {
      Verifier.verify(function, step.properties());
    } catch (RuntimeException broken) {
      throw StepFailure.brokenBy(step.id(), broken);
    }
  }

  /** Runs the target's passes on what the phases left. */
  public MachineCode runTarget(Function function) {
    verifying = verified.test(pipeline.target().plugin()) || verified.test(pipeline.linkage());
    for (Step<Pass> step : pipeline.passes()) {
      verifying |= verified.test(step.plugin());
    }
    CodeUnit unit = new CodeUnit(function, pipeline.machine());
    String previous = pipeline.target().id();
    for (Step<Pass> step : pipeline.passes()) {
      // Finished code is kept, whatever its last pass has cost.
      budget.checkWhole(function);
      long start = System.nanoTime();
      budget.begin(step.id());
      try {
        step.plugin().run(unit, new StepContext(step, function));
      } catch (Throwable thrown) {
        StepFailure failure = StepFailure.of(step.id(), thrown);
        throw isCheck(step) ? StepFailure.brokenBy(previous, thrown) : failure;
      } finally {
        observer.timed(step.id(), System.nanoTime() - start);
        show(step, unit);
      }
      previous = step.id();
    }
    return unit.code();
  }

  private final class StepContext implements Context {
    private final Step<?> step;
    private final Function function;
    private final Stress stress;

    StepContext(Step<?> step, Function function) {
      this.step = step;
      this.stress = pipeline.stress().derive(step.id());
      this.function = function;
    }

    @Override
    public <T> T option(Option<T> option) {
      return step.options().get(option);
    }

    @Override
    public <T> List<Service<T>> services(Class<T> role) {
      List<Service<T>> services = new ArrayList<>();
      List<Phase> seen = new ArrayList<>();
      for (Step<Phase> other : pipeline.phases()) {
        Phase phase = other.plugin();
        if (role.isInstance(phase) && !seen.contains(phase)) {
          seen.add(phase);
          verifying |= verified.test(phase);
          services.add(new Service<>(role.cast(phase), new StepContext(other, function)));
        }
      }
      return services;
    }

    @Override
    public Target target() {
      return pipeline.targetForSteps();
    }

    @Override
    public Linkage linkage() {
      return pipeline.linkage();
    }

    @Override
    public boolean verifying() {
      return verifying;
    }

    @Override
    public boolean listing() {
      return observer.wantsListing();
    }

    @Override
    public boolean frugal() {
      return budget.isFrugal();
    }

    @Override
    public Stress stress() {
      return stress;
    }

    @Override
    public boolean remarking() {
      return observer.wantsRemarks();
    }

    @Override
    public boolean detailing() {
      return observer.wantsDetails();
    }

    @Override
    public @Nullable BytecodeHistogram histogram() {
      return observer.histogram();
    }

    @Override
    public void remark(@Nullable Position position, String message) {
      remark(Remark.Kind.NOTE, position, message);
    }

    @Override
    public void remark(Remark remark) {
      budget.check(function);
      if (observer.wantsRemarks()) {
        observer.remark(step.id(), remark);
      }
    }

    @Override
    public void giveReason(Leftover what, Position position, String reason) {
      reasons.put(new Subject(what, position), reason);
      if (detailing()) {
        Context.super.giveReason(what, position, reason);
      }
    }

    @Override
    public @Nullable String reasonFor(Leftover what, Position position) {
      return reasons.isEmpty() ? null : reasons.get(new Subject(what, position));
    }

    @Override
    public void remark(CallRemark call) {
      if (observer.wantsRemarks()) {
        observer.call(step.id(), call);
      }
    }
  }
}
