package dev.tenon.phase.canonicalizer;

import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestTarget;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The functions are read unfolded, so this also holds the folder's rules and ranges to account. */
class RandomFunctionTest {
  @Test
  void expressionsKeepTheirValues() {
    run(RandomTests::expression, 1000);
  }

  @Test
  void vectorsKeepTheirLanes() {
    run(RandomTests::vectors, 300);
  }

  @Test
  void programsKeepWhatTheyDo() {
    run(RandomTests::program, 250);
    run(RandomTests::loop, 50);
  }

  @Test
  @Tag("long")
  void manyMoreOfEach() {
    run(RandomTests::expression, 100_000);
    run(RandomTests::program, 10_000);
    run(RandomTests::loop, 3000);
    run(RandomTests::vectors, 10_000);
  }

  /** The second run meets the types and refinements that the first one left. */
  private static void run(LongFunction<String> texts, int count) {
    RandomTests.run(texts, count, new TestTarget(), new Canonicalizer(), new Canonicalizer());
  }
}
