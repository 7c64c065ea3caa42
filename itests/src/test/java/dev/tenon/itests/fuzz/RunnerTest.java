package dev.tenon.itests.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.fuzz.Campaign.Batch;
import dev.tenon.itests.fuzz.Campaign.Failure;
import dev.tenon.itests.fuzz.ProgramGenerator.Order;
import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.live.TestBundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The fuzzer notices what it is there to notice. */
class RunnerTest {
  private static final ProgramGenerator BYTECODE = Generators.named("bytecode");

  @Test
  void anExitAndAMissingProofAreFailures() throws Exception {
    String halts =
        "if (function.compilation().method().toString().contains(\"Halts\"))"
            + " Runtime.getRuntime().halt(7);";
    Mode mode = withPhase("halting", halts, "--skip", "generated.Skipped::*");
    try (Runner runner = new Runner("fuzz-noticing", mode)) {
      assertEquals("no proof", runner.judge(program("Skipped")).kind());
      assertTrue(runner.judge(program("Sound")).entered() > 0);
      assertEquals("exit with status 7", runner.judge(program("Halts")).kind());
    }
  }

  @Test
  @Tag("long")
  void aWrongPhaseIsCaughtAndItsProgramShrunk() throws Exception {
    String swapsSubtractions =
        """
        for (Block block : function.blocks()) {
          for (Instruction each = block.first(); each != null; each = each.next()) {
            if (each.op() == Op.SUB && each.kind() == Kind.I32) {
              Value left = each.operand(0);
              each.setOperand(0, each.operand(1));
              each.setOperand(1, left);
            }
          }
        }
        """;
    Mode mode = withPhase("swapping", swapsSubtractions);
    List<Failure> failures =
        new Campaign("fuzz-planted", List.of(BYTECODE), 1).run(List.of(new Batch(mode, 0, 40)));

    assertFalse(failures.isEmpty());
    Failure shrunk = failures.getFirst();
    assertEquals("wrong answer", shrunk.verdict().kind());
    assertTrue(shrunk.program().text().contains("isub"), shrunk.toString());
    assertTrue(shrunk.program().text().lines().count() < 80, shrunk.toString());
    assertTrue(shrunk.toString().contains("-Dfuzz.seed=" + shrunk.seed()), shrunk.toString());
  }

  private static Program program(String name) {
    return BYTECODE
        .generate(List.of(new Order("generated." + name, Choices.replaying(List.of()))))
        .getFirst();
  }

  /** The first mode, but with a phase that follows the parser. */
  private static Mode withPhase(String name, String body, String... options) throws Exception {
    Path folder = Files.createTempDirectory(Programs.WORK, "fuzz-");
    TestBundle.phase(name, body).build(folder.resolve("phase.jar"));
    Path manifest =
        Files.writeString(
            folder.resolve("pipeline.yaml"),
            """
            version: 1
            extends: default
            bundles: [{path: phase.jar}]
            insert: [{phase: %s, after: parser}]
            """
                .formatted(name));
    return new Mode(
        0,
        Stream.concat(Stream.of("--pipeline", manifest.toString()), Stream.of(options)).toList());
  }
}
