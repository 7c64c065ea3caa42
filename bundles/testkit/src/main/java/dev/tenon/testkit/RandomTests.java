package dev.tenon.testkit;

import dev.tenon.interpreter.Baseline;
import dev.tenon.interpreter.Meanings;
import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Stress;
import dev.tenon.plugin.Target;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;

/**
 * Holds phases to the interpreter on seeded random functions, which are written unfolded.
 *
 * <pre>RandomTests.run(RandomTests::expression, 1000, new TestTarget(), new MyPhase());</pre>
 */
public final class RandomTests {
  private static final int INPUTS = 48;

  private RandomTests() {}

  /** A few ops on numbers, and loads from addresses made of them. It fits lowered code. */
  public static String expression(long seed) {
    return new RandomExpression(seed).text();
  }

  /** A short loop of a few ops on vectors of any kinds. It fits lowered code. */
  public static String vectors(long seed) {
    return VectorTexts.random(seed);
  }

  /** Any control flow, irreducible too, over integers, objects, arrays and calls. */
  public static String program(long seed) {
    return new RandomProgram(seed).anyFlow();
  }

  /** A counted loop with the same kind of statements. */
  public static String loop(long seed) {
    return new RandomProgram(seed).countedLoop();
  }

  /**
   * Runs the phases in order on the first function of the text for each seed below the count. For
   * every third one, blocks and worklists are shuffled.
   *
   * @throws AssertionError with the seed and the function, if a phase fails, leaves invalid IR or
   *     changes what the function does; or if most functions could not be compared
   */
  public static void run(LongFunction<String> texts, int count, Target target, Phase... phases) {
    int compared = 0;
    for (int seed = 0; seed < count; seed++) {
      String text = texts.apply(seed);
      try {
        Function function = IrParser.parse(text).getFirst();
        Stress stress = seed % 3 == 2 ? new Stress(Set.of(Stress.Kind.ORDER), seed) : Stress.NONE;
        compared += compares(function, target, List.of(phases), stress) ? 1 : 0;
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage() + "\nfrom:\n" + text, e);
      }
    }
    if (2 * compared <= count) {
      throw new AssertionError("only " + compared + " of " + count + " functions were compared");
    }
  }

  private static boolean compares(
      Function function, Target target, List<Phase> phases, Stress stress) {
    function.shuffleWith(stress);
    Subject subject = new Subject(function, phases.getFirst());
    Baseline baseline = Baseline.of(function, Meanings.OPAQUE, INPUTS);
    boolean compared = true;
    for (Phase phase : phases) {
      subject.transform(phase, new TestContext(target, phases, Map.of()).under(stress));
      compared &= subject.compare(baseline, phase).compared() > 0;
    }
    return compared;
  }
}
