package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.testkit.Tool.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A method that cannot be a kernel is refused with its line and the reason. */
@ResourceLock(Tools.SHARED)
class RefusalsTest {
  private static final Path SOURCE = Path.of("src/test/kernels/Refused.java");
  private static final String MARK = "// refused: ";

  @Test
  void eachIsNamedAndNothingIsWritten() throws IOException {
    Classes classes = Classes.compile("refused", List.of(SOURCE));
    String error = refuse(classes, "Refused::*") + refuse(classes, "Refused$Late::*");
    List<String> refusals = List.of(error.split("(?m)^tenon: ", -1));
    List<String> lines = Files.readAllLines(SOURCE);
    List<Executable> checks = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).split(MARK, -1);
      String place = "Refused.java:" + (i + 1);
      if (parts.length == 2) {
        boolean found =
            refusals.stream()
                .anyMatch(refusal -> refusal.startsWith(place + ":") && refusal.contains(parts[1]));
        checks.add(() -> assertTrue(found, place + " should be refused for " + parts[1]));
      }
    }
    assertEquals(classes.kernels().size() + 1, checks.size());
    assertAll(error, checks);
  }

  @Test
  void anotherChipIsNotTakenForAMisspeltOne() {
    Result result =
        Tools.tenon(
            "compile",
            "--target=gcn",
            "--cpu=gfx908",
            "-cp",
            Samples.CLASSES.classPath(),
            "-o",
            Tools.WORK.resolve("none.out"),
            "Streams::saxpy");
    assertEquals(2, result.status());
    assertTrue(result.error().contains("choose from gfx803, gfx900, "), result.error());
  }

  private static String refuse(Classes classes, String pattern) throws IOException {
    Path object = Tools.WORK.resolve("refused/refused.out");
    Files.deleteIfExists(object);
    Result result =
        Tools.tenon("compile", "--target=gcn", "-cp", classes.classPath(), "-o", object, pattern);
    assertEquals(1, result.status(), result.error());
    assertFalse(Files.exists(object));
    return result.error();
  }
}
