package dev.tenon.phase.vectorizer;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.phase.canonicalizer.Canonicalizer;
import dev.tenon.phase.loops.LoopFragments;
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

class VectorizerTest {
  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new Vectorizer(), new Canonicalizer());
  }

  @Test
  void randomLoopsKeepWhatTheyDo() {
    loops(60);
  }

  @Test
  @Tag("long")
  void manyRandomLoopsKeepWhatTheyDo() {
    loops(3000);
  }

  @Test
  void randomLoopsOverFlatArraysKeepWhatTheyDo() {
    flatLoops(30);
  }

  @Test
  @Tag("long")
  void manyRandomLoopsOverFlatArraysKeepWhatTheyDo() {
    flatLoops(1000);
  }

  private static void flatLoops(int count) {
    Tuned narrow =
        new Tuned(Map.of("costs", "false", "widest", "128", "unroll", "2", "repeat", "true"));
    RandomTests.run(RandomRecords::text, count, new TestTarget(), new Canonicalizer(), narrow);
    assertTrue(narrow.vectorized() > count / 2, "vectorized: " + narrow.vectorized());
  }

  /** Vectors and strips are so short that the interpreter sees many of them. */
  private static void loops(int count) {
    Tuned narrow =
        new Tuned(
            Map.of("costs", "false", "widest", "128", "unroll", "2", "strip", "2", "align", "1"));
    Tuned wide =
        new Tuned(
            Map.of(
                "costs", "false", "widest", "256", "unroll", "1", "align", "1", "repeat", "true"));
    Tuned joining =
        new Tuned(
            new TestTarget().convertingHalves(),
            Map.of("costs", "false", "widest", "128", "strip", "8", "align", "1"));
    Phase tidy = new Canonicalizer();
    RandomTests.run(RandomKernels::text, count, new TestTarget(), joining);
    RandomTests.run(RandomKernels::text, count, new TestTarget(), narrow);
    RandomTests.run(
        RandomKernels::text, count, new TestTarget(), tidy, wide, new LoopFragments(), tidy);
    assertTrue(narrow.vectorized() > count / 2, "vectorized: " + narrow.vectorized());
    assertTrue(wide.vectorized() > count / 2, "vectorized: " + wide.vectorized());
  }

  /** The phase with other options. It remembers its remarks. */
  private static final class Tuned implements Phase {
    private final Phase phase = new Vectorizer();
    private final TestContext tuned;

    Tuned(Map<String, String> options) {
      this(new TestTarget(), options);
    }

    Tuned(TestTarget target, Map<String, String> options) {
      tuned = new TestContext(target, List.of(), options);
    }

    @Override
    public Description description() {
      return phase.description();
    }

    @Override
    public void run(Function function, Context context) {
      phase.run(function, tuned.under(context.stress()));
    }

    long vectorized() {
      return tuned.remarks().stream()
          .filter(remark -> remark.startsWith("loop vectorized"))
          .count();
    }
  }
}
