package dev.tenon.interpreter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.Description;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Each file in {@code src/test/tir} holds pairs: a function, and what a phase might make of it. A
 * wrong pair follows a line {@code ; finds: TEXT}, with a part of the report.
 */
class AgreementTest {
  private static final Path FILES = Path.of("src/test/tir");

  private record Pair(Function before, Function after) {
    Verdict verdict() {
      Verifier.verify(before, Set.of(Description.PARSED));
      Verifier.verify(after, Set.of(Description.PARSED));
      return Baseline.of(before, Meanings.OPAQUE, 1000).compare(after);
    }
  }

  private static List<Pair> pairs(String text) {
    List<Function> functions = IrParser.parse(text);
    return IntStream.range(0, functions.size() / 2)
        .mapToObj(i -> new Pair(functions.get(2 * i), functions.get(2 * i + 1)))
        .toList();
  }

  @TestFactory
  Stream<DynamicTest> aRightChangeAgrees() throws IOException {
    return DynamicTest.stream(
        pairs(Files.readString(FILES.resolve("right.tir"))).stream(),
        pair -> pair.before().name(),
        pair -> {
          Verdict verdict = pair.verdict();
          assertNull(verdict.mismatch());
          assertTrue(verdict.compared() > 0, verdict.uncompared());
        });
  }

  @TestFactory
  Stream<DynamicTest> aWrongChangeIsFound() throws IOException {
    String text = Files.readString(FILES.resolve("wrong.tir"));
    List<String> findings =
        text.lines()
            .filter(line -> line.startsWith("; finds: "))
            .map(line -> line.substring("; finds: ".length()))
            .toList();
    List<Pair> pairs = pairs(text);
    assertEquals(findings.size(), pairs.size());
    return DynamicTest.stream(
        IntStream.range(0, pairs.size()).boxed(),
        i -> pairs.get(i).before().name(),
        i -> {
          String mismatch = pairs.get(i).verdict().mismatch();
          assertTrue(mismatch != null && mismatch.contains(findings.get(i)), mismatch);
        });
  }

  @Test
  void deoptimizingAtOnceIsAllowedButShowsNothing() {
    String text =
        """
        func @f(%x: i32) -> i32 {
          !s = before 0 locals(%x)
          poll !s
          return %x
        }
        func @f(%x: i32) -> i32 {
          !s = before 0 locals(%x)
          deoptimize.unreached !s
        }
        """;
    Verdict verdict = pairs(text).getFirst().verdict();
    assertNull(verdict.mismatch());
    assertEquals(0, verdict.compared());
  }
}
