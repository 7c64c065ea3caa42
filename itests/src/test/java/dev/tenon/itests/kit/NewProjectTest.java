package dev.tenon.itests.kit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.kit.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code tenon new} refuses, and what its projects do when the distribution changes. */
class NewProjectTest {
  @TempDir Path scratch;

  private Terminal terminal;

  @BeforeEach
  void openATerminal() throws Exception {
    terminal = new Terminal(scratch);
    terminal.succeed("PATH=\"$PWD:$PATH\"; mkdir \"$SCRATCH/work\"; cd \"$SCRATCH/work\"");
  }

  @AfterEach
  void closeIt() {
    terminal.close();
  }

  @ParameterizedTest
  @CsvSource({"phase, lowering", "phase, cleanup", "phase, allocation", "target, x86-64"})
  void aNameThatTenonUsesIsRefused(String kind, String name) throws Exception {
    Outcome outcome = terminal.type("tenon new " + kind + " " + name);
    assertEquals(
        new Outcome(2, "tenon: '" + name + "': Tenon already uses this name; choose another\n"),
        outcome);
    assertEquals("", terminal.succeed("ls -A"));
  }

  @Test
  void aProjectIsNotWrittenOverOtherFiles() throws Exception {
    terminal.succeed("mkdir mine; echo precious >mine/pom.xml");
    assertEquals(
        new Outcome(2, "tenon: mine: the directory exists and is not empty\n"),
        terminal.type("tenon new phase mine"));
    assertEquals("pom.xml\nprecious\n", terminal.succeed("ls -A mine; cat mine/pom.xml"));
  }

  @Test
  void aBuildFollowsTheDistributionAndItsApiVersion() throws Exception {
    terminal.succeed("tenon new phase fold-2x; cd fold-2x; mvn -q package");
    String launch = "tenon --pipeline pipeline.yaml java -version";
    terminal.succeed(launch);
    String imports = importsOf(terminal.directory().resolve("target/fold-2x.jar"));
    assertTrue(imports.matches(".*dev\\.tenon\\.plugin;version=\"\\[1\\.\\d+,2\\)\".*"), imports);

    Path api = terminal.home().resolve("lib/platform/ir-api.jar");
    Path original = Files.copy(api, scratch.resolve("original.jar"));
    exportALaterMinorVersion(api);
    terminal.succeed("mvn -q package -DskipTests");
    Files.write(api, Files.readAllBytes(original));

    Outcome refusal = terminal.type(launch);
    assertEquals(2, refusal.status(), refusal.output());
    assertTrue(refusal.output().contains("fold-2x.jar"), refusal.output());
    assertTrue(refusal.output().contains("1.999"), refusal.output());
    assertFalse(refusal.output().contains("osgi.wiring"), refusal.output());
  }

  @Test
  void anInternalPackageIsRefusedUntilTheProjectAsksForIt() throws Exception {
    terminal.succeed(
        """
        tenon new phase prying; cd prying
        echo 'package org.example.prying; class Spy { dev.tenon.ir.fold.Folding folding; }' \\
          >src/main/java/org/example/prying/Spy.java
        mvn -q package -Dmaven.test.skip""");
    String check = "tenon pipeline check pipeline.yaml";
    Outcome refusal = terminal.type(check);
    assertEquals(2, refusal.status(), refusal.output());
    assertTrue(refusal.output().contains("dev.tenon.ir.fold, which is internal"), refusal.output());
    terminal.succeed("sed -i /^Import-Package/d bnd.bnd; mvn -q package -Dmaven.test.skip");
    terminal.succeed(check);
  }

  private static String importsOf(Path bundle) throws IOException {
    try (JarFile jar = new JarFile(bundle.toFile())) {
      return jar.getManifest().getMainAttributes().getValue("Import-Package");
    }
  }

  /** Keeps the jar's date, so that no build tool can go by that. */
  private static void exportALaterMinorVersion(Path jar) throws IOException {
    FileTime date = Files.getLastModifiedTime(jar);
    try (FileSystem contents = FileSystems.newFileSystem(jar)) {
      Path file = contents.getPath("META-INF/MANIFEST.MF");
      Manifest manifest;
      try (var input = Files.newInputStream(file)) {
        manifest = new Manifest(input);
      }
      String exports = manifest.getMainAttributes().getValue("Export-Package");
      manifest
          .getMainAttributes()
          .putValue("Export-Package", exports.replaceAll("version=\"1\\.\\d+", "version=\"1.999"));
      try (var output = Files.newOutputStream(file)) {
        manifest.write(output);
      }
    }
    Files.setLastModifiedTime(jar, date);
  }
}
