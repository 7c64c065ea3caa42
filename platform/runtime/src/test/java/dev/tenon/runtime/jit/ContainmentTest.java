package dev.tenon.runtime.jit;

import static dev.tenon.runtime.jit.Rig.PARSER;
import static dev.tenon.runtime.jit.Rig.phase;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.boot.Engine.Outcome;
import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.runtime.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way in which a step can fail, who is blamed, and what becomes of the method. */
class ContainmentTest {
  private static final Map<String, String> SHORT_BUDGET = Map.of("phase-budget", "0.5");

  @TempDir Path directory;
  private Rig rig;

  @BeforeEach
  void startWithTheDefaults() {
    rig = new Rig(directory, Map.of());
  }

  private static void fail(Object work, Context context) {
    throw new IllegalStateException("no luck");
  }

  private static void breakIr(Function function, Context context) {
    function.entry().terminator().remove();
  }

  private static int recurse(int depth) {
    return depth < 0 ? 0 : recurse(depth + 1) + 1;
  }

  private void assertContained(String step, String cause) {
    assertNull(rig.ask("run").refusal());
    assertEquals(List.of(step), rig.blamed);
    assertEquals(
        "degraded 1 1",
        rig.status("health") + " " + rig.status("failed") + " " + rig.status("contained"));
    assertTrue(
        rig.status("failures").contains("phase=" + step + ", cause=" + cause),
        rig.status("failures"));
    rig.assertLogged("failed p.A::run()V in " + step + ": " + cause);
  }

  private void assertGuestContained(BiConsumer<Function, Context> body, String cause) {
    rig.publish(PARSER, phase("guest", body));
    assertContained("guest", cause);
  }

  @Test
  void aPhaseThatThrows() {
    assertGuestContained(ContainmentTest::fail, "java.lang.IllegalStateException: no luck");
  }

  @Test
  void aPhaseThatOverflowsItsStack() {
    assertGuestContained((_, _) -> recurse(0), "java.lang.StackOverflowError");
  }

  @Test
  void aGuestThatBreaksTheIrIsCaughtAtOnce() {
    assertGuestContained(ContainmentTest::breakIr, "it broke the IR: ");
  }

  @Test
  void aTrustedPhaseThatBreaksTheIrIsFoundWhenALaterOneThrows() {
    rig.publish(
        PARSER,
        phase("breaker", ContainmentTest::breakIr),
        phase("victim", (function, _) -> function.entry().terminator()));
    assertContained("breaker", "it broke the IR: ");
  }

  @Test
  void aGuestIsBlamedForWhatItThrowsInsideAShippedPhase() {
    rig.publish(
        PARSER,
        phase(
            "caller",
            (function, context) ->
                context.services(Phase.class).stream()
                    .filter(service -> service.provider().description().name().equals("guest"))
                    .forEach(service -> service.provider().run(function, service.context()))),
        phase("guest", ContainmentTest::fail));
    assertContained("guest", "it made 'caller' fail: java.lang.IllegalStateException");
  }

  @Test
  void aGuestThatFillsTheHeap() {
    assertGuestContained(
        (_, _) -> {
          throw new OutOfMemoryError("full");
        },
        "java.lang.OutOfMemoryError: full");
  }

  @Test
  void aPhaseThatBuildsWithoutEnd() {
    assertGuestContained(
        (function, _) -> {
          while (true) {
            function.newBlock();
          }
        },
        "it grew the IR beyond");
  }

  @Test
  void aLoopOverTheIrIsEndedOnItsOwnThread() {
    rig = new Rig(directory, SHORT_BUDGET);
    rig.publish(
        PARSER,
        phase(
            "looper",
            (function, _) -> {
              while (true) {
                function.blocks();
              }
            }));
    assertContained("looper", "it overran its time budget of 0.5 s");
    assertEquals("[]", rig.status("quarantines"));
  }

