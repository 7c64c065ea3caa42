package dev.tenon.itests.kit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.TestBundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every manifest in {@code docs/pipelines.md} is accepted as it stands there. */
class PipelinesPageTest {
  @TempDir Path directory;

  @TestFactory
  Stream<DynamicTest> manifests() throws Exception {
    Path vendor = Files.createDirectory(directory.resolve("vendor"));
    TestBundle.phase("acme", "").build(vendor.resolve("acme-phase-1.2.0.jar"));
    List<Example> manifests =
        Example.in("pipelines.md").stream().filter(each -> each.language().equals("yaml")).toList();
    assertFalse(manifests.isEmpty());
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
