package dev.tenon.runtime.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import dev.tenon.runtime.Fakes;
import dev.tenon.runtime.InputException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerationTest {
  private static final Option<Integer> DEPTH = Option.integer("depth", 4, 0, 100, "");
  private static final Option<Double> SHARE = Option.number("share", 0.5, 0, 1, "");
  private static final Option<Boolean> EAGER = Option.flag("eager", false, "");
  private static final Option<String> LABEL = Option.text("label", "none", "");

  private static final Catalog CATALOG =
      Fakes.catalog(
          Fakes.phase(
              Description.of("read", "").requiring("empty").providing("high").breaking("empty")),
          Fakes.phase(
              Description.of("fold", "").requiring("high").withOptions(DEPTH, SHARE, EAGER, LABEL)),
          Fakes.phase(
              Description.of("lower", "").requiring("high").providing("low").breaking("high")),
          Fakes.phase(Description.of("needy", "").requiring("magic")));

  @TempDir Path directory;

  @Test
  void eachUseHasItsOwnOptions() {
    Pipeline pipeline =
        resolve("read~fold~fold: {depth: '100', share: 1e-2, eager: True, label: 7}~lower");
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
    Pipeline pipeline = resolve("read~lower");
    assertEquals("toy", pipeline.target().id());
    assertEquals(new Fakes.FakeLinkage("vm", "toy"), pipeline.linkage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          read~flod                | 4: unknown phase 'flod'; did you mean 'fold'?
          read~vectorize           | 4: unknown phase 'vectorize'; choose from fold, lower, needy, read
          read~fold: {dept: 1}     | 4: for 'fold', unknown option 'dept'; did you mean 'depth'?
          read: {depth: 1}         | 3: for 'read', unknown option 'depth'; there are none
          read~fold: {depth: 101}  | 4: 'depth' must be a whole number from 0 to 100, not '101'
          read~fold: {depth: -1}   | 4: 'depth' must be a whole number from 0 to 100, not '-1'
          read~fold: {depth: 1.5}  | 4: 'depth' must be a whole number from 0 to 100, not '1.5'
          read~fold: {depth: 1d}   | 4: 'depth' must be a whole number from 0 to 100, not '1d'
          read~fold: {share: NaN}  | 4: 'share' must be a number from 0 to 1, not 'NaN'
          read~fold: {eager: 1}    | 4: 'eager' must be true or false, not '1'
          fold~read                | 3: 'fold' needs IR that is 'high', so put 'read' before it
          read~lower~fold: {id: x} | 5: 'x' needs IR that is 'high', which it no longer is after 'lower'; 'read' provides it
          read~read                | 4: 'read' needs IR that is 'empty', which it no longer is after 'read'
          read~needy               | 4: 'needy' needs IR that is 'magic', which no installed phase provides
          read~fold                | 3: the host needs IR that is 'low', so put 'lower' before it
          """)
  void refusesWithLineAndCause(String phases, String message) {
    assertEquals(
        directory.resolve("m.yaml") + ":" + message,
        assertThrows(InputException.class, () -> resolve(phases)).getMessage());
  }

  @Test
  void refusesAnUnknownTarget() {
    String message =
        assertThrows(InputException.class, () -> resolve("read~lower\ntarget: tyo")).getMessage();
    assertTrue(message.endsWith(":5: unknown target 'tyo'; did you mean 'toy'?"), message);
  }

  @Test
  void refusesTwoPhasesOfOneName() {
    Phase twin = Fakes.phase(Description.of("twin", ""));
    String message =
        assertThrows(InputException.class, () -> Fakes.catalog(twin, twin)).getMessage();
    assertTrue(message.contains("the name 'twin' is taken"), message);
  }

  private Pipeline resolve(String phases) {
    String text = "version: 1\nphases:\n- " + phases.replace("~", "\n- ");
    return Generation.resolve(
            Fakes.manifest(directory, text), CATALOG, new Fakes.FakeHost(Set.of("low")))
        .pipeline();
  }
}
