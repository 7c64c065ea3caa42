package dev.tenon.phase.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.phase.canonicalizer.Canonicalizer;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import dev.tenon.testkit.FileTests;
import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ValueObjectsTest {
  private static final String CELL =
      """
      class Cell
      field Cell::n: int
      field Cell::next: ref
      field Cell::kept: ref static
      func @f(%x: i32) -> i32 {
        !s = before 0
        %c = cmp.eq %x, 0
        %o0: ref[nonnull, exact Cell] = new [Cell] !s
      """;

  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new ValueObjects(), new Canonicalizer());
  }

  @Test
  void randomProgramsKeepWhatTheyDo() {
    programs(100);
  }

  @Test
  @Tag("long")
  void manyRandomProgramsKeepWhatTheyDo() {
    programs(3000);
  }

  private static void programs(int count) {
    Phase tidy = new Canonicalizer();
    Phase phase = new ValueObjects();
    RandomTests.run(RandomObjects::text, count, new TestTarget(), phase, tidy, phase);
    RandomTests.run(RandomObjects::text, count, new TestTarget(), tidy, phase);
    RandomTests.run(RandomTests::program, count, new TestTarget(), phase, tidy);
  }

  @Test
  void randomProgramsReachEveryOutcomeAndTheirResultsReadBack() {
    StringBuilder remarks = new StringBuilder();
    for (int seed = 0; seed < 100; seed++) {
      TestContext context = new TestContext();
      String printed = IrPrinter.print(transformed(RandomObjects.text(seed), context));
      assertEquals(printed, IrPrinter.print(IrParser.parse(printed)));
      remarks.append(context.remarks());
    }
    for (String outcome : List.of("never allocated", "where it escapes", Policy.ESCAPES)) {
      assertTrue(remarks.toString().contains(outcome), outcome);
    }
  }

  @Test
  void aDeepNestOfLoopsNeedsNoMoreTrialsThanOneLoop() {
    TestContext context = new TestContext();
    String printed = IrPrinter.print(transformed(nest(200, ""), context));
    assertFalse(printed.contains("new ["), context.remarks().toString());
  }

  /** Each trial learns of the escape for one more loop, until the cautious ones end that. */
  @Test
  void anEscapeFromADeepNestEndsTheTrials() {
    TestContext context = new TestContext();
    String escape = "field_set [Cell::kept] %o200\n";
    transformed(nest(200, escape), context);
    assertTrue(context.remarks().getFirst().contains("kept"), context.remarks().toString());
  }

  /** Each of its states would describe all the cells so far. */
  @Test
  void aLongChainIsLeftAlone() {
    StringBuilder text = new StringBuilder(CELL);
    for (int i = 1; i <= 3000; i++) {
      text.append("!s%d = before %d locals(%%o%d)\n".formatted(i, i, i - 1));
      text.append("%%o%d: ref[nonnull, exact Cell] = new [Cell] !s%d\n".formatted(i, i));
      text.append("field_set [Cell::next] %%o%d, %%o%d\n".formatted(i, i - 1));
    }
    TestContext context = new TestContext();
    transformed(text + "return 0\n}", context);
    assertEquals("allocation kept: the method is too intricate", context.remarks().getFirst());
  }

  /** Loops within each other, the innermost of which replaces the cell that they all carry. */
  private static String nest(int depth, String innermost) {
    StringBuilder text = new StringBuilder(CELL);
    for (int i = 1; i <= depth; i++) {
      text.append("jump h%d(%%o%d)\nh%d(%%o%d: ref[nonnull, Cell]):\n".formatted(i, i - 1, i, i));
      text.append("!s%d = before %d locals(%%o%d)\npoll !s%d\n".formatted(i, i, i, i));
    }
    text.append("!t = before 0\n%new: ref[nonnull, exact Cell] = new [Cell] !t\n");
    text.append("field_set [Cell::n] %new, %x\n").append(innermost);
    for (int i = depth; i >= 1; i--) {
      text.append("branch %%c, h%d(%%new), e%d\ne%d:\n".formatted(i, i, i));
    }
    return text + "%n = field_get [Cell::n] %new\nreturn %n\n}";
  }

  private static Function transformed(String text, TestContext context) {
    Function function = IrParser.parse(text).getFirst();
    new ValueObjects().run(function, context);
    Verifier.verify(function, Set.of(Description.JAVA_LEVEL));
    return function;
  }
}
