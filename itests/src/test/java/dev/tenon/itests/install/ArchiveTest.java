package dev.tenon.itests.install;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.kit.Example;
import dev.tenon.itests.kit.Terminal;
import dev.tenon.itests.kit.Terminal.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that the build leaves beside the distribution, unpacked in a path with spaces. */
class ArchiveTest {
  private static final Path BUILT = Path.of(System.getProperty("tenon.home")).getParent();

  @TempDir Path scratch;

  private Terminal terminal;
  private String version;
  private Path root;

  @BeforeEach
  void unpack() throws Exception {
    terminal = new Terminal(scratch);
    version =
        Files.readString(Path.of("../pom.xml")).replaceFirst("(?s).*?<revision>(.*?)<.*", "$1");
    String name = "tenon-" + version;
    Files.copy(BUILT.resolve(name + ".tar.gz"), scratch.resolve(name + ".tar.gz"));
    String folders =
        terminal.succeed(
            """
            cd "$SCRATCH"; mkdir 'my tools'; tar -xzf tenon-*.tar.gz -C 'my tools'
            ROOT=$(echo "$PWD/my tools"/*); ls -A 'my tools'
            """);
    assertEquals(name + "\n", folders);
    root = scratch.resolve("my tools").resolve(name);
  }

  @AfterEach
  void closeTheTerminal() {
    terminal.close();
  }

  @Test
  void itDoesEverythingWhileReadOnly() throws Exception {
    terminal.succeed("PATH=$ROOT/bin:$PATH EXAMPLES=$ROOT/examples");
    new Tour(terminal, /* withMaven= */ false).take();
  }

  @Test
  void itInstallsAsTheManualSays() throws Exception {
    terminal.succeed("HOME=\"$SCRATCH/my home\"");
    StringBuilder output = new StringBuilder();
    for (Example example : Example.in("install.md")) {
      output.append(terminal.succeed(example.text()));
    }
    assertEquals(
        "tenon %s\nJDK %s (%s) in %s\n"
            .formatted(
                version,
                Runtime.version(),
                System.getProperty("java.vendor"),
                System.getProperty("java.home")),
        output.toString());
    terminal.succeed(". ~/.local/share/bash-completion/completions/tenon; complete -p tenon");
  }

  @Test
  void itHoldsWhatTheManualLists() throws Exception {
    String page = Files.readString(root.resolve("docs/install.md"));
    List<String> paths = groups("`(.*?)`", String.join("", groups("(?m)^\\|(.*?)\\|", page)));
    assertFalse(paths.isEmpty());
    paths.forEach(path -> assertTrue(Files.exists(root.resolve(path)), path));
    assertTrue(Files.exists(root.resolve("pipelines/manifest.schema.json")));
    assertEquals("", terminal.succeed("find \"$ROOT\" ! -perm -o=r -o -perm /go=w"));
  }

  @Test
  void everyJarHasItsSourcesOrItsLicence() throws IOException {
    String licences = Files.readString(root.resolve("licenses/README.md"));
    for (String link : groups("]\\(([^:)]*)\\)", licences)) {
      assertTrue(Files.size(root.resolve("licenses").resolve(link)) > 1000, link);
    }
    Path sourceJar = root.resolve("lib/tenon-sources.jar");
    try (ZipFile sources = new ZipFile(sourceJar.toFile());
        Stream<Path> files = Files.walk(root)) {
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).toList()) {
        List<String> own = ownClasses(jar);
        own.forEach(name -> assertNotNull(sources.getEntry(name.replace(".class", ".java")), name));
        assertTrue(
            !own.isEmpty()
                || jar.equals(sourceJar)
                || licences.contains("`" + jar.getFileName() + "`"),
            "licenses/README.md lacks " + jar.getFileName());
      }
    }
  }

  @Test
  void aPathThatTheJvmWouldSplitIsRefused() throws Exception {
    for (String character : List.of(":", "=")) {
      Outcome outcome =
          terminal.type(
              "mv \"$ROOT\" a%1$sb; ROOT=a%1$sb; $ROOT/bin/tenon --wait java -version"
                  .formatted(character));
      assertEquals(2, outcome.status(), outcome.output());
      assertTrue(outcome.output().contains("a path with '" + character + "'"), outcome.output());
    }
  }

  private static List<String> ownClasses(Path jar) throws IOException {
    try (ZipFile contents = new ZipFile(jar.toFile())) {
      return contents.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.matches("dev/tenon/[^$]*\\.class"))
          .toList();
    }
  }

  private static List<String> groups(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
