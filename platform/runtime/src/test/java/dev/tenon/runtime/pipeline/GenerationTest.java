package dev.tenon.runtime.pipeline;

import static dev.tenon.runtime.pipeline.Toy.DEPTH;
import static dev.tenon.runtime.pipeline.Toy.EAGER;
import static dev.tenon.runtime.pipeline.Toy.LABEL;
import static dev.tenon.runtime.pipeline.Toy.SHARE;
import static dev.tenon.runtime.pipeline.Toy.ids;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.plugin.Declined;
import dev.tenon.runtime.Fakes;
import dev.tenon.runtime.manifest.Manifest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a valid manifest means. */
class GenerationTest {
  static final String EVERYTHING =
      """
      version: 1
      extends: default
      bundles:
        - {path: vendor/a.jar, sha256: %s}
        - b.jar
      disable: [inline]
      insert:
        - {phase: peephole, after: select, id: peep, options: {depth: 2}}
      options:
        late: {depth: 20, share: 1e-9, eager: true, label: ""}
      target: {cpu: old, options: {eager: true}}
      methods:
        - {match: "*::slow", pipeline: minimal}
        - {match: "p.A::*(I)V", pipeline: minimal}
        - match: p.*::*
          pipeline:
            phases:
              - read
              - repeat: {max: 3, phases: [inline, fold: {label: "a: #b"}]}
              - lower
            target: {name: variant, passes: [select, greedy, encode]}
      """
          .formatted("aB".repeat(32));

  @TempDir Path directory;
  private Toy toy;

  @BeforeEach
  void shipManifests() {
    toy = new Toy(directory);
  }

  @Test
  void eachUseHasItsOwnOptions() {
    Pipeline pipeline =
        toy.resolve(
                "version: 1~phases:~- read~- fold:~"
                    + "- fold: {depth: '100', share: 1e-2, eager: True, label: 7}~- lower")
            .pipeline();
    Options defaults = pipeline.phases().get(1).options();
    assertEquals(4, defaults.get(DEPTH));
    assertEquals(0.5, defaults.get(SHARE));
    assertEquals(false, defaults.get(EAGER));
    assertEquals("none", defaults.get(LABEL));
    Options given = pipeline.phases().get(2).options();
    assertEquals(100, given.get(DEPTH));
    assertEquals(0.01, given.get(SHARE));
    assertEquals(true, given.get(EAGER));
    assertEquals("7", given.get(LABEL));
  }

