package dev.tenon.itests.jit;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The plain loops of the suite do get vectors, and are right with other vectors too. */
class VectorizerTest {
  /** The cost model is off, so that neither the processor nor a thin profile has a say. */
  @Test
  void everyCaseIsVectorizedWithoutAvx() throws Exception {
    List<String> cases = Suite.PLAIN_LOOPS.classes;
    Result result =
        Launch.of("default", "-XX:UseAVX=0")
            .drive(
                "vectorized",
                cases,
                Launch.answers(cases),
                "--set",
                "vectorizer.costs=false",
                "--set",
                "vectorizer.strip=2",
                "--set",
                "vectorizer.align=1");
    assertEquals(new Result(0, result.output(), ""), result);
    List<String> remarks = Files.readAllLines(WORK.resolve("vectorized.log"));
    for (String verdict : result.output().lines().toList()) {
      assertTrue(verdict.endsWith(": ok"), verdict);
      String method =
          "::" + verdict.substring(verdict.lastIndexOf('.') + 1, verdict.indexOf(':')) + "(";
      assertTrue(
          remarks.stream()
              .anyMatch(line -> line.contains(method) && line.contains("loop vectorized")),
          verdict);
    }
  }

  @Tag("long")
  @Test
  void theAnswersAreRightWithSse2Alone() throws Exception {
    Launch.of("default", "-XX:UseAVX=0 -XX:UseSSE=2")
        .check(List.of(Suite.PLAIN_LOOPS, Suite.VECTORS), "--set", "vectorizer.costs=false");
  }

  @Tag("long")
  @Test
  void pollsBetweenShortStripsKeepTheVectors() throws Exception {
    Launch.of("default", "")
        .check(
            List.of(Suite.PLAIN_LOOPS),
            "--set",
            "vectorizer.costs=false",
            "--set",
            "vectorizer.strip=1",
            "--stress",
            "safepoints,registers");
  }
}
