package dev.tenon.runtime.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.ir.Function;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Description;
import dev.tenon.runtime.Fakes;
import dev.tenon.runtime.pipeline.Ladder.Rung;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes a method through a needed phase and three uses of an optional one, on a fake clock. */
class LadderTest {
  private static final Budgets BUDGETS =
      new Budgets(Duration.ofSeconds(10), Duration.ofSeconds(4), 100);

  @TempDir Path directory;

  private final FakeClock clock = new FakeClock();
  private Ladder ladder = new Ladder(BUDGETS, false, clock);
  private BiConsumer<Function, Context> needed = (_, _) -> {};
  private Runnable installation = () -> {};

  private static final class FakeClock implements Clock {
    long wall;
    long processor;

    void compute(int seconds) {
      idle(seconds);
      processor += Duration.ofSeconds(seconds).toNanos();
    }

    void idle(int seconds) {
      wall += Duration.ofSeconds(seconds).toNanos();
    }

    @Override
    public long wall() {
      return wall;
    }

    @Override
    public long processor(Thread thread) {
      return processor;
    }
  }

  private static void grow(Function function, int blocks) {
    for (int i = 0; i < blocks; i++) {
      function.newBlock();
    }
  }

  /** Returns the number of blocks that the phases made in the attempt that was kept. */
  private int compile(BiConsumer<Function, Context> optional) {
    Description parser = Description.of("needed", "").providing(Description.PARSED);
    Pipeline pipeline =
        Generation.resolve(
                Fakes.manifest(directory, "version: 1\nphases: [needed, extra, extra, extra]"),
                Fakes.catalog(
                    new Fakes.FakePhase(parser, needed),
                    new Fakes.FakePhase(Description.of("extra", ""), optional)),
                new Fakes.FakeHost(Set.of(Description.PARSED)))
            .pipeline();
    return ladder.descend(
        pipeline,
        Observer.NOBODY,
        (used, budget) -> {
          Function function =
              new Function(
                  Fakes.compilation("p.A::f()V", Compilation.METHOD_ENTRY, new ArrayList<>()));
          Runner runner = new Runner(used, _ -> false, budget, Observer.NOBODY);
          runner.runPhases(function);
          assertEquals(Fakes.CODE, runner.runTarget(function));
          installation.run();
          return function.blockCount() - 1;
        });
  }

  @Test
  void aMethodThatJustFitsIsCompiledInFull() {
    assertEquals(99, compile((function, context) -> grow(function, context.frugal() ? 1 : 33)));
    assertEquals(Rung.FULL, ladder.rung());
  }

  @Test
  void theTimeForAReportIsNotTheCompilations() {
    Function function =
        new Function(Fakes.compilation("p.A::f()V", Compilation.METHOD_ENTRY, new ArrayList<>()));
    Budget budget = new Budget(BUDGETS, false, true, clock);
    budget.begin("step");
    clock.compute(2);
    budget.checkWhole(function);
    budget.excuse(
        () -> {
          clock.compute(7);
          budget.check(function);
        });
    budget.checkWhole(function);
    clock.compute(5);
    assertThrows(OverBudget.class, () -> budget.checkWhole(function));
  }

  @Test
  void theSizesOfStepsAddUp() {
    assertEquals(3, compile((function, context) -> grow(function, context.frugal() ? 1 : 34)));
    assertEquals(Rung.FRUGAL, ladder.rung());
  }

  @Test
  void theLastRungHasOnlyNeededPhasesAndNoBudgetForTheWhole() {
    needed =
        (function, _) -> {
          grow(function, 500);
          clock.compute(8);
        };
    assertEquals(500, compile((function, _) -> grow(function, 1)));
    assertEquals(Rung.MINIMAL, ladder.rung());
  }

  @Test
  void theTimesOfStepsAddUpAndEachRungStartsAfresh() {
    compile((_, context) -> clock.compute(context.frugal() ? 1 : 3));
    assertEquals(Rung.FRUGAL, ladder.rung());
    compile((_, _) -> clock.compute(3));
    assertEquals(Rung.MINIMAL, ladder.rung());
  }

  @Test
  void waitingForAProcessorCostsNothing() {
    compile((_, _) -> clock.idle(1000));
    assertEquals(Rung.FULL, ladder.rung());
  }

  private void spin(Function function, Context context) {
    while (true) {
      clock.compute(1);
      context.remark(null, "once more");
    }
  }

  @Test
  void aShippedStepIsEndedBeforeItFails() {
    assertEquals(0, compile(this::spin));
    assertEquals(Rung.MINIMAL, ladder.rung());
  }

  @Test
  void aGuestThatRunsAwayStillFails() {
    ladder = new Ladder(BUDGETS, true, clock);
    assertEquals(
        "'extra' failed: it overran its time budget of 10.0 s",
        assertThrows(StepFailure.class, () -> compile(this::spin)).getMessage());
    assertEquals(Rung.FULL, ladder.rung());
  }

  @Test
  void aGuestThatEndsIsMeasuredAfterwards() {
    ladder = new Ladder(BUDGETS, true, clock);
    assertEquals(0, compile((function, _) -> grow(function, 10_000)));
    assertEquals(Rung.MINIMAL, ladder.rung());
  }

  @Test
  void ofTheHostsRefusalsOnlyThatOfLargeCodeLeadsDown() {
    List<Rung> tried = new ArrayList<>();
    for (String reason : List.of("outdated", Declined.CODE_TOO_LARGE)) {
      installation =
          () -> {
            tried.add(ladder.rung());
            throw new Declined(reason, false);
          };
      assertEquals(reason, assertThrows(Declined.class, () -> compile((_, _) -> {})).reason());
    }
    assertEquals(List.of(Rung.FULL, Rung.FULL, Rung.FRUGAL, Rung.MINIMAL), tried);
  }
}
