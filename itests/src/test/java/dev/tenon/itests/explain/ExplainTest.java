package dev.tenon.itests.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Asks a JVM why each method of the program {@code Slow} is slow. */
class ExplainTest {
  private static final Marked SLOW = new Marked("Slow");
  private static final String CASES = "applications.Slow$Cases::";
  private static final Path LINES = Programs.WORK.resolve("explained.jsonl");

  private static RunningJvm jvm;

  @BeforeAll
  static void warmUp() throws Exception {
    List<String> options =
        List.of(
            "--strict", "--skip=*::skipped", "--explain=*Cases::scalar", "--explain-json=" + LINES);
    jvm = new RunningJvm("explained", options, SLOW.javaArguments(Programs.VECTOR_API));
    jvm.ask("");
  }

  /** What the launch's options ask for is there once the program has ended. */
  @AfterAll
  static void explainsAtExitAndLeavesJsonLines() throws Exception {
    try (RunningJvm ending = jvm) {
      String live = explain("scalar");
      assertEquals(new Result(0, ending.output(), live), ending.finish());
    }
    List<Map<?, ?>> events = Files.readAllLines(LINES).stream().map(ExplainTest::parse).toList();
    Map<?, ?> call = first(last(events, "compilation", "megamorphic").get("calls"));
    assertEquals("dispatched", call.get("fate"));
    assertEquals(SLOW.line("call"), call.get("line"));
    Map<?, ?> surprise = last(events, "deoptimization", "surprised");
    assertEquals(List.of("range-check", 1), List.of(surprise.get("reason"), surprise.get("count")));
    assertEquals(last(events, "compilation", "surprised").get("id"), surprise.get("id"));
    assertEquals("declined", last(events, "compilation", "skipped").get("outcome"));
  }

  @Test
  void aVectorThatIsBoxed() throws Exception {
    assertDearest("boxes", SLOW.at("box"), "Int128Vector", "it is stored in the field Slow::kept");
  }

  @Test
  void aCallWithManyReceivers() throws Exception {
    assertDearest(
        "megamorphic",
        SLOW.at("call"),
        "Slow$Shape::area: not inlined",
        "it has seen Slow$",
        "% and more");
  }

  @Test
  void anAllocationThatStaysAndOneThatGoes() throws Exception {
    assertDearest(
        "allocates", SLOW.at("allocated"), "allocates Slow$Point", "the field Slow::kept");
    assertLine(explain("allocates"), SLOW.at("removed"), "Slow$Point: never allocated");
  }

  /** The loop is unrolled, and its one check is still told of once. */
  @Test
  void aLoopThatStaysScalar() throws Exception {
    assertDearest(
        "scalar", SLOW.at("scalar loop"), "not vectorized: a range check", SLOW.at("check"));
    String text = explain("scalar");
    assertLine(text, SLOW.at("scalar loop"), "loop unrolled");
    assertLine(text, SLOW.at("gather"), "Slow$Helpers::at", "inlined: trivial");
    String remarks = text.substring(text.indexOf("Remarks"));
    assertLine(
        remarks, SLOW.at("gather") + " > " + SLOW.at("check"), "range check stays: the index");
    assertEquals(1, remarks.lines().filter(line -> line.contains("check stays:")).count(), text);
  }

  @Test
  void aFastMethodHasNoCosts() throws Exception {
    String text = explain("fast");
    assertLine(text, "Compilation", "of generation 1", "in use");
    assertLine(text, SLOW.at("vector loop"), "loop vectorized");
    assertTrue(text.contains("Likely costs: none\n"), text);
    assertFalse(text.contains("loop not"), text);
  }

  @Test
  void aStormOfDeoptimizationsIsCountedExactly() throws Exception {
    assertStormIsCounted(jvm);
    assertLine(explain("storm"), "fallen back to the interpreter", SLOW.at("storm"), "initializer");
  }

