package dev.tenon.itests.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.text.SyntaxException;
import dev.tenon.ir.verify.InvalidIrException;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.Description;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The {@code .tir} parser, and the verifier behind it, on damaged copies of the file tests. */
class TextIrInputTest {
  private static final int TRIALS = 3000;

  @Test
  void anyBytesGiveFunctionsOrALocatedError() throws Exception {
    Trials.run(new Damage(samples()), TRIALS, TextIrInputTest::accepts);
  }

  @Tag("long")
  @Test
  void manyMore() throws Exception {
    Trials.run(new Damage(samples()), TRIALS * Trials.LONG, TextIrInputTest::accepts);
  }

  private static boolean accepts(byte[] input) {
    String text = new String(input, UTF_8);
    List<Function> functions;
    try {
      functions = IrParser.parse(text);
    } catch (SyntaxException refusal) {
      assertTrue(
          refusal.line() >= 1
              && refusal.line() <= text.lines().count() + 1
              && refusal.column() >= 1,
          refusal.getMessage());
      assertFalse(refusal.reason().isBlank());
      return false;
    }
    for (Function function : functions) {
      try {
        Verifier.verify(function, Set.of(Description.PARSED));
      } catch (InvalidIrException refusal) {
        assertTrue(refusal.getMessage().contains(function.name()), refusal.getMessage());
        return false;
      }
    }
    String printed = IrPrinter.print(functions);
    assertEquals(printed, IrPrinter.print(IrParser.parse(printed)));
    return true;
  }

  /** Comments would take most of the damage. */
  private static List<byte[]> samples() throws IOException {
    List<byte[]> samples = new ArrayList<>();
    for (String module : List.of("../ir-api", "../phase-bundles")) {
      try (Stream<Path> files = Files.walk(Path.of(module))) {
        for (Path file : files.sorted().toList()) {
          if (file.toString().matches(".*/src/test/.*\\.tir")) {
            samples.add(Files.readString(file).replaceAll("(?m)^ *;.*\n", "").getBytes(UTF_8));
          }
        }
      }
    }
    return samples;
  }
}
