package dev.tenon.cli.bisect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.cli.bisect.Workaround.Rule;
import dev.tenon.runtime.bisect.Sighting.Origin;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Searches among 1,000 methods of the JDK and 16 of an application. */
class BisectionTest {
  private final StringWriter progress = new StringWriter();
  private FakeCommand command;

  @BeforeEach
  void makeTheCommand(@TempDir Path home) throws IOException {
    command = new FakeCommand(home);
    IntStream.range(0, 1000).forEach(i -> command.methods.add(jdk(i)));
    IntStream.range(0, 16).forEach(i -> command.methods.add(app(i)));
  }

  private static String jdk(int number) {
    return "java.util.Jdk::m" + number + "()V";
  }

  private static String app(int number) {
    return "p.App::m" + number + "()V";
  }

  private Workaround search(int repetitions) {
    return new Bisection(command, repetitions, new PrintWriter(progress)).search();
  }

  private static List<String> rules(Workaround found) {
    return found.rules().reversed().stream().map(rule -> rule.method() + rule.without()).toList();
  }

  private static void assertHas(Object text, String part) {
    assertTrue(String.valueOf(text).contains(part), part + " in " + text);
  }

  private void assertInconclusive(String part) {
    assertHas(assertThrows(Inconclusive.class, () -> search(1)).getMessage(), part);
  }

  @Test
  void namesTheMethodAndTheGuestInFewRuns() {
    command.fails = compiled -> compiled.has(app(11), "guest");
    assertEquals(
        Map.of(
            "default",
            """
            version: 1
            extends: "default"
            methods:
              - match: "p.App::m11()V"
                pipeline: {extends: "default", disable: ["guest"]}
            """),
        search(1).manifests());
    assertEquals(11, command.runs, progress.toString());
    assertHas(progress, "run 3: 16 of 1016 methods ... fails (status 1)");
    assertHas(progress, "Phase: 'guest', in \"p.App::m11()V\"");
  }

  @Test
  void findsAnyStepInAMethodAtAnyPlace() {
    for (String method : List.of(jdk(0), jdk(500), jdk(999), app(0), app(15))) {
      for (String step : FakeCommand.STEPS) {
        command.runs = 0;
        command.fails = compiled -> compiled.has(method, step);
        assertEquals(List.of(method + List.of(step)), rules(search(1)));
        assertTrue(command.runs <= 22, progress.toString());
      }
    }
  }

  @Test
  void blamesTheLaterStepIfAnEarlierOneOnlyExposesIt() {
    command.fails = compiled -> compiled.has(app(1), "inline") && compiled.has(app(1), "peel");
    assertEquals(List.of(app(1) + "[peel]"), rules(search(1)));
  }

  @Test
  void leavesOutBothStepsIfEachHasTheFault() {
    command.fails = compiled -> compiled.has(app(1), "fold") || compiled.has(app(1), "cleanup");
    assertEquals(List.of(app(1) + "[cleanup, fold]"), rules(search(1)));
  }

  @Test
  void keepsTheMethodFromTenonIfNoStepCanBeBlamed() {
    command.fails = compiled -> compiled.has(app(3));
    assertHas(search(1).manifests(), "\"p.App::m3()V\"\n    pipeline: none\n");
    assertHas(progress, "a needed phase, the target or the host");
  }

  @Test
  void ofTwoMethodsThatFailTogetherOneGetsARule() {
    command.fails = compiled -> compiled.has(app(3)) && compiled.has(jdk(700), "fold");
    assertEquals(List.of(jdk(700) + "[fold]"), rules(search(1)));
    assertHas(progress, "only together: \"" + app(3) + "\" and \"" + jdk(700) + "\"");
  }

  @Test
  void followsACalleeThatIsCompiledOnceItsCallerIsNot() {
    command.cold = Map.of(app(9), compiled -> compiled.has(app(2)));
    command.fails = compiled -> compiled.has(app(2)) || compiled.has(app(9));
    assertEquals(List.of(app(2) + "[]", app(9) + "[]"), rules(search(1)));
    assertHas(progress, "It still fails");
  }

  @Test
  void aStepThatBreaksManyMethodsIsLeftOutForAll() {
    command.fails = compiled -> command.methods.stream().anyMatch(m -> compiled.has(m, "peel"));
    assertHas(search(1).manifests(), "extends: \"default\"\ndisable: [\"peel\"]\nmethods:");
  }

  @Test
  void givesUpOnATargetThatBreaksEveryMethod() {
    command.fails = compiled -> !compiled.steps().isEmpty();
    assertInconclusive("still fails with rules for 8 methods");
  }

  @Test
  void givesUpOnAFailureThatNeedsManyMethods() {
    command.fails = compiled -> compiled.steps().size() > 10;
    assertInconclusive("needs more than 4 methods together");
  }

  @Test
  void aCommandThatPassesIsRunOnce() {
    assertInconclusive("the command passes");
    assertEquals(1, command.runs);
  }

  @Test
  void aCommandThatFailsByItselfHasItsOutputShown() {
    command.fails = _ -> true;
    assertInconclusive("Tenon's code is not the cause. Its output ended:\n    last words");
    assertEquals(2, command.runs);
  }

  @Test
  void aFlakyFailureIsNoticedAndThenFoundWithMoreRuns() {
    int[] chances = {0};
    command.fails = compiled -> compiled.has(app(5), "fold") && chances[0]++ % 3 == 0;
    assertInconclusive("try --runs 5");
    assertEquals(List.of(app(5) + "[fold]"), rules(search(3)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p.A$$Lambda/*::get()I",
        "p.K::it's \"so\" # {a: [b]}, \\ &c (!)()V",
        "p.Größe::line\nbreak\t\0\u0085\u2028()V",
        "p.A::\ud83d\ude00 and half of one: \ud83d()V"
      })
  void anOddNameStaysText(String method) {
    command.methods.add(method);
    command.fails = compiled -> compiled.has(method, "fold");
    String text = Objects.requireNonNull(search(1).manifests().get("default"));
    assertEquals(method, command.read(text).rules().getFirst().pattern());
    assertTrue(text.matches("[ -~\n]*"), text);
  }

  @Test
  void eachManifestThatCompiledTheMethodGetsARuleForItsOwnPipeline() {
    List<Origin> origins =
        List.of(
            new Origin("/a b.yaml", "\"phases\": [\"fold\"]", List.of("fold"), 0),
            new Origin("default", "", FakeCommand.STEPS, 1),
            new Origin("minimal", "", List.of(), 0));
    Map<String, String> manifests =
        Workaround.NONE.with(new Rule(app(0), origins, List.of("peel", "fold"))).manifests();
    assertEquals(List.of("/a b.yaml", "default"), List.copyOf(manifests.keySet()));
    assertHas(manifests.get("/a b.yaml"), "{\"phases\": [\"fold\"], disable: [\"fold\"]}");
    assertHas(manifests.get("default"), "disable: [\"peel\", \"fold\"]");
  }
}