  @Test
  void aLoopThatCallsNothingIsGivenUpAndQuarantinedAtOnce() {
    rig = new Rig(directory, SHORT_BUDGET);
    AtomicBoolean over = new AtomicBoolean();
    try {
      assertGuestContained(
          (_, _) -> {
            while (!over.get()) {
              Thread.onSpinWait();
            }
          },
          "it overran its time budget of 0.5 s and did not stop");
      assertTrue(rig.status("quarantines").startsWith("[{phase=guest, failures=1,"));
      assertNull(rig.ask("next").refusal());
    } finally {
      over.set(true);
    }
  }

  @Test
  void aPhaseThatWaitsForEverIsInterrupted() throws InterruptedException {
    rig = new Rig(directory, SHORT_BUDGET);
    CountDownLatch interrupted = new CountDownLatch(1);
    assertGuestContained(
        (_, _) -> {
          try {
            interrupted.await();
          } catch (InterruptedException expected) {
            interrupted.countDown();
          }
        },
        "it overran its time budget of 0.5 s and did not stop");
    Rig.await(() -> interrupted.getCount() == 0);
  }

  @Test
  void aMethodPastItsBudgetIsNoFailureAndNoReasonForQuarantine() {
    rig = new Rig(directory, Map.of("size-budget", "1"));
    rig.publish(PARSER, phase("guest", (_, _) -> {}));
    for (int i = 0; i <= Health.STRIKES; i++) {
      assertNull(rig.ask("run").refusal());
    }
    rig.assertLogged(
        "over budget p.A::run()V: its IR grew beyond 1 values and blocks in 'parser'; compiling it"
            + " again with the minimal pipeline");
    assertEquals(List.of(), rig.blamed);
    assertEquals("ok 0", rig.status("health") + " " + rig.status("failed"));
  }

  @Test
  void aFailureOnALowerRungIsBlamedThere() {
    rig = new Rig(directory, Map.of("size-budget", "50"));
    rig.publish(
        PARSER,
        phase(
            "guest-grower",
            (function, context) -> {
              if (context.frugal()) {
                breakIr(function, context);
              }
              while (!context.frugal() && function.blockCount() < 100) {
                function.newBlock();
              }
            }));
    assertContained("guest-grower", "it broke the IR");
  }

  @Test
  void aPassThatThrows() {
    Pass pass = new Rig.FakePass(Description.of("guest-pass", ""), ContainmentTest::fail);
    rig.compiler.publish(rig.candidate(List.of(PARSER), pass));
    assertContained("guest-pass", "java.lang.IllegalStateException");
  }

  @Test
  void whatValidationFindsIsBlamedOnThePassBeforeIt() {
    Pass allocation =
        new Rig.FakePass(Description.of("sloppy", ""), (unit, _) -> unit.put(String.class, "bad"));
    Pass clean =
        new Rig.FakePass(Description.of("clean", ""), (unit, _) -> unit.put(String.class, "good"));
    Pass validation =
        new Rig.FakePass(
            Description.of("validation", ""),
            (unit, _) -> assertEquals("good", unit.get(String.class)));
    rig.compiler.publish(rig.candidate(List.of(PARSER), clean, allocation, validation));
    assertContained("sloppy", "it broke the IR: expected: <good>");
  }

  @Test
  void codeThatTheHostRejectsIsBlamedOnTheTarget() {
    rig.publish(PARSER);
    List<MachineCode> rejecting = List.of();
    assertEquals(new Outcome("a needed step failed", false, 0), rig.ask("run", rejecting));
    assertEquals(List.of("toy"), rig.blamed);
  }

  @Test
  void aGuestThatKeepsFailingIsQuarantined() {
    rig.publish(PARSER, phase("guest", ContainmentTest::fail));
    for (int i = 0; i < 2 * Health.STRIKES; i++) {
      assertEquals(i < Health.STRIKES, rig.status("quarantines").equals("[]"));
      assertNull(rig.ask("run" + i).refusal());
    }
    assertEquals(Health.STRIKES, rig.blamed.size());
    rig.assertLogged("quarantined guest in generation 1: java.lang.IllegalStateException");

    rig.publish(PARSER);
    assertEquals("ok []", rig.status("health") + " " + rig.status("quarantines"));
  }