  @Test
  void targetAndLinkageFollowTheHost() {
    Pipeline pipeline = toy.extend("").pipeline();
    assertEquals("toy", pipeline.target().id());
    assertEquals(new Fakes.FakeLinkage("vm", "toy"), pipeline.linkage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          disable:~insert: null~options:~methods:                  | read inline fold lower late | select allocate encode
          phases: [read, lower]                                    | read lower                  | select allocate encode
          disable: [fold]                                          | read inline lower           | select allocate encode
          disable: [late, inline]                                  | read fold lower             | select allocate encode
          insert: [{phase: inline, before: lower, id: again}]      | read inline fold again lower late | select allocate encode
          insert: [{phase: fold, after: late, id: a}, {phase: fold, after: late, id: b}] | read inline fold lower late a b | select allocate encode
          insert: [{phase: fold, after: read, id: a}, {phase: fold, before: a, id: b}]   | read b a inline fold lower late | select allocate encode
          disable: [inline]~insert: [{phase: inline, before: lower}] | read fold inline lower late | select allocate encode
          disable: [late]~insert: [{phase: inline, after: fold}]   | read inline fold inline lower | select allocate encode
          insert: [{phase: peephole, before: allocate}]            | read inline fold lower late | select peephole allocate encode
          disable: [allocate]~insert: [{phase: greedy, after: allocate}] | read inline fold lower late | select greedy encode
          target: {passes: [select, greedy: {id: mine}, encode]}   | read inline fold lower late | select mine encode
          """)
  void editsWhatItExtends(String edits, String phases, String passes) {
    Pipeline pipeline = toy.extend(edits).pipeline();
    assertEquals(phases, ids(pipeline.phases()));
    assertEquals(passes, ids(pipeline.passes()));
  }

  @Test
  void optionsReachEveryUseByNameAndOneById() {
    assertEquals(List.of(7, 7), depths(toy.extend("options: {fold: {depth: 7}}").pipeline()));
    assertEquals(
        List.of(7, 9),
        depths(toy.extend("options: {late: {depth: 9}, fold: {depth: 7}}").pipeline()));
  }

  @Test
  void overridesWinAndReachTheRulesPipelines() {
    Manifest manifest = toy.read(EVERYTHING).override("fold.depth=1").override("late.depth=2");
    Generation generation =
        Toy.resolve(manifest.override("peep.depth=3").override("variant.eager=true"));
    assertEquals(List.of(1, 2), depths(generation.pipeline()));
    assertEquals(3, generation.pipeline().passes().get(1).options().get(DEPTH));
    assertEquals(List.of(1), depths(generation.pipelineFor("p.B::f()V")));
    assertEquals(true, generation.pipelineFor("p.B::f()V").target().options().get(EAGER));
  }

  @Test
  void aTargetIsInheritedPartByPartUnlessAnotherIsNamed() {
    toy.write("base.yaml", EVERYTHING);
    Pipeline same = toy.resolve("version: 1~extends: base.yaml~target: {cpu: native}").pipeline();
    assertEquals("select peep allocate encode", ids(same.passes()));
    assertEquals(true, same.target().options().get(EAGER));
    assertEquals("native", same.cpu());

    Pipeline other = toy.resolve("version: 1~extends: base.yaml~target: variant").pipeline();
    assertEquals("select allocate encode", ids(other.passes()));
    assertEquals(false, other.target().options().get(EAGER));
    assertEquals("native", other.cpu());
  }

  @Test
  void theFirstMatchingRuleWinsAndAManifestsOwnComeFirst() {
    toy.write("base.yaml", EVERYTHING);
    Generation generation =
        toy.resolve(
            "version: 1~extends: base.yaml~methods: [{match: 'q.*::*', pipeline: default}]");
    assertEquals(
        "read inline fold lower late", ids(generation.pipelineFor("q.A::slow()V").phases()));
    assertEquals("read lower", ids(generation.pipelineFor("p.A::slow()V").phases()));
    assertEquals("read lower", ids(generation.pipelineFor("p.A::f(I)V").phases()));
    assertEquals("read inline fold lower", ids(generation.pipelineFor("p.A::f(J)V").phases()));
    assertSame(generation.pipeline(), generation.pipelineFor("r.A::f()V"));
    assertEquals(4, generation.pipelines().size());
  }

  @Test
  void aRuleMayKeepMethodsFromBeingCompiled() {
    Generation written = toy.extend("methods: [{match: 'a::*', pipeline: none}]");
    for (Generation generation : List.of(written, toy.resolve(written.text()))) {
      Declined declined = assertThrows(Declined.class, () -> generation.pipelineFor("a::f()V"));
      assertEquals("left out by a rule", declined.reason());
      assertEquals(List.of(generation.pipelineFor("b::f()V")), generation.pipelines());
    }
  }

  @Test
  void aPipelinesKeysSpellItOutInARule() {
    Generation first = toy.resolve(EVERYTHING);
    String keys = Generation.keysOf(first.pipeline());
    Generation second = toy.extend("methods: [{match: 'a::*', pipeline: {" + keys + "}}]");
    assertEquals(keys, Generation.keysOf(second.pipelineFor("a::f()V")));
  }

  @Test
  void aRulesPipelineMayExtendTheManifestOfTheRule() {
    toy.write("careful.yaml", "version: 1~extends: m.yaml~disable: [fold]");
    Generation generation =
        toy.extend(
            "methods:~- {match: 'a::*', pipeline: careful.yaml}~"
                + "- {match: 'b::*', pipeline: {extends: m.yaml, disable: [inline]}}");
    assertEquals("read inline lower", ids(generation.pipelineFor("a::f()V").phases()));
    assertEquals("read fold lower late", ids(generation.pipelineFor("b::f()V").phases()));
  }

  @Test
  void pathsAreRelativeToTheManifestThatHasThem() {
    Path base = toy.write("mes données/base one.yaml", EVERYTHING);
    Manifest manifest = toy.read("version: 1~extends: mes données/base one.yaml~bundles: [é.jar]");
    assertEquals(
        List.of(
            new Manifest.Bundle(directory + "/m.yaml:3", directory.resolve("é.jar"), null),
            new Manifest.Bundle(base + ":4", base.resolveSibling("vendor/a.jar"), "ab".repeat(32)),
            new Manifest.Bundle(base + ":5", base.resolveSibling("b.jar"), null)),
        manifest.bundles());
    assertEquals(
        List.of(
            directory.resolve("m.yaml"),
            base,
            directory.resolve("pipelines/default.yaml"),
            directory.resolve("pipelines/minimal.yaml")),
        manifest.files());
  }

  @Test
  void aManifestOutlivesItsFiles() throws IOException {
    Manifest manifest = toy.read(EVERYTHING);
    String digest = Toy.resolve(manifest).digest().hex();
    for (Path file : manifest.files()) {
      Files.delete(file);
    }
    assertEquals(digest, Toy.resolve(manifest).digest().hex());
    assertNotEquals(digest, Toy.resolve(manifest.override("late.depth=21")).digest().hex());
  }

  @Test
  void theResolvedTextSpellsEverythingOut() {
    assertEquals(
        """
        version: 1
        phases:
          - read
          - repeat:
              max: 2
              phases:
                - fold:
                    id: f
                    depth: 9
                    share: 0.5
                    eager: false
                    label: none
          - lower
        target:
          name: toy
          cpu: native
          options:
            eager: false
          passes:
            - select
            - allocate
            - encode
        """,
        toy.extend("phases: [read, repeat: {max: 2, phases: [fold: {id: f, depth: 9}]}, lower]")
            .text());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "007", "null", " x ", "a: #b", "*x", "é\"'\\", "a\nb\n", "\u0001\t"})
  void theResolvedTextMeansTheSameFromAnyDirectory(String label) {
    Generation first = Toy.resolve(toy.read(EVERYTHING).override("late.label=" + label));
    Generation second = Toy.resolve(toy.read(toy.write("elsewhere/shown.yaml", first.text())));
    assertEquals(first.text(), second.text());
    assertEquals(label, second.pipeline().phases().getLast().options().get(LABEL));
    assertEquals("read lower", ids(second.pipelineFor("p.A::slow()V").phases()));
    assertEquals("select greedy encode", ids(second.pipelineFor("p.A::f()V").passes()));
    assertEquals(directory.resolve("vendor/a.jar"), second.manifest().bundles().getFirst().path());
    assertEquals("ab".repeat(32), second.manifest().bundles().getFirst().sha256());
  }

  @Test
  void theWayItWasSavedDoesNotMatter() throws IOException {
    String clean = toy.resolve(EVERYTHING).text();
    String saved =
        "\uFEFF# café\r\n---\r\n"
            + EVERYTHING
                .replace("version: 1", "version: \"1\"")
                .replace("depth: 20", "depth: '20'")
                .replace("max: 3", "max: \"3\"")
                .replace("\n", "  # why\r\n\r\n");
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      Path file = Files.write(directory.resolve("m.yaml"), saved.getBytes(charset));
      assertEquals(clean, Toy.resolve(toy.read(file)).text(), charset.name());
    }
  }

  @Test
  void anAliasStandsForWhatItNames() {
    assertEquals(
        List.of(8, 8),
        depths(toy.extend("phases: [read, fold: &a {depth: 8}, lower, fold: *a]").pipeline()));
  }

  private static List<Integer> depths(Pipeline pipeline) {
    return pipeline.phases().stream()
        .filter(step -> step.plugin().description().name().equals("fold"))
        .map(step -> step.options().get(DEPTH))
        .toList();
  }
}
