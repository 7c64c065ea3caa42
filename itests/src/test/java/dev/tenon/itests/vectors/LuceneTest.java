package dev.tenon.itests.vectors;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Lucene picks its Vector API kernels on Tenon, where they box nothing and give C2's answers. */
class LuceneTest {
  /** The kernels add up to 16 lanes in any order, and each addition rounds. */
  private static final double FLOAT_ERROR = 16 * Math.ulp(1f);

  @Test
  void theKernelsGiveTheAnswersOfC2() throws Exception {
    Lucene lucene = new Lucene();
    List<String> tenon = new ArrayList<>(List.of(Programs.TENON, "--strict", "--verify", "--wait"));
    tenon.addAll(List.of("--no-control", "--time-budget", "600", "--phase-budget", "600"));
    tenon.addAll(List.of("--stats", WORK.resolve("lucene-tenon.json").toString()));
    tenon.addAll(
        List.of("--skip", "java.*::*", "--skip", "jdk.*::*", "--skip", "dev.*::*", "java"));
    Map<String, double[]> actual = lucene.run("lucene-tenon", hastened(tenon), "answers");
    Programs.statistics("lucene-tenon");
    lucene
        .run("lucene-c2", hastened(List.of(Programs.JAVA)), "answers")
        .forEach(
            (kernel, expected) -> {
              for (int index = 0; index < expected.length; index++) {
                double error = kernel.startsWith("BYTE") ? 0 : FLOAT_ERROR * expected[index];
                assertEquals(expected[index], actual.get(kernel)[index], error, kernel);
              }
            });
  }

  private static List<String> hastened(List<String> launch) {
    List<String> command = new ArrayList<>(launch);
    command.addAll(Programs.DETERMINISM);
    command.add("-XX:CompileCommand=quiet");
    command.add("-XX:CompileCommand=CompileThresholdScaling,org.apache.lucene.*::*,0.2");
    return command;
  }
}
