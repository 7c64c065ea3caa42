package dev.tenon.itests.kit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.TestBundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every manifest on these pages is accepted as it stands there. One whose first line is a comment
 * is saved under that name.
 */
class ManifestExamplesTest {
  @TempDir Path directory;

  @TestFactory
  Stream<DynamicTest> manifests() throws Exception {
    Path vendor = Files.createDirectory(directory.resolve("vendor"));
    TestBundle.phase("acme", "").build(vendor.resolve("acme-phase-1.2.0.jar"));
    List<Example> manifests = new ArrayList<>(Example.in("pipelines.md"));
    manifests.addAll(Example.in("counters.md"));
    manifests.removeIf(each -> !each.language().equals("yaml"));
    assertFalse(manifests.isEmpty());
    for (Example named : manifests) {
      if (named.firstLine().startsWith("# ")) {
        Files.writeString(
            directory.resolve(named.firstLine().substring("# ".length())), named.text());
      }
    }
    return manifests.stream().map(each -> DynamicTest.dynamicTest(each.where(), () -> check(each)));
  }

  private void check(Example manifest) throws Exception {
    String file = Files.writeString(directory.resolve("mine.yaml"), manifest.text()).toString();
    assertEquals(
        new Result(0, file + ": ok\n", ""),
        Programs.run(Programs.process("page", List.of(Programs.TENON, "pipeline", "check", file))),
        manifest.where());
  }
}
