package dev.tenon.itests.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.fuzz.ProgramGenerator.Order;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Programs can be made again from their choices, and so made smaller. */
class ShrinkerTest {
  private static final ProgramGenerator BYTECODE = Generators.named("bytecode");

  @Test
  void replayedChoicesGiveTheSameProgram() {
    for (long seed = 0; seed < 10; seed++) {
      Choices choices = Choices.seeded(seed);
      String text = generate(choices).text();
      assertEquals(text, generate(Choices.replaying(choices.sequence())).text());
    }
  }

  @Test
  void whatDoesNotMatterIsCutAway() throws Exception {
    Shrinker.Oracle oracle =
        program -> program.text().contains("monitorenter") && program.text().contains("jsr");
    Choices choices;
    Program original;
    long seed = 0;
    do {
      choices = Choices.seeded(seed++);
      original = generate(choices);
    } while (!oracle.fails(original) || original.text().lines().count() < 300);

    Program small = new Shrinker(BYTECODE, original, choices, oracle).shrink(1000);
    assertTrue(oracle.fails(small), small.text());
    assertTrue(small.text().lines().count() < 50, small.text());
  }

  private static Program generate(Choices choices) {
    return BYTECODE.generate(List.of(new Order("generated.P", choices))).getFirst();
  }
}
