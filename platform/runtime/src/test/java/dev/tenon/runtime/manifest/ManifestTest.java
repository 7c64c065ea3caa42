package dev.tenon.runtime.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.runtime.Fakes;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  private static final String TEXT =
      """
      version: 1   # café
      phases:
        - read
        - fold: {depth: 12}
        - fold:
            id: late
            depth: "3"
      """;

  @TempDir Path directory;

  @Test
  void readsPhasesWithTheirIdsOptionsAndLines() {
    Manifest manifest = Fakes.manifest(directory, TEXT);
    String file = directory.resolve("m.yaml") + ":";
    assertEquals(
        List.of(
            new Manifest.Use(file + 3, "read", "read", Map.of()),
            new Manifest.Use(
                file + 4, "fold", "fold", Map.of("depth", new Manifest.Setting(file + 4, "12"))),
            new Manifest.Use(
                file + 5, "fold", "late", Map.of("depth", new Manifest.Setting(file + 7, "3")))),
        manifest.phases());
    assertNull(manifest.target());
  }

  @Test
  void readsBothFormsOfTarget() {
    assertEquals("toy", Fakes.manifest(directory, TEXT + "target: toy").target().name());
    Manifest.Use target =
        Fakes.manifest(directory, TEXT + "target: {name: toy, options: {wide: true}}").target();
    assertEquals("toy", target.name());
    assertEquals("true", target.options().get("wide").text());
  }

  @Test
  void theWayItWasSavedDoesNotMatter() throws IOException {
    Manifest clean = Fakes.manifest(directory, TEXT);
    String saved = "\uFEFF" + TEXT.replace("\n", "\r\n");
    assertEquals(clean, read(saved.getBytes(UTF_8)));
    assertEquals(clean, read(saved.getBytes(UTF_16LE)));
    assertEquals(
        "m.yaml: this is not Unicode text; save it as UTF-8",
        refusal(() -> read(TEXT.getBytes(ISO_8859_1))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                                  | m.yaml: the file is empty
          [a]                                 | m.yaml:1: a manifest must have the form 'key: value'
          phases: []                          | m.yaml:1: 'version: 1' is missing
          version: 1                          | m.yaml:1: 'phases' is missing
          version: 2~novelty: x               | m.yaml:1: version '2' is unknown; this Tenon reads 1
          version: 1~phase: []                | m.yaml:2: unknown key 'phase'; did you mean 'phases'?
          version: 1~phases: []~phases: []    | m.yaml:3: duplicate key 'phases'
          version: 1~phases:~- a: {n: }       | m.yaml:3: 'n' is empty
          version: 1~phases: a                | m.yaml:2: 'phases' must be a list
          version: 1~phases:~- a: {n: [1]}    | m.yaml:3: 'n' must be a single value
          version: 1~phases:~- a:~  n: 1      | m.yaml:3: expected one phase, with its options indented below its name
          version: 1~phases:~- a: {id: x}~- b: {id: x} | m.yaml:4: duplicate id 'x'
          version: 1~phases: [a~target: b     | m.yaml:3: while parsing a flow sequence, expected ',' or ']', but got :
          """)
  void refusesWithLineAndCause(String text, String message) {
    assertEquals(message, refusal(() -> Fakes.manifest(directory, text.replace('~', '\n'))));
  }

  @Test
  void refusesInputPastItsLimits() {
    assertEquals(
        "m.yaml: the file is larger than 1 MB",
        refusal(() -> Fakes.manifest(directory, TEXT + "\n".repeat(1 << 20))));
    assertEquals(
        "m.yaml:1: nested more than 32 deep",
        refusal(() -> Fakes.manifest(directory, "[".repeat(100_000))));
  }

  @Test
  void namesAMissingFile() {
    assertEquals(
        "none.yaml: no such file or directory",
        refusal(() -> ManifestReader.read(directory.resolve("none.yaml"))));
  }

  @Test
  void anOverrideByNameReachesEveryUseAndByIdOne() {
    Manifest manifest = Fakes.manifest(directory, TEXT);
    assertEquals(List.of("0.5=x", "0.5=x"), depths(manifest.override("fold.depth=0.5=x")));
    assertEquals(List.of("12", "9"), depths(manifest.override("late.depth=9")));
    assertEquals(
        "--set fould.depth=1: in this pipeline, unknown phase 'fould'; did you mean 'fold'?",
        refusal(() -> manifest.override("fould.depth=1")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fold", "fold.depth", "fold=1.5", ".depth=1", "fold.=1"})
  void refusesAMalformedOverride(String assignment) {
    Manifest manifest = Fakes.manifest(directory, TEXT);
    assertEquals(
        "--set " + assignment + ": expected PHASE.OPTION=VALUE",
        refusal(() -> manifest.override(assignment)));
  }

  private static List<String> depths(Manifest manifest) {
    return manifest.phases().stream()
        .skip(1)
        .map(use -> use.options().get("depth").text())
        .toList();
  }

  private Manifest read(byte[] bytes) throws IOException {
    return ManifestReader.read(Files.write(directory.resolve("m.yaml"), bytes));
  }

  private String refusal(Executable action) {
    return assertThrows(InputException.class, action).getMessage().replace(directory + "/", "");
  }
}
