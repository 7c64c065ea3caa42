package dev.tenon.runtime.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import dev.tenon.runtime.Fakes;
import dev.tenon.runtime.manifest.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which a manifest can be wrong, with the file, line and cause that the user sees. */
class RefusalTest {
  @TempDir Path directory;
  private Toy toy;

  @BeforeEach
  void shipManifests() {
    toy = new Toy(directory);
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
          version: 1~phases: a                | m.yaml:2: 'phases' must be a list
          version: 1~phases: [a~target: b     | m.yaml:3: while parsing a flow sequence, expected ',' or ']', but got :
          version: 1~extends: defalt          | m.yaml:2: unknown pipeline 'defalt'; did you mean 'default'?
          version: 1~extends: none.yaml       | m.yaml:2: there is no file 'none.yaml'
          version: 1~extends: [a, b]          | m.yaml:2: 'extends' must be a single value
          version: 1~extends: ./m.yaml        | m.yaml:2: 'extends' makes a cycle: m.yaml extends m.yaml
          """)
  void aWholeFile(String text, String message) {
    assertEquals(message, toy.refusal(() -> toy.resolve(text)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          read~- flod                | 4: unknown phase 'flod'; did you mean 'fold'?
          read~- vectorize           | 4: unknown phase 'vectorize'; choose from fold, inline, lower, needy, read
          read~- fold: {dept: 1}     | 4: for 'fold', unknown option 'dept'; did you mean 'depth'?
          read: {depth: 1}           | 3: for 'read', unknown option 'depth'; there are none
          fold: {depth: 1, depth: 2} | 3: duplicate key 'depth'
          fold: {depth: }            | 3: 'depth' is empty
          fold: {depth: [1]}         | 3: 'depth' must be a single value
          fold:~  depth: 1           | 3: expected one phase, with its options indented below its name
          fold: {depth: 101}         | 3: 'depth' must be a whole number from 0 to 100, not '101'
          fold: {depth: -1}          | 3: 'depth' must be a whole number from 0 to 100, not '-1'
          fold: {depth: 1.5}         | 3: 'depth' must be a whole number from 0 to 100, not '1.5'
          fold: {depth: 1d}          | 3: 'depth' must be a whole number from 0 to 100, not '1d'
          fold: {share: NaN}         | 3: 'share' must be a number from 0 to 1, not 'NaN'
          fold: {eager: 1}           | 3: 'eager' must be true or false, not '1'
          read: {id: x}~- fold: {id: x} | 4: duplicate id 'x'; it is taken at m.yaml:3
          read~- fold: {id: read}    | 4: duplicate id 'read'; it is taken at m.yaml:3
          inline~- read              | 3: 'inline' needs IR that is 'high', so put 'read' before it
          read~- lower~- inline: {id: x} | 5: 'x' needs IR that is 'high', which it no longer is after 'lower'; 'read' provides it
          read~- read                | 4: 'read' needs IR that is 'empty', which it no longer is after 'read'
          read~- needy               | 4: 'needy' needs IR that is 'magic', which no installed phase provides
          read~- fold                | 3: the host needs IR that is 'low', so put 'lower' before it
          read~- select              | 4: 'select' is a pass, so it belongs among the target's passes
          read~- repeat: {max: 2, phases: [lower]} | 4: when it is repeated, 'lower' needs IR that is 'high', which it no longer is after 'lower'; 'read' provides it
          repeat: {max: 0, phases: [fold]} | 3: 'max' must be a whole number from 1 to 100, not '0'
          repeat: {phases: [fold]}   | 3: 'max' is missing
          repeat: {max: 2, phases: []} | 3: 'repeat' has no phases
          repeat: {max: 20, phases: [repeat: {max: 6, phases: [fold]}]} | 3: nested repeats may make 100 rounds in all
          """)
  void phases(String phases, String message) {
    assertEquals(
        "m.yaml:" + message, toy.refusal(() -> toy.resolve("version: 1~phases:~- " + phases)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          disable: [inlne]                        | 3: in this pipeline, unknown phase 'inlne'; did you mean 'inline'?
          disable: inline                         | 3: 'disable' must be a list
          disable: [lower]                        | 3: the host needs IR that is 'low', so put 'lower' before it
          disable: [encode]                       | 3: the host needs IR that is 'encoded', so put 'encode' before it
          disable: [allocate]                     | 3: 'encode' needs IR that is 'allocated', so put 'allocate' or 'greedy' before it
          disable: [read]                         | 3: 'inline' (from pipelines/default.yaml:2) needs IR that is 'high', so put 'read' before it
          insert: [{phase: inline, after: fold}]  | 3: 'fold' is ambiguous, since the pipeline uses it 2 times; name an id ('late') or a neighbour
          insert: [{phase: inline, after: red}]   | 3: in this pipeline, unknown phase 'red'; did you mean 'read'?
          insert: [{phase: inline}]               | 3: an insertion needs either 'after' or 'before'
          insert: [{phase: fold, after: read, before: late}] | 3: an insertion needs either 'after' or 'before'
          insert: [{phase: inline, aftr: read}]   | 3: unknown key 'aftr'; did you mean 'after'?
          insert:~- {phase: inline, before: read} | 4: 'inline' needs IR that is 'high', so put 'read' before it
          insert:~- {phase: lower, after: read}   | 4: 'inline' (from pipelines/default.yaml:2) needs IR that is 'high', which it no longer is after 'lower'; 'read' provides it
          insert: [{phase: fold, after: select}]  | 3: 'fold' is a phase, so it must come before the target's passes
          insert: [{phase: peephol, after: select}] | 3: unknown pass 'peephol'; did you mean 'peephole'?
          insert: [{phase: peephole, after: allocate}] | 3: 'peephole' needs IR that is 'selected', which it no longer is after 'allocate'; 'select' provides it
          options: {flod: {depth: 1}}             | 3: in this pipeline, unknown phase 'flod'; did you mean 'fold'?
          options:~  late:~    depth: x           | 5: 'depth' must be a whole number from 0 to 100, not 'x'
          target: tyo                             | 3: unknown target 'tyo'; did you mean 'toy'?
          target: {cpus: old}                     | 3: unknown key 'cpus'; did you mean 'cpu'?
          target: {cpu: odl}                      | 3: unknown cpu 'odl'; did you mean 'old'?
          target: {cpu: future}                   | 3: code for 'future' cannot run here, for want of abs, fma
          target: {options: {egaer: true}}        | 3: for 'toy', unknown option 'egaer'; did you mean 'eager'?
          target: {passes: [repeat: {max: 2, phases: [select]}]} | 3: a target's passes cannot be repeated
          bundles: [{path: a.jar, sha256: abc}]   | 3: 'sha256' must be 64 hexadecimal digits, not 'abc'
          bundles: [{sha: abc}]                   | 3: unknown key 'sha'; choose from path, sha256
          methods: [{match: A, pipeline: minimal}] | 3: expected package.Class::method, with * as wildcard
          methods:~- match: *::f                  | 4: '*::f' is no known alias; put text that starts with * in quotes
          methods: [{match: 'A::f'}]              | 3: 'pipeline' is missing
          methods: [{match: 'A::f', pipeline: minimum}] | 3: unknown pipeline 'minimum'; did you mean 'minimal'?
          methods:~- {match: 'A::f', pipeline: {phases: [read]}} | 4: the host needs IR that is 'low', so put 'lower' before it
          phases: &a [repeat: {max: 1, phases: *a}] | 3: the alias '*a' is inside what it stands for
          """)
  void edits(String edits, String message) {
    assertEquals("m.yaml:" + message, toy.refusal(() -> toy.extend(edits)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "version:_1~extends: default",
        "version: 1~extends:_default",
        "version: 1~extends:_default~disable: [fold]",
        "version: 1~extends_: default",
        "version: 1~extends: default_",
        "version: 1~phases:_~- read",
        "version: 1~phases:~  -_read~  - lower",
        "version: 1~phases:~- read~- fold:_{depth: 1}",
        "version: 1~phases:~- read~- fold: {depth:_1}",
        "version: 1~phases:~- read~- fold: {depth: 1_}",
        "version: 1~extends: default~options:~__fold: {depth: 1}",
        "version: 1~extends: default~options:~  fold:~    depth:_1"
      })
  void aNonBreakingSpaceIsNamed(String text) {
    String message = toy.refusal(() -> toy.resolve(text.replace('_', '\u00A0')));
    assertTrue(message.matches("m\\.yaml:\\d: .*non-breaking space, U\\+00A0.*"), message);
  }

  @Test
  void aMistakeInAnExtendedFileIsPlacedThere() {
    toy.write("base.yaml", "version: 1~phases:~- read~- lowr");
    assertEquals(
        "base.yaml:4: unknown phase 'lowr'; did you mean 'lower'?",
        toy.refusal(() -> toy.resolve("version: 1~extends: base.yaml")));
    toy.write("base.yaml", "version: 1~phases:~- lower~- read");
    assertEquals(
        "base.yaml:3: 'lower' needs IR that is 'high', so put 'read' before it",
        toy.refusal(() -> toy.resolve("version: 1~extends: base.yaml")));
  }

  @Test
  void aCycleThroughALink() throws IOException {
    toy.write("a.yaml", "version: 1~extends: b.yaml");
    toy.write("b.yaml", "version: 1~~extends: link.yaml");
    Files.createSymbolicLink(directory.resolve("link.yaml"), Path.of("a.yaml"));
    assertEquals(
        "b.yaml:3: 'extends' makes a cycle: a.yaml extends b.yaml extends link.yaml",
        toy.refusal(() -> toy.resolve("version: 1~extends: a.yaml")));
  }

  @Test
  void extendsPastItsLimit() {
    toy.write("1.yaml", "version: 1~extends: minimal");
    for (int depth = 2; depth <= 33; depth++) {
      toy.write(depth + ".yaml", "version: 1~extends: " + (depth - 1) + ".yaml");
    }
    assertEquals(33, toy.read(directory.resolve("32.yaml")).layers().size());
    assertEquals(
        "1.yaml:2: 'extends' goes more than 32 deep",
        toy.refusal(() -> toy.read(directory.resolve("33.yaml"))));
  }

  @Test
  void sizePastItsLimits() {
    assertEquals(
        "m.yaml: the file is larger than 1 MB", toy.refusal(() -> toy.extend("~".repeat(1 << 20))));
    assertEquals(
        "m.yaml:3: 'phases' has more than 1000 items",
        toy.refusal(() -> toy.extend("phases: [" + "fold, ".repeat(1001) + "]")));
    String half = "repeat: {max: 2, phases: [" + "fold, ".repeat(500) + "]}, ";
    assertEquals(
        "m.yaml:3: the pipeline has more than 1000 phases and passes",
        toy.refusal(() -> toy.extend("phases: [" + half + half + "]")));
  }

  @Test
  void nestingPastItsLimit() {
    assertEquals(
        "m.yaml:1: nested more than 32 deep", toy.refusal(() -> toy.read("[".repeat(100_000))));
    String open = "[".repeat(20);
    String close = "]".repeat(20);
    assertEquals(
        "m.yaml:2: nested more than 32 deep",
        toy.refusal(() -> toy.read("a: &a " + open + close + "~b: " + open + "*a" + close)));
  }

  @Test
  void anAliasBomb() {
    StringBuilder bomb = new StringBuilder("version: 1~phases:~- &a0 fold");
    for (int level = 1; level < 10; level++) {
      String copies = ("*a" + (level - 1) + " , ").repeat(9);
      bomb.append("~- &a%d {repeat: {max: 1, phases: [%s]}}".formatted(level, copies));
    }
    assertEquals(
        "m.yaml:9: the aliases stand for more than 1 MB",
        toy.refusal(() -> toy.read(bomb.toString())));
  }

  @Test
  void aFileThatIsMissingOrNotUnicode() throws IOException {
    Path file = directory.resolve("m.yaml");
    assertEquals("m.yaml: no such file or directory", toy.refusal(() -> toy.read(file)));
    Files.writeString(file, "version: 1 # café\nextends: default", ISO_8859_1);
    assertEquals(
        "m.yaml: this is not Unicode text; save it as UTF-8", toy.refusal(() -> toy.read(file)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          fold           | expected PHASE.OPTION=VALUE
          fold.depth     | expected PHASE.OPTION=VALUE
          fold=1.5       | expected PHASE.OPTION=VALUE
          .depth=1       | expected PHASE.OPTION=VALUE
          fold.=1        | expected PHASE.OPTION=VALUE
          fould.depth=1  | in this pipeline, unknown phase 'fould'; did you mean 'fold'?
          fold.share=.5= | 'share' must be a number from 0 to 1, not '.5='
          """)
  void anOverride(String assignment, String message) {
    Manifest manifest = toy.read("version: 1~extends: default");
    assertEquals(
        "--set " + assignment + ": " + message,
        toy.refusal(() -> Toy.resolve(manifest.override(assignment))));
  }

  @Test
  void twoPhasesOfOneName() {
    Phase twin = Fakes.phase(Description.of("twin", ""));
    String message = toy.refusal(() -> Fakes.catalog(twin, twin));
    assertTrue(message.contains("the name 'twin' is taken"), message);
  }
}
