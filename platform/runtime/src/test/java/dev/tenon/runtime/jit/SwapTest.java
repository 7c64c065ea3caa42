package dev.tenon.runtime.jit;

import static dev.tenon.runtime.jit.Rig.PARSER;
import static dev.tenon.runtime.jit.Rig.await;
import static dev.tenon.runtime.jit.Rig.phase;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.boot.Engine.Outcome;
import dev.tenon.boot.VmControl.Code;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Phase;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.jit.FakeVm.FakeCode;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What follows a swap: retirement, release, and the watchdog's compilations. */
class SwapTest {
  private static final ThreadLocal<Object> LEFT_BEHIND = new ThreadLocal<>();

  @TempDir Path directory;
  private Rig rig;

  @BeforeEach
  void startWithTheDefaults() {
    rig = new Rig(directory, Map.of());
  }

  private static List<FakeCode> fill(Ledger ledger, int epoch, int count) {
    List<FakeCode> added = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      added.add(new FakeCode());
      ledger.add(epoch, added.getLast());
    }
    return added;
  }

  private static long discarded(List<FakeCode> code) {
    return code.stream().filter(each -> each.discarded).count();
  }

  @Test
  void oldCodeGoesInBatchesAndNewCodeStays() {
    Ledger ledger = new Ledger();
    List<FakeCode> old = fill(ledger, 1, 50 * Ledger.BATCHES);
    List<FakeCode> fresh = fill(ledger, 2, 5);
    // It may have frames still.
    old.getFirst().inUse = false;
    for (int batch = 1; batch <= Ledger.BATCHES; batch++) {
      assertEquals(batch < Ledger.BATCHES, ledger.retireBatch(2));
      assertEquals(50L * batch, discarded(old));
    }
    assertEquals(0, discarded(fresh));
  }

  @Test
  void swapsFasterThanRetirementDoNotPutItOff() {
    Ledger ledger = new Ledger();
    List<FakeCode> oldest = fill(ledger, 0, 1000);
    for (int epoch = 1; epoch <= Ledger.BATCHES; epoch++) {
      fill(ledger, epoch, 30);
      ledger.retireBatch(epoch);
    }
    assertEquals(1000, discarded(oldest));
  }

  @Test
  void freedCodeIsForgotten() {
    Ledger ledger = new Ledger();
    List<FakeCode> code = fill(ledger, 1, Ledger.LEAST_SWEEP);
    code.subList(3, code.size()).forEach(each -> each.freed = true);
    assertTrue(ledger.needsSweep());
    ledger.sweep();
    assertEquals(3, ledger.countBefore(2));
    assertFalse(ledger.needsSweep());
  }

  @Test
  void aGenerationIsReleasedAfterItsLastCompilationAndThatCodeIsRetiredToo() throws Exception {
    Semaphore entered = new Semaphore(0);
    Semaphore proceed = new Semaphore(0);
    Phase slow =
        phase(
            "slow",
            (_, _) -> {
              entered.release();
              proceed.acquireUninterruptibly();
            });
    rig.publish(PARSER, slow);
    Thread compiling = Thread.ofPlatform().start(() -> rig.ask("run"));
    entered.acquire();
    rig.publish(PARSER);
    rig.publish(PARSER);
    await(() -> !rig.released.isEmpty());
    assertEquals(List.of(2), rig.released);
    assertEquals("1", rig.status("queueLength"));

    proceed.release();
    compiling.join();
    await(() -> rig.released.equals(List.of(2, 1)) && rig.vm.code.getFirst().discarded);
  }

  @Test
  void nothingHoldsAReleasedGeneration() {
    WeakReference<Object> plugin = publishAGuestThatFails();
    rig.ask("run");
    rig.publish(PARSER);
    await(
        () -> {
          System.gc();
          return plugin.refersTo(null);
        });
    assertTrue(rig.status("failures").contains("guest"));
  }

  private WeakReference<Object> publishAGuestThatFails() {

    RuntimeException fault = new IllegalStateException();
    rig.publish(
        PARSER,
        phase(
            "guest",
            (_, _) -> {
              LEFT_BEHIND.set(fault);
              throw fault;
            }));
    return new WeakReference<>(fault);
  }

  @Test
  void theLastGoodGenerationIsKeptOnlyBehindGuests() {
    rig.publish(PARSER);
    rig.publish(PARSER, phase("guest", (_, _) -> {}));
    assertEquals("1", rig.status("fallback"));
    rig.publish(PARSER);
    assertEquals("null", rig.status("fallback"));
    await(() -> rig.released.equals(List.of(2, 1)));
  }

  @Test
  void aDeclinedMethodGetsItsChanceWithEachLaterGeneration() {
    Phase picky =
        phase(
            "picky",
            (_, _) -> {
              throw new Declined("too odd", false);
            });
    rig.publish(PARSER, picky);
    assertEquals(new Outcome("too odd", false, 0), rig.ask("odd"));
    for (int generation = 1; generation <= 2; generation++) {
      rig.publish(PARSER);
      int expected = generation;
      await(() -> rig.vm.code.size() == expected);
    }
  }

  @Test
  void offRetiresEverythingAndWhatGotHotMeanwhileComesBack() {
    rig.publish(PARSER);
    assertNull(rig.ask("before").refusal());
    rig.compiler.off();
    assertEquals(new Outcome("off", false, 0), rig.ask("meanwhile"));
    assertEquals(new Outcome("off", true, 0), rig.ask("loop"));
    assertEquals("off", rig.status("health"));
    await(() -> rig.status("retiring").equals("0") && rig.released.equals(List.of(1)));
    assertEquals(1, discarded(rig.vm.code));

    rig.publish(PARSER);
    await(() -> rig.vm.code.size() == 2);
  }

  @Test
  void theWatchdogCompilesMatchesWhenTheyAreWarmAndLackCode() {
    String match = "java.lang.String::first()V";
    Watchdog watchdog = new Watchdog(rig.vm, new MethodPatterns("", List.of("*.Str*::first")));
    Tenure tenure = new Tenure(rig.candidate(List.of(PARSER)), false, false, _ -> false, _ -> {});
    Epoch epoch = new Epoch(1, tenure, null);
    List<String> compiled = new ArrayList<>();
    Watchdog.Compiler compiler =
        (request, entry, _) -> {
          compiled.add(entry.method());
          return rig.vm.follow(request);
        };

    rig.vm.cold.add(match);
    watchdog.round(epoch, compiler);
    assertEquals(List.of(), compiled);

    rig.vm.cold.clear();
    watchdog.round(epoch, compiler);
    watchdog.round(epoch, compiler);
    assertEquals(List.of(match), compiled);

    Code deoptimized = rig.vm.code.getFirst();
    deoptimized.discard();
    watchdog.round(epoch, compiler);
    assertEquals(List.of(match, match), compiled);

    rig.vm.unloaded.add(match);
    assertEquals(Chore.UNTIL_WOKEN, watchdog.round(new Epoch(2, null, null), compiler));
    assertEquals(0, watchdog.size());
  }
}
