package dev.tenon.phase.canonicalizer;

import java.util.function.LongFunction;
import dev.tenon.testkit.RandomTests;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import dev.tenon.testkit.TestTarget;
/** The functions are read unfolded, so this also holds the folder's rules and ranges to account. */
class RandomFunctionTest {
  @Test
  void expressionsKeepTheirValues() {
    run(RandomTests::expression, 2500);
  }

  @Test
  void programsKeepWhatTheyDo() {
    run(RandomTests::program, 400);
    run(RandomTests::loop, 100);
  }

  @Test
  @Tag("long")
  void manyMoreOfEach() {
    run(RandomTests::expression, 100_000);
    run(RandomTests::program, 10_000);
    run(RandomTests::loop, 3000);
  }

  /** The second run meets the types and refinements that the first one left. */
  private static void run(LongFunction<String> texts, int count) {
    RandomTests.run(texts, count, new TestTarget(), new Canonicalizer(), new Canonicalizer());
  }
}
