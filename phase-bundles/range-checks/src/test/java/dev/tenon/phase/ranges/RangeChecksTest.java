package dev.tenon.phase.ranges;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.interpreter.Interpreter;
import dev.tenon.interpreter.Outcome;
import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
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
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RangeChecksTest {
  /** The phase with some options, which counts the functions that get a certain remark. */
  private static final class Watched implements Phase {
    private final Phase phase = new RangeChecks();
    private final Map<String, String> options;
    private final String remark;
    private int seen;

    Watched(String remark, Map<String, String> options) {
      this.remark = remark;
      this.options = options;
    }

    @Override
    public Description description() {
      return phase.description();
    }

    @Override
    public void run(Function function, Context context) {
      TestContext own =
          new TestContext(context.target(), List.of(), options).under(context.stress());
      phase.run(function, own);
      seen += own.remarks().stream().anyMatch(text -> text.contains(remark)) ? 1 : 0;
    }
  }

  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new RangeChecks(), new Canonicalizer());
  }

  @Test
  void randomFunctionsKeepWhatTheyDo() {
    randomFunctions(100);
  }

  @Test
  @Tag("long")
  void manyRandomFunctionsKeepWhatTheyDo() {
    randomFunctions(10_000);
  }

  private static void randomFunctions(int count) {
    agree(RandomLoop::wild, count, new Watched("moved before", Map.of()));
    agree(RandomLoop::wild, count, new Watched("fast copy", Map.of("predicate", "false")));
    agree(RandomChecks::text, count, new Watched("cannot fail", Map.of()));
    Phase tidy = new Canonicalizer();
    RandomTests.run(RandomTests::loop, count, new TestTarget(), tidy, new RangeChecks(), tidy);
    RandomTests.run(RandomTests::program, count, new TestTarget(), tidy, new RangeChecks());
  }

  /** Once on unfolded text, and once on what the canonicalizer makes of it; then once more. */
  private static void agree(LongFunction<String> texts, int count, Watched phase) {
    Phase tidy = new Canonicalizer();
    RandomTests.run(texts, count, new TestTarget(), phase);
    assertTrue(phase.seen * 5 > count, "only " + phase.seen + " were " + phase.remark);
    RandomTests.run(seed -> texts.apply(~seed), count, new TestTarget(), tidy, phase, tidy, phase);
  }

  /** The interpreter allows any early deoptimization, so this is a test of its own. */
  @Test
  void noPredicateFailsUnlessSomeCheckWould() {
    int returned = 0;
    for (int seed = 0; seed < 100; seed++) {
      String text = RandomLoop.tame(seed);
      Function before = IrParser.parse(text).getFirst();
      Function after = IrParser.parse(text).getFirst();
      new Watched("", Map.of("join", "false")).run(after, new TestContext());
      SplittableRandom random = new SplittableRandom(seed);
      for (int trial = 0; trial < 20; trial++) {
        Integer[] arguments = {
          random.nextInt(-2, 12), random.nextInt(-4, 9), random.nextInt(1, 4), random.nextInt(40)
        };
        Outcome expected = Interpreter.run(before, arguments);
        if (expected.ending() == Outcome.Ending.RETURNS) {
          returned++;
          assertEquals(
              expected.toString(),
              Interpreter.run(after, arguments).toString(),
              () -> List.of(arguments) + "\n" + text + IrPrinter.print(after));
        }
      }
    }
    assertTrue(returned > 200, "only " + returned + " runs returned");
  }
}
