package dev.tenon.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Directives are written on one line, with a slash between them. */
class FileTestTest {
  private static final String FUNCTION =
      """
      func @f(%x: i32) -> i32 {
        %sum = add %x, 10
        %square = mul %sum, %sum
        return %square
      }
      """;

  /** Remarks on what it is given, and removes as many instructions as it is told to. */
  private static final class Probe implements Phase {
    private static final Option<Integer> REMOVE = Option.integer("remove", 0, 0, 2, "How many.");

    @Override
    public Description description() {
      return Description.of("probe", "For tests.").withOptions(REMOVE);
    }

    @Override
    public void run(Function function, Context context) {
      boolean abs = context.target().supports(Op.ABS, Kind.I32, function.compilation().machine());
      context.remark(null, "abs is " + (abs ? "there" : "denied"));
      for (int i = 0; i < context.option(REMOVE); i++) {
        Objects.requireNonNull(function.entry().first()).remove();
      }
    }
  }

  private static String text(String directives) {
    return "; " + directives.replace(" / ", "\n; ") + "\n" + FUNCTION;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check: add %x, 10 / check-next: mul / check: return",
        "check: %?s = add ... 10 / check: %?q = mul %?s, %?s / check-next: return %?q",
        "check: mul %?s,   %?s",
        "check: mul / check-not: add",
        "check-not: return / check: mul",
        "check: remark: abs is there",
        "deny: abs / check: abs is denied",
        "deny: neg, abs.i32 / check: abs is denied",
        "deny: abs.i64 / check: abs is there"
      })
  void passes(String directives) {
    String text = text("run: probe / " + directives);
    assertTrue(FileTest.run(text, new Probe()).contains(FUNCTION));
    assertTrue(FileTest.run("\uFEFF" + text.replace("\n", "\r\n"), new Probe()).contains(FUNCTION));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run: probe / check: sub                        | line 2: `sub` is not at or after line 1
          run: probe / check: sub                        | return %square
          run: probe / check: add %x, 1                  | is not at or after
          run: probe / check: mul / check: add           | line 3: `add` is not
          run: probe / check: add / check-next: return   | is not at line 5
          run: probe / check: %?s = add / check: return %?s | is not at or after
          run: probe / check-not: add / check: mul       | must not be at line 4
          run: probe / check: add / check-not: return    | must not be at line 6
          run: probe                                     | a test needs
          check: add                                     | a test needs
          run: probe / check:                            | nothing follows
          run: probe / check-nxt: add                    | no directive 'check-nxt'
          run: other / check: add                        | no phase 'other'
          run: probe colour=red / check: add             | sets no option of probe
          run: probe remove=3 / check: add               | remove cannot be '3'
          run: probe / deny: absolute / check: add       | no op 'absolute'
          run: probe remove=1 / check: mul               | probe left the IR invalid
          run: probe / no-compare: @f / check: add       | line 2: 'no-compare:' needs a reason
          run: probe / no-compare: @g why / check: add   | names @g, which is not in the file
          """)
  void fails(String directives, String cause) {
    assertFails(text(directives), cause);
  }

  @Test
  void aBadInputIsNotBlamedOnThePhase() {
    String text = text("run: probe / check: add");
    assertFails(text.replace("-> i32", "-> i64"), "the input is invalid");
    assertFails(text.replace("mul", "times"), "line 5:13: there is no op");
  }

  /** Makes the first instruction take its first operand twice, which is valid IR. */
  private static final class Careless implements Phase {
    @Override
    public Description description() {
      return Description.of("careless", "For tests.");
    }

    @Override
    public void run(Function function, Context context) {
      Instruction first = Objects.requireNonNull(function.entry().first());
      first.setOperand(1, first.operand(0));
    }
  }

  @Test
  void aWrongPhaseIsNamedWithTheInputAndBothOutcomes() {
    String text = text("run: probe / run: careless / check: add").replace("i32)", "i32[3, 3])");
    String message =
        assertThrows(AssertionError.class, () -> FileTest.run(text, new Probe(), new Careless()))
            .getMessage();
    String expected =
        """
        careless changed what @f does: on (%x = 3) with seed 0 it ends otherwise
        before:
          returns 169
        after:
          returns 36
        """;
    assertTrue(message != null && message.startsWith(expected), message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"it never ends well", "@f it never ends well", "@\"f\" it never ends well"})
  void aFunctionThatCannotBeComparedNeedsAnExcuse(String excuse) {
    String text = text("run: probe / check: div").replace("mul %sum, %sum", "div %sum, 0");
    assertFails(text, "@f could not be compared on any input");
    assertFails(text, "the divisor is zero");
    assertTrue(FileTest.run("; no-compare: " + excuse + "\n" + text, new Probe()).contains("div"));
  }

  @Test
  void randomFunctionsFindAWrongPhaseAndDoNotPassIdly() {
    String text = text("run: careless");
    AssertionError wrong =
        assertThrows(
            AssertionError.class,
            () -> RandomTests.run(_ -> text, 3, new TestTarget(), new Careless()));
    assertTrue(wrong.toString().contains("seed 0: careless changed what @f does"), wrong::toString);
    String undefined = text.replace("mul %sum, %sum", "div %sum, 0");
    AssertionError idle =
        assertThrows(
            AssertionError.class,
            () -> RandomTests.run(_ -> undefined, 3, new TestTarget(), new Probe()));
    assertEquals("only 0 of 3 functions were compared", idle.getMessage());
  }

  private static void assertFails(String text, String cause) {
    String message =
        assertThrows(AssertionError.class, () -> FileTest.run(text, new Probe())).getMessage();
    assertTrue(message != null && message.contains(cause), message);
  }

  @Test
  void aDirectoryNeedsFilesAndAFailureNamesItsFile(@TempDir Path directory) throws IOException {
    assertThrows(AssertionError.class, () -> FileTests.in(directory, new Probe()));
    Files.writeString(directory.resolve("wrong.tir"), text("run: probe / check: sub"));
    DynamicTest test = FileTests.in(directory, new Probe()).toList().getFirst();
    String message = assertThrows(AssertionError.class, test.getExecutable()).getMessage();
    assertTrue(message != null && message.contains("wrong.tir: line 2"), message);
  }
}
