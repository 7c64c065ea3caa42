package dev.tenon.itests.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.testkit.Tool;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
  @EnumSource
  void everyLayoutGivesTheAnswersOfTheJvm(Platform platform) throws Exception {
    List<Method> kernels = shapes.kernelsOf("Shapes");
    new Driver(shapes, platform, kernels).compare(Calls.of(kernels, CALLS));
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      same    | it compares records with ==
      chain   | a record is a struct only if
      scratch | it passes on a new array of records
      unknown | the class of its elements is not known
      """)
  void whatCannotWorkIsRefused(String method, String reason) throws Exception {
    Tool.Result result = shapes.attempt(Platform.X86_64, method, List.of("Shapes::" + method));
    assertEquals(1, result.status(), result.error());
    assertTrue(
        result.error().matches("(?s).*Shapes\\.java:\\d+.*" + reason + ".*"), result.error());
    assertFalse(Files.exists(shapes.file(method + ".o")));
  }
}
