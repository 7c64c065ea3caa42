package dev.tenon.itests.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.testkit.Tool;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Records as C's structs, and their arrays in each layout. */
class RecordsTest {
  private static final int CALLS = 30;

  private static Sources shapes;

  @BeforeAll
  static void compile() throws Exception {
    shapes = Sources.of("Shapes");
  }

  @ParameterizedTest
  @EnumSource(names = {"THIS_PROCESSOR", "AARCH64"})
  void everyLayoutGivesTheAnswersOfTheJvm(Platform platform) throws Exception {
    List<Method> kernels = shapes.kernelsOf("Shapes");
    new Driver(shapes, platform, kernels).compare(Calls.of(kernels, CALLS));
  }

  @ParameterizedTest
  @EnumSource(names = {"X86_64", "RV64"})
  @Tag("long")
  void soItDoesOnTheOtherPlatforms(Platform platform) throws Exception {
    everyLayoutGivesTheAnswersOfTheJvm(platform);
  }

  @Test
  void recordsNeedNoEscapeAnalysis() throws Exception {
    Path manifest = shapes.file("in-memory.yaml");
    Files.writeString(manifest, "version: 1\nextends: native\ndisable: [value-objects]\n");
    List<Method> kernels = shapes.kernelsOf("Shapes");
    new Driver(shapes, Platform.X86_64, kernels, "--pipeline", manifest.toString())
        .compare(Calls.of(kernels, CALLS));
  }

  @Test
  void programsInCAndCxxMeetNullsMemoryAndClassWords() throws Exception {
    shapes.compile(
        Platform.X86_64,
        "user",
        List.of(
            "--set",
            "lowering.allocator=from_pool",
            "Shapes::copy",
            "Shapes::tryToClear",
            "Shapes::translate",
            "Shapes::centre"));
    Path program = shapes.file("user");
    for (Tool compiler : List.of(Tool.GCC, Tool.GXX)) {
      compiler.run(
          "-Wall", "-Werror", "-o", program, shapes.copy("records.c"), shapes.file("user.o"));
      new Tool(program.toString()).run();
    }
  }

  @Test
  void whatCannotWorkIsRefused() throws Exception {
    Map<String, String> reasons =
        Map.of(
            "Shapes::same", "it compares records with ==",
            "Shapes::chain", "a record is a struct only if",
            "Shapes::scratch", "it passes on a new array of records",
            "Shapes::unknown", "the class of its elements is not known");
    Tool.Result result = shapes.attempt(Platform.X86_64, "refused", List.copyOf(reasons.keySet()));
    assertEquals(1, result.status(), result.error());
    for (String reason : reasons.values()) {
      assertTrue(
          result.error().matches("(?s).*Shapes\\.java:\\d+: [^\\n]*" + reason + ".*"),
          result.error());
    }
    assertFalse(Files.exists(shapes.file("refused.o")));
  }
}
