package dev.tenon.runtime.pipeline;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes one function through a pipeline, on one thread. Timing, verification and blame are done
 * here, so that no phase does them.
 *
 * <p>{@link Declined} passes through. So does {@link OutOfMemoryError}, since the heap is the
 * application's. Anything else that a step throws becomes a {@link StepFailure}.
 */
public final class Runner {
  private final Pipeline pipeline;
  private final boolean verifying;
  private final Observer observer;

  /** With {@code verifying}, the IR is verified after each phase and steps check themselves. */
  public Runner(Pipeline pipeline, boolean verifying, Observer observer) {
    this.pipeline = pipeline;
    this.verifying = verifying;
    this.observer = observer;
  }

  /** Runs every phase, in order. */
  public void runPhases(Function function) {
    pipeline.forEachPhase(
        function,
        step -> {
          try {
            runPhase(step, function);
            observer.afterPhase(step.id(), function);
            if (verifying) {
              Verifier.verify(function, step.properties());
            }
          } catch (Throwable thrown) {
            throw blame(step.id(), thrown);
          }
        });
  }

  /** Runs the target's passes on what the phases left. */
  public MachineCode runTarget(Function function) {
    CodeUnit unit = new CodeUnit(function, pipeline.machine());
    for (Step<Pass> step : pipeline.passes()) {
      long start = System.nanoTime();
      try {
        step.plugin().run(unit, new StepContext(step));
      } catch (Throwable thrown) {
        throw blame(step.id(), thrown);
      } finally {
        observer.timed(step.id(), System.nanoTime() - start);
      }
    }
    return unit.code();
  }

  /** What to throw in place of what a step threw. */
  private static RuntimeException blame(String step, Throwable thrown) {
    if (thrown instanceof OutOfMemoryError exhausted) {
      throw exhausted;
    }
    return thrown instanceof Declined declined ? declined : new StepFailure(step, thrown);
  }

  private void runPhase(Step<Phase> step, Function function) {
    long start = System.nanoTime();
    try {
      step.plugin().run(function, new StepContext(step));
    } finally {
      observer.timed(step.id(), System.nanoTime() - start);
    }
  }

  private final class StepContext implements Context {
    private final Step<?> step;

    StepContext(Step<?> step) {
      this.step = step;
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
          services.add(new Service<>(role.cast(phase), new StepContext(other)));
        }
      }
      return services;
    }

    @Override
    public Target target() {
      return pipeline.target().plugin();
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
    public boolean remarking() {
      return observer.wantsRemarks();
    }

    @Override
    public void remark(@Nullable Position position, String message) {
      if (observer.wantsRemarks()) {
        observer.remark(step.id(), position, message);
      }
    }
  }
}
