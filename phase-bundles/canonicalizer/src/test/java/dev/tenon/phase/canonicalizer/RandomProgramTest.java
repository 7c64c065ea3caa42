package dev.tenon.phase.canonicalizer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Stress;
import dev.tenon.testkit.TestContext;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RandomProgramTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 500);

  @Test
  void keepsWhatProgramsDoAndClaimsOnlyTrueTypes() {
    for (int seed = 0; seed < PROGRAMS; seed++) {
      String text = new RandomProgram(seed, 2 + seed % 11).text();
      Function changed = IrParser.parse(text).getFirst();
      try {
        Stress stress = seed % 3 == 0 ? new Stress(Set.of(Stress.Kind.ORDER), seed) : Stress.NONE;
        compare(IrParser.parse(text).getFirst(), changed, stress);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + "\n" + text + IrPrinter.print(changed), e);
      }
    }
  }

  private static void compare(Function original, Function changed, Stress stress) {
    changed.shuffleWith(stress);
    for (int run = 0; run < 2; run++) {
      new Canonicalizer().run(changed, new TestContext().under(stress));
      Verifier.verify(changed, Set.of(Description.PARSED));
    }
    for (int first : RandomProgram.NUMBERS) {
      for (int second : RandomProgram.NUMBERS) {
        assertEquals(Runner.run(original, 0, first, second), Runner.run(changed, 0, first, second));
      }
    }
  }
}
