package dev.tenon.phase.loops;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.phase.alias.Alias;
import dev.tenon.phase.canonicalizer.Canonicalizer;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import dev.tenon.testkit.FileTests;
import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class LoopFragmentsTest {
  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(
        Path.of("src/test/tir"), new LoopFragments(), new Alias(), new Canonicalizer());
  }

  @Test
  void randomLoopsKeepWhatTheyDo() {
    loops(100);
  }

  @Test
  @Tag("long")
  void manyRandomLoopsKeepWhatTheyDo() {
    loops(5000);
  }

  @Test
  void countersNearTheirEndsKeepWhatTheyDo() {
    counted(150);
  }

  @Test
  @Tag("long")
  void manyCountersNearTheirEndsKeepWhatTheyDo() {
    counted(5000);
  }

  /** Strips are so short that the interpreter sees them end. */
  private static void counted(int count) {
    Phase tidy = new Canonicalizer();
    Tuned wide = new Tuned(Map.of("strip", "6", "growth", "5000", "few-trips", "0"));
    Tuned narrow =
        new Tuned(Map.of("strip", "3", "unroll", "2", "hoist", "false", "few-trips", "0"));
    RandomTests.run(RandomLoops::text, count, new TestTarget(), tidy, wide, tidy, narrow, tidy);
    RandomTests.run(RandomLoops::text, count, new TestTarget(), narrow, new LoopFragments());
    Tuned betting = new Tuned(Map.of("strip", "3"));
    RandomTests.run(RandomLoops::text, count, new TestTarget(), tidy, betting, tidy);
    assertTrue(betting.did("by a bet on its trips"));
    for (String outcome :
        List.of(
            "hoisted",
            "rotated",
            "peeled",
            "unswitched",
            "unrolled fully",
            "in strips",
            "4 times",
            "pre loop")) {
      assertTrue(wide.did(outcome), "no remark says " + outcome);
    }
  }

  /** The phase with other options. It remembers its remarks. */
  private static final class Tuned implements Phase {
    private final Phase phase = new LoopFragments();
    private final TestContext tuned;

    Tuned(Map<String, String> options) {
      tuned = new TestContext(new TestTarget(), List.of(new Alias()), options);
    }

    @Override
    public Description description() {
      return phase.description();
    }

    @Override
    public void run(Function function, Context context) {
      phase.run(function, tuned.under(context.stress()));
    }

    boolean did(String outcome) {
      return tuned.remarks().stream()
          .anyMatch(remark -> remark.contains(outcome) && !remark.startsWith("loop not"));
    }
  }

  /** The canonicalizer removes checks, so that it matters what keeps a read in its place. */
  private static void loops(int count) {
    Phase tidy = new Canonicalizer();
    RandomTests.run(RandomTests::loop, count, new TestTarget(), new LoopFragments());
    RandomTests.run(
        RandomTests::loop, count, new TestTarget(), tidy, new LoopFragments(), new Alias(), tidy);
    RandomTests.run(RandomTests::program, count, new TestTarget(), tidy, new LoopFragments());
  }
}
