package dev.tenon.runtime.bisect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.plugin.Description;
import dev.tenon.runtime.Fakes;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.bisect.Sighting.Origin;
import dev.tenon.runtime.pipeline.Generation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeTest {
  private static final String ODD = "p.A::line\nbreak \ud83d()V";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "p.A$$Lambda/0x00007f12ab004a00::get()I, p.A$$Lambda/*::get()I",
    "java.lang.invoke.LambdaForm$MH/0x0000000031001c00::invoke()V,"
        + " java.lang.invoke.LambdaForm$MH/*::invoke()V",
    "jdk.proxy2.$Proxy17::run()V, jdk.proxy*.$Proxy*::run()V",
    "p.A$1::lambda$0x12$0(Lp/0x1;)V, p.A$1::lambda$0x12$0(Lp/0x1;)V"
  })
  void aStableNameIsAPatternForItsMethod(String method, String stable) {
    assertEquals(stable, Experiment.stableName(method));
    assertTrue(new MethodPatterns("", List.of(stable)).match(method));
  }

  private Probe join(String pipeline) throws IOException {
    Files.createDirectories(directory.resolve("pipelines"));
    Files.writeString(directory.resolve("pipelines/default.yaml"), "");
    return Probe.join(
        directory.toString(), Map.of("home", directory.toString(), "pipeline", pipeline));
  }

  @Test
  void onlyTheExperimentsMethodsAreCompiledAndEachIsReportedWithItsOptionalSteps()
      throws IOException {
    Generation generation =
        Generation.resolve(
            Fakes.manifest(directory, "version: 1\nphases: [read, guest, mark, use]"),
            Fakes.catalog(
                Fakes.phase(Description.of("read", "").providing(Description.PARSED)),
                Fakes.phase(Description.of("guest", "")),
                Fakes.phase(Description.of("mark", "").providing("marked")),
                Fakes.phase(Description.of("use", "").requiring("marked"))),
            new Fakes.FakeHost(Set.of(Description.PARSED)));
    new Experiment(Set.of(ODD), Map.of()).write(directory);
    Probe probe = join("default");
    assertFalse(probe.admits("p.A::other()V", generation, _ -> List.of("guest")));
    assertTrue(probe.admits(ODD, generation, _ -> List.of("guest")));
    assertTrue(probe.hasWithheld("p.A::other()V"));
    assertFalse(probe.hasWithheld(ODD));

    // An entry that another JVM has only begun is passed over.
    Files.write(Report.file(directory), new byte[] {0, 0, 0, 2, 0}, StandardOpenOption.APPEND);
    assertEquals(
        List.of(new Sighting(ODD, new Origin("default", "", List.of("guest", "use", "mark"), 1))),
        Report.read(directory).sightings());
  }

  @Test
  void aManifestStandsInOnlyForTheOneThatItExtends() throws IOException {
    new Experiment(null, Map.of("/mine.yaml", "text")).write(directory);
    Probe other = join("default");
    assertEquals(Map.of(), other.amend(Map.of()));
    other.refused();
    assertFalse(Report.read(directory).refused());

    Probe mine = join("/mine.yaml");
    assertEquals(
        "text", Files.readString(Path.of(mine.amend(Map.of()).getOrDefault("pipeline", ""))));
    mine.refused();
    assertTrue(Report.read(directory).refused());
    assertEquals(2, Report.read(directory).jvms().size());
  }
}
