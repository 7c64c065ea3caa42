package dev.tenon.runtime.pipeline;

import static dev.tenon.runtime.pipeline.Toy.ids;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Stress;
import dev.tenon.runtime.manifest.Manifest;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariationTest {
  private static final Stress STRESS = new Stress(Set.of(Stress.Kind.PIPELINES), 5);

  private Toy toy;

  @BeforeEach
  void shipManifests(@TempDir Path directory) {
    toy = new Toy(directory);
  }

  private Pipeline usual() {
    return toy.extend("").pipeline();
  }

  private static List<Pipeline> variations(Pipeline pipeline) {
    return IntStream.range(0, 300).mapToObj(n -> pipeline.under(STRESS, "A::m" + n)).toList();
  }

  private static List<Map<String, Object>> options(Pipeline pipeline) {
    return pipeline.phases().stream().map(step -> step.options().values()).toList();
  }

  @Test
  void phasesAreDroppedRepeatedAndMovedWithinTheirProperties() {
    Set<String> seen = new HashSet<>();
    for (Pipeline pipeline : variations(usual())) {
      String ids = ids(pipeline.phases());
      assertTrue(ids.replaceAll(" ?(fold|late) ?", " ").matches(" *read( +inline)* +lower *"), ids);
      seen.add(ids);
    }
    assertTrue(seen.size() > 50, seen::toString);
    for (String shape : List.of("(?!.*inline).*", ".*inline.*inline.*", ".*late.*fold.*")) {
      assertTrue(seen.stream().anyMatch(ids -> ids.matches(shape)), shape);
    }
  }

  @Test
  void phasesOnTextKeepTheirOrderLegalToo() {
    Manifest manifest = Manifest.ofPhases("--phases", List.of("inline", "lower", "fold"));
    Pipeline fragment = Generation.fragment(manifest, Toy.CATALOG, new Machine("toy", Set.of()));
    Set<String> seen = new HashSet<>();
    for (Pipeline pipeline : variations(fragment)) {
      seen.add(ids(pipeline.phases()));
    }
    assertTrue(seen.size() > 10, seen::toString);
    assertTrue(seen.stream().noneMatch(ids -> ids.matches(".*lower.*(inline|lower).*")));
  }

  @Test
  void optionsVaryUnlessTheManifestSetsThem() {
    Set<Integer> depths = new HashSet<>();
    Set<Boolean> flags = new HashSet<>();
    for (Pipeline pipeline : variations(toy.extend("options: {fold: {share: 0.25}}").pipeline())) {
      for (Step<Phase> step : pipeline.phases()) {
        if (step.plugin().description().name().equals("fold")) {
          depths.add(step.options().get(Toy.DEPTH));
          flags.add(step.options().get(Toy.EAGER));
          assertEquals(0.25, step.options().get(Toy.SHARE));
        }
      }
    }
    assertTrue(depths.containsAll(List.of(0, 2, 4, 16)), depths::toString);
    assertEquals(Set.of(false, true), flags);
  }

  @Test
  void theReportIsAManifestOfWhatWasChosen() {
    for (Pipeline chosen : variations(usual()).subList(0, 30)) {
      String prefix = "--stress pipelines --stress-seed 5, with ";
      String report = chosen.stressReport();
      assertTrue(report.startsWith(prefix), report);
      Pipeline read = toy.resolve("version: 1~" + report.substring(prefix.length())).pipeline();
      assertEquals(ids(chosen.phases()).replace("late", "fold"), ids(read.phases()));
      assertEquals(options(chosen), options(read));
      StepFailure failure = new StepFailure("fold", new IllegalStateException()).in(chosen);
      assertTrue(failure.account().contains(report), failure.account());
    }
  }

  @Test
  void aMethodGetsTheSameInEveryRun() {
    String report = usual().under(STRESS, "A$$Lambda/0x0000a0::run()V").stressReport();
    assertEquals(report, usual().under(STRESS, "A$$Lambda/0x7f00b8::run()V").stressReport());
    assertNotEquals(report, usual().under(STRESS, "B::run()V").stressReport());
  }

  @Test
  void otherKindsLeaveThePhasesAloneAndOutliveALostStep() {
    Pipeline usual = usual();
    assertSame(usual, usual.under(Stress.NONE, "A::m()V"));
    Pipeline stressed = usual.under(new Stress(Set.of(Stress.Kind.ORDER), 1), "A::m()V");
    assertEquals(ids(usual.phases()), ids(stressed.phases()));
    assertEquals(options(usual), options(stressed));
    assertSame(stressed.stress(), stressed.without("inline").orElseThrow().stress());
  }
}