  @Test
  @Tag("long")
  void onAarch64Too() throws Exception {
    try (RunningJvm emulated =
        new RunningJvm(
            Jdk.AARCH64,
            "explained-aarch64",
            List.of("--wait", "--strict"),
            SLOW.javaArguments(Programs.VECTOR_API))) {
      emulated.ask("");
      assertStormIsCounted(emulated);
    }
  }

  private static void assertStormIsCounted(RunningJvm running) throws Exception {
    int before = storms(running);
    running.ask("s");
    assertEquals(before + 1000, storms(running));
  }

  private static int storms(RunningJvm running) throws Exception {
    Map<?, ?> method =
        first(parse(running.order("explain", "json", CASES + "storm")).get("methods"));
    Map<?, ?> latest = (Map<?, ?>) ((List<?>) method.get("compilations")).getLast();
    assertEquals("in-use", latest.get("status"));
    return (Integer) first(latest.get("deoptimizations")).get("count");
  }

  @Test
  void aLostBet() throws Exception {
    String text = explain("surprised");
    assertLine(text, "It has no code from Tenon now", "discarded after a deoptimization");
    assertLine(text, SLOW.at("surprise"), "deoptimized once: an index was out of bounds");
  }

  @Test
  void methodsWithNoCodeFromTenon() throws Exception {
    assertLine(explain("skipped"), "declined", "--skip");
    assertLine(explain("cold"), "has not run often enough");
    assertLine(jvm.order("explain", "text", "*Helpers::at"), SLOW.at("gather"), "scalar: inlined");
    assertLine(jvm.order("explain", "text", "Cases::fast"), "Did you mean " + CASES + "fast?");
  }

  @Test
  void theCommandLineGivesJsonAndRefusesWhatIsNoPattern() throws Exception {
    Result result = jvm.ctl("explain", "--json", CASES + "boxes");
    Map<?, ?> method = first(parse(result.output()).get("methods"));
    Map<?, ?> latest = (Map<?, ?>) ((List<?>) method.get("compilations")).getLast();
    assertEquals(SLOW.line("box"), first(first(latest.get("costs")).get("at")).get("line"));

    assertEquals(
        new Result(
            2, "", "tenon: explain boxes: expected package.Class::method, with * as wildcard\n"),
        jvm.ctl("explain", "boxes"));
  }

  @Test
  void aheadOfTime(@TempDir Path directory) throws Exception {
    Path lines = directory.resolve("lines.jsonl");
    Result result =
        RunningJvm.tenon(
            "compile",
            "--explain",
            "*::scalar",
            "--explain-json",
            lines,
            "-cp",
            Programs.CLASSES,
            "-o",
            directory.resolve("slow.o"),
            CASES + "scalar");
    assertEquals(new Result(0, result.output(), ""), result);
    assertLine(result.output(), SLOW.at("gather") + " > " + SLOW.at("check"), "range check stays");
    assertLine(result.output(), SLOW.at("scalar loop"), "loop not vectorized");
    assertEquals("compiled", parse(Files.readAllLines(lines).getFirst()).get("outcome"));
  }

  private static String explain(String method) throws Exception {
    return jvm.order("explain", "text", CASES + method);
  }

  private static void assertDearest(String method, String... parts) throws Exception {
    String text = explain(method);
    assertTrue(text.contains("Likely costs, the dearest"), text);
    assertLine(text.substring(text.indexOf("Likely costs,")).lines().toList().get(2), parts);
  }

  private static void assertLine(String text, String... parts) {
    assertTrue(
        text.lines().anyMatch(line -> List.of(parts).stream().allMatch(line::contains)),
        "no line has " + List.of(parts) + " in\n" + text);
  }

  private static Map<?, ?> last(List<Map<?, ?>> events, String event, String method) {
    return events.stream()
        .filter(each -> event.equals(each.get("event")))
        .filter(each -> each.get("method").toString().startsWith(CASES + method + "("))
        .toList()
        .getLast();
  }

  private static Map<?, ?> first(Object list) {
    return (Map<?, ?>) ((List<?>) list).getFirst();
  }

  /** JSON is YAML. */
  private static Map<?, ?> parse(String json) {
    return (Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromString(json);
  }
}
