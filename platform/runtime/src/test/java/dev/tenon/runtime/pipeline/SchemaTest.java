package dev.tenon.runtime.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the schema and the reader to the same verdicts, with a validator that others wrote. */
class SchemaTest {
  private static final String SCHEMA = Schema.write(Toy.CATALOG, List.of("default", "minimal"));

  @TempDir Path directory;

  @Test
  void acceptsAManifestWithEveryKeyAndItsResolvedForm() {
    assertEquals(List.of(), errors(GenerationTest.EVERYTHING));
    assertEquals(List.of(), errors(new Toy(directory).resolve(GenerationTest.EVERYTHING).text()));
  }

  @Test
  void acceptsQuotedNumbersEmptyKeysAndTheNamesOfOtherBundles() {
    assertEquals(
        List.of(),
        errors("version: '1'~disable:~phases:~- fold:~- fold: {depth: '7'}~- acme: {colour: red}"));
  }

  @Test
  void acceptsAndSuggestsNoPipelineForARule() {
    assertEquals(
        List.of(),
        errors("version: 1~extends: default~methods: [{match: 'A::b', pipeline: none}]"));
    assertTrue(SCHEMA.contains("\"const\": \"none\""));
  }

  @Test
  void tellsAnEditorWhatAnOptionIsFor() {
    assertTrue(SCHEMA.matches("(?s).*\"depth\": \\{\\s*\"description\": \"How deep\\.\".*"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "phase: []",
        "phases: [fold: {dept: 1}]",
        "phases: [fold: {depth: 101}]",
        "phases: [fold: {depth: 1.5}]",
        "phases: [fold: {depth: many}]",
        "phases: [repeat: {max: 0, phases: [fold]}]",
        "phases: [repeat: {max: 2, phases: [fold: {eager: 1}]}]",
        "options: {fold: {share: 2}}",
        "options: {peephole: {depth: -1}}",
        "insert: [{phase: fold}]",
        "insert: [{phase: fold, after: read, options: {depth: 101}}]",
        "target: {name: toy, options: {egaer: true}}",
        "target: {passes: [peephole: {dept: 1}]}",
        "bundles: [{path: a.jar, sha256: abc}]",
        "methods: [{match: A, pipeline: minimal}]"
      })
  void rejectsWhatTheReaderRejects(String edits) {
    Toy toy = new Toy(directory);
    assertTrue(toy.refusal(() -> toy.extend(edits)).startsWith("m.yaml:3: "));
    assertFalse(errors("version: 1~extends: default~" + edits).isEmpty());
  }

  private static List<?> errors(String manifest) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(SCHEMA, InputFormat.JSON)
        .validate(manifest.replace('~', '\n'), InputFormat.YAML);
  }
}
