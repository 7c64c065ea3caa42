package dev.tenon.itests.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** The harness notices what it is there to notice. */
class HarnessTest {
  private static final List<String> CASES =
      List.of("CallCases.capturingLambda", "Operators.iadd", "Operators.ineg", "Operators.isub");

  @Test
  void aWrongAnswerAndAMissingProofAreFailures() throws Exception {
    Properties answers = new Properties();
    try (BufferedReader reader = Files.newBufferedReader(Launch.answers(CASES))) {
      answers.load(reader);
    }
    answers.put("Operators.ineg", answers.getProperty("Operators.ineg").replace("-127", "127"));
    Path forged = Programs.WORK.resolve("forged.answers");
    try (Writer writer = Files.newBufferedWriter(forged)) {
      answers.store(writer, null);
    }

    List<String> verdicts =
        Launch.of("default", "")
            .drive(
                "harness", CASES, forged, "--skip", "cases.*::isub", "--set", "inliner.max-depth=0")
            .output()
            .lines()
            .toList();
    assertTrue(
        verdicts.get(0).contains("lacks the remark 'lambda$adder: inlined'"), verdicts.get(0));
    assertEquals(
        List.of(
            "Operators.iadd: ok",
            "Operators.ineg: [Ljava.lang.Object;{127} gave -127, but the interpreter 127",
            "Operators.isub: never got Tenon's code"),
        verdicts.subList(1, verdicts.size()));
  }
}
