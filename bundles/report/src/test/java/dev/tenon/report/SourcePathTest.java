package dev.tenon.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcePathTest {
  @TempDir Path directory;

  private Path write(String name) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, name);
  }

  private static String read(SourcePath path, String packageName, String file) {
    byte[] bytes = path.read(packageName, file);
    return bytes == null ? null : new String(bytes, UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "app/target/classes, app/src/main/java/a/b/C.java",
    "app/target/app.jar, app/src/main/java/a/b/C.java",
    "app/build/classes/java/test, app/src/test/java/a/b/C.java",
    "app/out, app/src/a/b/C.java",
    "app/classes, app/a/b/C.java",
    "app, app/a/b/C.java"
  })
  void sourcesAreFoundFromTheClassPath(String classes, String source) throws IOException {
    write(source);
    SourcePath path = new SourcePath(List.of(), List.of(directory.resolve(classes)));
    assertEquals(source, read(path, "a.b", "C.java"));
  }

  @Test
  void aJarOfSourcesIsReadAndADamagedOnePassedOver() throws IOException {
    try (ZipOutputStream jar =
        new ZipOutputStream(Files.newOutputStream(directory.resolve("lib-sources.jar")))) {
      jar.putNextEntry(new ZipEntry("a/C.kt"));
      jar.write("packed".getBytes(UTF_8));
    }
    SourcePath path =
        new SourcePath(List.of(write("damaged.jar")), List.of(directory.resolve("lib.jar")));
    assertEquals("packed", read(path, "a", "C.kt"));
  }

  @Test
  void whatTheUserGivesComesFirstAndMayBeFlat() throws IOException {
    write("given/a/C.java");
    write("given/D.java");
    write("classes/a/C.java");
    SourcePath path =
        new SourcePath(List.of(directory.resolve("given")), List.of(directory.resolve("classes")));
    assertEquals("given/a/C.java", read(path, "a", "C.java"));
    assertEquals("given/D.java", read(path, "a", "D.java"));
  }

  @Test
  void aLaunchedSourceFileIsFoundWithItsNeighbours() throws IOException {
    SourcePath path = new SourcePath(List.of(), List.of());
    write("scripts/a/b/Other.java");
    System.setProperty("jdk.launcher.sourcefile", write("scripts/a/Main.java").toString());
    try {
      assertEquals("scripts/a/Main.java", read(path, "any", "Main.java"));
      assertEquals("scripts/a/b/Other.java", read(path, "a.b", "Other.java"));
    } finally {
      System.clearProperty("jdk.launcher.sourcefile");
    }
  }

  @Test
  void aClassCannotHaveJustAnyFileCopied() throws IOException {
    Path outside = write("Outside.java");
    write("given/passwords.txt");
    SourcePath path = new SourcePath(List.of(directory.resolve("given")), List.of());
    for (String file : List.of("passwords.txt", "../Outside.java", outside.toString(), "\0.java")) {
      assertNull(path.read("", file), file);
    }
    assertNull(path.read(directory.toString(), "Outside.java"));
  }
}