  @Test
  void aShippedPhaseThatSeldomFailsIsKept() {
    rig.publish(
        PARSER, phase("picky", (function, _) -> assertFalse(function.name().contains("odd"))));
    for (int i = 0; i < 100; i++) {
      rig.ask(i % 25 == 24 ? "odd" : "even");
    }
    assertEquals(4, rig.blamed.size());
    assertEquals("[]", rig.status("quarantines"));
  }

  @Test
  void theLastGoodGenerationStandsInForANeededPhase() {
    rig.publish(PARSER);
    rig.ask("first");
    rig.publish(Rig.parser("guest", ContainmentTest::fail));
    assertContained("guest", "java.lang.IllegalStateException");
    rig.assertLogged("compiling it with generation 1");

    rig.publish(Rig.parser("guest-too", ContainmentTest::fail));
    assertEquals("1", rig.status("fallback"));
    for (int i = 0; i < 2 * Health.STRIKES; i++) {
      assertNull(rig.ask("run" + i).refusal());
    }
    assertEquals(1 + Health.STRIKES, rig.blamed.size());
  }

  @Test
  void withNothingToStandInTheMethodIsLeftToTheVm() {
    rig.publish(Rig.parser("guest", ContainmentTest::fail));
    assertEquals(new Outcome("a needed step failed", false, 0), rig.ask("run"));
    rig.assertLogged("leaving it to the JVM's own compiler");
  }

  @Test
  void aGuestIsVerifiedUntilItHasEarnedTrust() {
    AtomicInteger verified = new AtomicInteger();
    rig.publish(
        PARSER, phase("guest", (_, context) -> verified.addAndGet(context.verifying() ? 1 : 0)));
    for (int i = 0; i < Tenure.RUNS_TO_EARN_TRUST + 5; i++) {
      rig.ask("run");
    }
    assertEquals(Tenure.RUNS_TO_EARN_TRUST, verified.get());
  }

  @Test
  void shippedPhasesAreVerifiedOnlyJustAfterASwap() {
    AtomicInteger verified = new AtomicInteger();
    Phase counter =
        phase("counter", (_, context) -> verified.addAndGet(context.verifying() ? 1 : 0));
    for (int expected : new int[] {0, Tenure.FULLY_VERIFIED_RUNS}) {
      rig.publish(PARSER, counter);
      for (int i = 0; i < 2 * Tenure.FULLY_VERIFIED_RUNS; i++) {
        rig.ask("run");
      }
      assertEquals(expected, verified.get());
    }
  }

  @Test
  void aFailedTrialNamesTheStepAndKeepsNothingOfIt() {
    Candidate broken = rig.candidate(List.of(PARSER, phase("guest", ContainmentTest::fail)));
    InputException refusal = assertThrows(InputException.class, () -> rig.compiler.trial(broken));
    assertEquals(
        "trial compilation of p.A::fill()V: 'guest' failed: java.lang.IllegalStateException: no luck",
        refusal.getMessage());
    assertNull(refusal.getCause());
    assertEquals(List.of(), rig.blamed);
    assertEquals("0", rig.status("failed"));
  }

  @Test
  void aTrialAlsoCompilesRecentMethodsAndInstallsNothing() {
    rig.publish(PARSER);
    rig.ask("recent");
    rig.compiler.trial(rig.candidate(List.of(PARSER)));
    assertEquals(1, rig.vm.code.size());

    Phase picky = phase("picky", (function, _) -> assertFalse(function.name().contains("recent")));
    Candidate broken = rig.candidate(List.of(PARSER, picky));
    InputException refusal = assertThrows(InputException.class, () -> rig.compiler.trial(broken));
    assertTrue(String.valueOf(refusal.getMessage()).contains("p.A::recent()V: 'picky'"));
  }

  @Test
  void aGenerationThatDeclinesEverythingFailsItsTrial() {
    Phase lazy =
        phase(
            "guest",
            (_, _) -> {
              throw new Declined("not today", false);
            });
    Candidate useless = rig.candidate(List.of(PARSER, lazy));
    InputException refusal = assertThrows(InputException.class, () -> rig.compiler.trial(useless));
    assertTrue(String.valueOf(refusal.getMessage()).contains("declined: not today"));
  }
}
