package dev.tenon.itests.counters;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * Holds the counters to the known counts of the program {@code Counted}. Only Tenon's code counts,
 * so a full count also proves that every call ran in it. To be quick, all tests share one JVM.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CountersTest {
  private static final int THRESHOLD = 200_000;

  private final String name = getClass().getSimpleName();
  private RunningJvm jvm;

  Jdk jdk() {
    return Jdk.HERE;
  }

  private Path file(String suffix) {
    return Programs.WORK.resolve(name + suffix);
  }

  @BeforeAll
  void start() throws Exception {
    String counting = "version: 1\nextends: default\noptions: {parser: {count: all%s}}\n";
    Files.writeString(file("-limited.yaml"), counting.formatted(", recompile-after: " + THRESHOLD));
    Files.writeString(
        file(".yaml"),
        counting.formatted("")
            + "methods: [{match: '*$Limited::*', pipeline: %s-limited.yaml}]\n".formatted(name));
    List<String> options = new ArrayList<>(List.of("--strict", "--verify", "--time-budget=600"));
    options.addAll(List.of("--pipeline=" + file(".yaml"), "--stats=" + file(".json")));
    options.addAll(List.of("--log=" + file(".log"), "--histogram=" + file(".histogram")));
    for (String others : List.of("j*", "sun.*", "com.*", "*Lambda*")) {
      options.add("--skip=" + others + "::*");
    }
    List<String> arguments = new ArrayList<>(Programs.DETERMINISM);
    arguments.add("-XX:+UseG1GC");
    arguments.add("-XX:CompileCommand=quiet");
    arguments.add("-XX:CompileCommand=exclude,applications.Counted::*");
    arguments.add("-XX:CompileCommand=dontinline,applications.Counted$Apart::*");
    // So one call is inlined for some receivers and not for others.
    arguments.add("-XX:CompileCommand=dontinline,applications.Counted$Three::*");
    arguments.add("-XX:CompileCommand=dontinline,applications.Counted$Five::*");
    arguments.add("applications.Counted");
    jvm = new RunningJvm(jdk(), name, options, arguments.toArray(String[]::new));
  }

  @AfterAll
  void stop() {
    jvm.close();
  }

  private String explain(String methods) throws Exception {
    return jvm.order("explain", "text", "applications.Counted$" + methods);
  }

  private Counts counts(String methods) throws Exception {
    return Counts.inExplanation(jvm.order("explain", "json", "applications.Counted$" + methods));
  }

  /** What a request adds to all counts. */
  private Counts added(String request, String answer) throws Exception {
    Counts before = counts("*::*");
    assertEquals(answer, jvm.ask(request));
    return counts("*::*").minus(before);
  }

  /** Four threads take 12,000 steps each. */
  @Test
  void theCountsAreThoseOfTheProgram() throws Exception {
    assertEquals("true", jvm.ask("warm-rounds"));
    Counts added = added("rounds", "true");
    assertEquals(
        """
        Apart::branches 48000 entries
        Apart::branches ifne: 32000 taken
        Apart::branches ifne: 16000 not taken
        Apart::branches invokestatic Small::twice: 16000 inlined
        Apart::branches invokestatic Apart::fused: 32000 called
        Apart::cast 48000 entries
        Apart::cast checkcast Shape: 9600 null
        Apart::cast checkcast Shape: 38400 not null
        Apart::cast checkcast Shape: 19200 Four
        Apart::cast checkcast Shape: 9600 Three
        Apart::cast checkcast Shape: 9600 Five
        Apart::fused 32000 entries
        Apart::fused ifge: 24000 taken
        Apart::fused ifge: 8000 not taken
        Apart::lookup 48000 entries
        Apart::lookup lookupswitch: 12000 case 0
        Apart::lookup lookupswitch: 12000 case 1000
        Apart::lookup lookupswitch: 24000 default
        Apart::loop 48000 entries
        Apart::loop if_icmpge: 48000 taken
        Apart::loop if_icmpge: 72000 not taken
        Apart::loop invokestatic Small::twice: 72000 inlined
        Apart::many 48000 entries
        Apart::many instanceof java.lang.Number: 48000 not null
        Apart::many instanceof java.lang.Number: 4800 java.lang.String
        Apart::many instanceof java.lang.Number: 4800 java.lang.Integer
        Apart::many instanceof java.lang.Number: 4800 java.lang.Long
        Apart::many instanceof java.lang.Number: 4800 java.lang.Float
        Apart::many instanceof java.lang.Number: 4800 java.lang.Double
        Apart::many instanceof java.lang.Number: 4800 java.lang.Character
        Apart::many instanceof java.lang.Number: 4800 java.lang.Boolean
        Apart::many instanceof java.lang.Number: 4800 java.lang.Byte
        Apart::many instanceof java.lang.Number: 9600 other classes
        Apart::receivers 48000 entries
        Apart::receivers invokeinterface Shape::sides: 24000 Four
        Apart::receivers invokeinterface Shape::sides: 12000 Three
        Apart::receivers invokeinterface Shape::sides: 12000 Five
        Apart::receivers invokeinterface Shape::sides: 24000 inlined
        Apart::receivers invokeinterface Shape::sides: 24000 called
        Apart::table 48000 entries
        Apart::table tableswitch: 8000 case 0
        Apart::table tableswitch: 8000 case 1
        Apart::table tableswitch: 8000 case 2
        Apart::table tableswitch: 8000 case 4
        Apart::table tableswitch: 16000 default
        Four::sides 24000 entries
        Small::twice 88000 entries
        """
            .lines()
            .sorted()
            .toList(),
        added.lines());
  }

  /** The first inlined call deoptimizes, and the interpreter makes the second. */
  @Test
  void aDeoptimizationCountsNothingTwice() throws Exception {
    assertEquals("true", jvm.ask("warm-surprise"));
    assertEquals(
        List.of(
            "Apart::surprised 1 entries",
            "Apart::surprised invokestatic Small::magnitude: 1 inlined",
            "Small::magnitude 2 entries",
            "Small::magnitude ifge: 1 not taken",
            "Small::magnitude ifge: 1 taken"),
        added("surprise", "2 false").lines());
  }

  @Test
  void aRunningLoopCountsButIsNoEntry() throws Exception {
    jvm.awaitAlive("the loop has code", () -> jvm.ask("lap").equals("true"));
    jvm.ask("lap");
    assertEquals(
        List.of(
            "Apart::endless ifne: 1 not taken",
            "Apart::endless ifne: 11999 taken",
            "Apart::endless invokestatic lap: 1 called"),
        added("lap", "true").lines());
    assertFalse(counts("Apart::endless").has("Apart::endless entries"));
  }

  @Test
  void countsKeepNoClassFromUnloading() throws Exception {
    String row = "Apart::foreign instanceof java.lang.Number: Late";
    assertEquals("true", jvm.ask("load"));
    // Nothing reads the counts meanwhile, which would let go of the class too.
    jvm.awaitAlive("the class is unloaded", () -> jvm.ask("unload").equals("true"));
    assertEquals(5, counts("*::*").get(row + " (unloaded)"));
    assertFalse(counts("*::*").has("Late::getAsInt entries"));
  }

  /** Only the counters see the class {@code Seven}: the JVM's own tiers get five others. */
  @Test
  void aMethodIsCompiledOnceMoreAndTheCountsDecideWhatIsInlined() throws Exception {
    assertEquals("true", jvm.ask("warm-phased"));
    assertTrue(Integer.parseInt(jvm.ask("sevens " + 2 * THRESHOLD)) <= THRESHOLD + 1);
    assertEquals("true", jvm.ask("warm-phased"));
    assertEquals("" + 2 * THRESHOLD, jvm.ask("sevens " + 2 * THRESHOLD));
    assertEquals(THRESHOLD, counts("Limited::phased").get("Limited::phased entries"));
    awaitCompilations("phased", 2);
    String log = Files.readString(file(".log"));
    assertEquals(1, log.lines().filter(line -> line.contains("Seven::sides()I: inlined")).count());
    assertTrue(explain("Limited::phased").contains("compiled with the counts of " + THRESHOLD));
  }

  @Test
  void soIsALoopThatNeverEnds() throws Exception {
    jvm.awaitAlive(
        "the loop has its last code",
        () ->
            jvm.ask("limited-lap").equals("true")
                && explain("Limited::endless").contains("without counters"));
    assertEquals(List.of(), added("limited-lap", "true").lines());
    Counts counts = counts("Limited::endless");
    assertEquals(
        THRESHOLD,
        counts.get("Limited::endless ifne: taken")
            + counts.get("Limited::endless ifne: not taken"));
    awaitCompilations("endless(\\S+) osr@\\d+", 2);
  }

  /** Code is installed before it is logged. */
  private void awaitCompilations(String method, int expected) throws Exception {
    jvm.awaitAlive("the log has them", () -> compilations(method) >= expected);
    assertEquals(expected, compilations(method));
  }

  private long compilations(String method) throws Exception {
    return Files.readAllLines(file(".log")).stream()
        .filter(line -> line.matches(".* compiled \\S+Limited::" + method + "\\S*: .*"))
        .count();
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void theCountsOutlastASwapAndAreWrittenAtExit() throws Exception {
    assertEquals("true", jvm.ask("warm-rounds"));
    Counts before = counts("*::*");
    jvm.order("apply", "default");
    jvm.awaitAlive("the old code is gone", () -> jvm.count("retiring") == 0);
    assertEquals("true", jvm.ask("warm-rounds"));
    assertEquals(before, counts("*::*"));
    String text = explain("Apart::lookup");
    long keyZero = before.get("Apart::lookup lookupswitch: case 0");
    String row = "\n    Counted.java:\\d+ +1  lookupswitch: " + keyZero + " case 0, ";
    assertTrue(Pattern.compile(row).matcher(text).find(), text);

    Result result = jvm.finish();
    assertEquals(new Result(0, result.output(), ""), result);
    assertEquals(before, Counts.inStatistics(Programs.statistics(name)));
    Map<String, List<Long>> histogram = HistogramTest.rows(Files.readString(file(".histogram")));
    assertTrue(histogram.get("tableswitch").getFirst() >= 2, histogram::toString);
  }
}
