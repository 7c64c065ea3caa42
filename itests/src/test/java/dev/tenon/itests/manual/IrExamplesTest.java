package dev.tenon.itests.manual;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.kit.Example;
import dev.tenon.plugin.Description;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The IR that the manual shows is valid. */
class IrExamplesTest {
  private static List<Example> all(String language) throws IOException {
    List<Example> examples = new ArrayList<>();
    for (String page : Pages.names()) {
      examples.addAll(Example.in(page));
    }
    examples.removeIf(example -> !example.language().equals(language));
    assertFalse(examples.isEmpty());
    return examples;
  }

  @Test
  void textIr() throws IOException {
    for (Example example : all("tir")) {
      for (Function function :
          assertDoesNotThrow(() -> IrParser.parse(example.text()), example.where())) {
        assertDoesNotThrow(
            () -> Verifier.verify(function, Set.of(Description.PARSED)), example.where());
      }
    }
  }

  @Test
  void machineIrForGpus(@TempDir Path directory) throws Exception {
    for (Example example : all("gcn")) {
      String file = Files.writeString(directory.resolve("kernel.txt"), example.text()).toString();
      Programs.Result result =
          Programs.run(
              Programs.process("page-gcn", List.of(Programs.TENON, "gcn", "validate", file)));
      assertEquals(0, result.status(), example.where() + ": " + result);
    }
  }
}
