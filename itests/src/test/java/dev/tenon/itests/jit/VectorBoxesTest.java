package dev.tenon.itests.jit;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Vectors in frames and loops, in modes that {@link CompiledCodeTest} does not run them in. */
class VectorBoxesTest {
  @Test
  void aBoxThatRemainsIsToldWithItsSourceLine() throws Exception {
    List<String> source =
        Files.readAllLines(Path.of("src/test/programs/cases/VectorLoopScenarios.java"));
    int line = 1 + source.stream().map(String::strip).toList().indexOf("seen += firstLane(sum);");
    String scenario = "VectorLoopScenarios.aRareCallThatTakesTheVector";

    Programs.Result result =
        Launch.of("default", "")
            .drive("remarks", List.of(scenario), Launch.answers(Suite.VECTORS.classes));

    assertEquals(new Programs.Result(0, scenario + ": ok\n", ""), result);
    String remark =
        "Int256Vector at VectorLoopScenarios.java:%d is allocated where it escapes: it is passed to cases.VectorLoopScenarios$Cases::firstLane"
            .formatted(line);
    assertTrue(Files.readString(WORK.resolve("remarks.log")).contains(remark), remark);
  }

  /** Without AVX the vectors are split. Without the VM's support, states have single lanes. */
  @Tag("long")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:UseAVX=0",
        "-XX:UseAVX=1",
        "-XX:UseAVX=0 -XX:UseSSE=2",
        "-XX:+UnlockExperimentalVMOptions -XX:-EnableVectorSupport"
      })
  void onLesserMachines(String options) throws Exception {
    Launch.of("default", options).check(Suite.VECTORS);
  }

  @Tag("long")
  @Test
  void anArenaClosesUnderALoopThatBoxes() throws Exception {
    Launch.of(Variant.WITHOUT_VECTOR_ELIMINATION.manifest(), "").check(Suite.VECTOR_ARENAS);
  }
}
