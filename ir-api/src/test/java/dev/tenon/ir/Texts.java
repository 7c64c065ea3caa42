package dev.tenon.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.verify.Verifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Lets tests of the IR's classes start from text, and end with it. */
final class Texts {
  private static final Pattern NUMBERED = Pattern.compile("(%|\\bb)[0-9]+");

  private Texts() {}

  static Function parse(String text) {
    return IrParser.parse(text).getFirst();
  }

  /** The first instruction with this op. */
  static Instruction find(Function function, Op op) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == op) {
          return at;
        }
      }
    }
    throw new AssertionError("no " + op + " in " + IrPrinter.print(function));
  }

  /** Verifies the function and compares its body, in which what is new is numbered from one. */
  static void assertBody(String expected, Function function) {
    Verifier.verify(function, Set.of());
    String text = IrPrinter.print(function);
    String body = text.substring(text.indexOf("{\n") + 2, text.lastIndexOf('}'));
    Map<String, Integer> numbers = new HashMap<>();
    String renumbered =
        NUMBERED
            .matcher(body)
            .replaceAll(
                name ->
                    name.group(1) + numbers.computeIfAbsent(name.group(), _ -> numbers.size() + 1));
    assertEquals(expected, renumbered.replace("\n  ", "\n").stripLeading());
  }
}
