package dev.tenon.itests.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import dev.tenon.itests.live.TestBundle;
import dev.tenon.platform.Json;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reports of real compilations, as a user sees them in a browser. */
class ReportTest {
  private static final Path SOURCES = Path.of("src/test/programs").toAbsolutePath();
  private static final String DOT = "applications.Reported::dot";
  private static final String OUTER = "applications.Reported::outer";
  private static final String MARKUP = "</script><img src=x onerror=\"globalThis.ran = true\"> é";

  @TempDir static Path directory;
  private static Browser browser;

  /** That of a JVM which swapped its reporter, and was then killed. */
  private static Path jit;

  @BeforeAll
  static void runAndKill() throws Exception {
    jit = directory.resolve("a report #1, 100% é");
    List<String> options =
        List.of(
            "--strict",
            "--verify",
            "--report=" + jit,
            "--source-path=" + SOURCES,
            "--only=" + DOT,
            "--only=" + OUTER);
    try (RunningJvm jvm = new RunningJvm("report", options, "applications.Reported")) {
      jvm.awaitAlive("the first run has both methods", () -> listsBoth(1));
      jvm.order("install", TestBundle.rebuilt("report", "other", directory.resolve("report.jar")));
      jvm.awaitAlive("the new reporter has them too", () -> listsBoth(2));
      assertEquals("", jvm.errors());
      ProcessHandle process = ProcessHandle.of(jvm.pid()).orElseThrow();
      process.destroyForcibly();
      process.onExit().join();
    }
    browser = new Browser(directory);
  }

  private static boolean listsBoth(int run) throws IOException {
    Path list = jit.resolve("tenon-run-" + run + "/list/0.js");
    String text = Files.exists(list) ? Files.readString(list) : "";
    return text.contains(DOT) && text.contains(OUTER);
  }

  @AfterAll
  static void closeTheBrowser() throws IOException {
    if (browser != null) {
      browser.close();
    }
  }

  private static void show(Path report, String method, String tab) throws IOException {
    browser.open(report.resolve("index.html"), "");
    browser.click(".methods a", method);
    browser.click(".tabs a", tab);
    browser.expect(tab, "text('.tabs [aria-current]')");
  }

  @Test
  void theListIsSearchedAndLeadsToOtherRuns() throws IOException {
    browser.open(jit.resolve("index.html"), "");
    browser.expectText("applications.Reported::dot(int[], int[])", ".methods a");
    browser.expectText("parser", ".times td");
    browser.photograph("list");
    browser.type("reported::OUT*");
    browser.expect(
        "applications.Reported::outer(int)", "[...new Set(text('.methods a').split('|'))]");
    browser.click(".runs button", "Look");
    browser.click(".runs a", "Run 1: applications.Reported");
    browser.expectText("run 1", "#top");
    browser.expectText("dot", ".methods a");
  }

  @Test
  void remarksStandUnderTheirSourceLine() throws IOException {
    show(jit, "dot", "Overview");
    browser.expect(
        true,
        """
        all(".remarks").some((it) => it.firstChild.textContent.includes("i < a.length")
          && it.textContent.includes("vectorized"))""");
    browser.expectText("allocation", ".times td");
    browser.photograph("overview");
    String lines = Files.readString(jit.resolve("tenon-run-1/remarks.jsonl"));
    assertTrue(lines.lines().anyMatch(it -> it.matches("\\{.*::dot.*loop-vectorized.*}")), lines);
  }

  @Test
  void theInlineTreeNestsAndFolds() throws IOException {
    show(jit, "outer", "Inlining");
    String rows =
        """
        all(".tree tbody tr:not([hidden])")
          .map((it) => it.dataset.depth + " " + it.querySelector("b").textContent)""";
    browser.expect("0 Reported::middle,1 Reported::inner,0 Integer::signum", rows);
    browser.photograph("inlining");
    browser.click("button.fold", "");
    browser.expect("0 Reported::middle,0 Integer::signum", rows);
  }

  @Test
  void eachPhaseHasItsChangesMarked() throws IOException {
    show(jit, "dot", "IR");
    browser.expectText("array_get.int", ".text .same");
    browser.click(".phases a", "lowering");
    browser.expectText("array_get.int", ".text .removed");
    browser.expectText("load.int", ".text .added");
    browser.expect(0, "all('.text .state').length");
    browser.photograph("ir");
    browser.click(".toggle", "Only changes");
    browser.expect(0, "all('.text .code.same').length");
    browser.click(".toggle", "Only changes");
    browser.expect(true, "all('.text .code.same').length > 0");
    browser.click(".toggle", "Frame states");
    browser.expectText("locals(", ".text .state");
    browser.press("]");
    browser.expectText("After cleanup", ".tools");
    browser.read("history.back()");
    browser.expectText("After lowering", ".tools");
  }

  @Test
  void aValueIsFollowedIntoTheMachineCode() throws IOException {
    show(jit, "dot", "IR");
    browser.click(".text .op", "array_get.int");
    browser.expect("parser", "text('.follow li:first-child > a')");
    browser.expectText("vector_array_get", ".follow .added");
    browser.expectText("replaced by %", ".follow small");
    browser.expectText("sum += a[i] * b[i];", ".follow .source");
    browser.click(".follow a", "lowering");
    browser.expectText("load.int", ".text .line.followed");
    browser.prefer("dark");
    browser.photograph("follow");
    browser.prefer("light");
    browser.click(".follow a", "machine code");
    browser.expectText("[", ".machine.followed");
    browser.press("Escape");
    browser.expect(0, "all('.follow, .followed').length");
  }

  @Test
  void theGraphHasEveryBlockAndItsLoops() throws IOException {
    show(jit, "dot", "IR");
    browser.click(".phases a", "cleanup");
    browser.expectText("After cleanup", ".tools");
    String blocks = browser.read("text('.text .heading:not(.removed) b')");
    browser.click(".tabs a", "Graph");
    browser.expect(blocks, "text('.node .heading b')");
    browser.expect(true, "all('.edge.back').length >= 2");
    browser.click("button", "Fit");
    browser.expect(true, "all('.canvas').every((it) => it.scrollHeight <= it.clientHeight + 1)");
    browser.photograph("graph");
  }

  @Test
  void eachPassHasItsMachineIr() throws IOException {
    show(jit, "dot", "Machine IR");
    browser.expect("selection|allocation|validation|layout|encoding", "text('.phases .step')");
    browser.expect("validation|encoding", "text('.phases .idle .step')");
    String registers = "/v\\d+\\S*@(r|xmm)/.test(text('.text'))";
    browser.expect(false, registers);
    browser.expect(false, "/Lambda|dev\\.tenon/.test(text('.text'))");
    browser.press("]");
    browser.expectText("After allocation", ".tools");
    browser.expect(true, registers);
    browser.expectText("move ", ".text .added");
    browser.photograph("passes");
  }

  @Test
  void codeStandsBesideItsSourceWhichStaysText() throws IOException {
    show(jit, "dot", "Machine code");
    assertBeside("sum += a[i] * b[i]; // " + MARKUP, "mul");
    browser.expect("0 undefined", "all('img').length + ' ' + globalThis.ran");
    browser.photograph("code");
    String target = browser.read("all('.machine a')[0].dataset.jump");
    browser.click(".machine a", "");
    browser.expect(target, "all('.pointed')[0]?.dataset.offset");

    show(jit, "outer", "Machine code");
    assertBeside("return x * x;", "mul");
    browser.expectText("in Reported::inner, from Reported.java:18", ".origin");
  }

  /** Were an instruction written without its note, the row before it would be too long. */
  @Test
  void theRowsOfTheCodeAreThoseThatLlvmReads() throws IOException {
    show(jit, "dot", "Machine code");
    browser.click(".toggle", "Bytes");
    browser.expect(true, "all('.bytes').length > 50");
    List<String> rows =
        List.of(
            browser
                .read(
                    """
                    all(".machine").filter((it) => it.querySelector(".op")
                        && !/^(nop|constants)/.test(it.querySelector(".op").textContent))
                      .map((it) => it.querySelector(".bytes").textContent)""")
                .split(",", -1));
    String bytes = String.join("", rows).replaceAll("..", "0x$0 ");
    String listing = Tool.LLVM_MC.pipe(bytes, "--disassemble");
    assertEquals(
        rows.size(), listing.lines().filter(line -> line.matches("\t[a-z].*")).count(), listing);
  }

  @Test
  void bothColourSchemesAreReadable() throws IOException {
    browser.open(jit.resolve("index.html"), "");
    String lightInk =
        """
        [getComputedStyle(document.body)]
          .map((it) => [it.color, it.backgroundColor].map((rgb) => rgb.match(/\\d+/)[0] > 128))""";
    browser.prefer("dark");
    browser.expect("true,false", lightInk);
    browser.prefer("light");
    browser.expect("false,true", lightInk);
  }

  @Test
  void compileReportsAnotherMachine() throws Exception {
    Path report = directory.resolve("aarch64");
    assertEquals(new Result(0, "", ""), compile("aarch64", "--report=" + report, DOT));
    show(report, "dot", "Machine code");
    assertBeside("return sum;", "ret");
    browser.expectText("v0.4s", ".machine");
  }

  @Test
  @Tag("long")
  void aReportChangesNoCode() throws Exception {
    assertEquals(0, compile("aarch64", "--report=" + directory.resolve("same"), DOT).status());
    Path reported = Files.move(directory.resolve("out.o"), directory.resolve("reported.o"));
    Path output = directory.resolve("out.o");
    RunningJvm.tenon("compile", "--target=aarch64", "-cp", Programs.CLASSES, "-o", output, DOT);
    assertEquals(-1, Files.mismatch(reported, output));
  }

  @Test
  void aKernelHasItsRegistersAndARefusalItsReason() throws Exception {
    Path report = directory.resolve("gcn");
    Result result =
        compile(
            "gcn",
            "--report=" + report,
            "applications.Reported::scale",
            "applications.Reported::locked");
    assertEquals(1, result.status(), result.error());
    show(report, "scale", "Overview");
    browser.expectText("Occupancy10 of 10", ".card");
    browser.expect(true, "/VGPRs[1-9] of 256.*SGPRs\\d+ of 102/.test(text('.card'))");
    browser.expect("no findings|no findings|no findings", "text('.check .badge')");
    browser.photograph("kernel");
    browser.click(".tabs a", "Machine IR");
    browser.expectText("p_start", ".text .code");
    browser.click(".phases a", "waits");
    browser.expectText("s_waitcnt", ".text .added");
    browser.click(".tabs a", "Machine code");
    assertBeside("values[i] *= factor;", "v_mul_f32");

    show(report, "locked", "IR");
    browser.expectText("it takes a lock", ".masthead .notice");
    browser.expectText("lock", ".text .op");
  }

  @Test
  @Tag("long")
  void aFailedCompilationShowsTheIrUpToItsFailure() throws Exception {
    Path report = directory.resolve("wreck");
    List<String> options = wrecking("native", report);
    options.add(DOT);
    Result result = compile("x86-64", options.toArray(String[]::new));
    assertEquals(1, result.status(), result.error());
    assertFalse(result.error().contains("--report"), result.error());
    show(report, "dot", "IR");
    browser.expect("failed", "text('h1 .badge')");
    browser.expect("parser|inliner|wreck", "text('.phases .step')");
    browser.click(".tabs a", "Graph");
    browser.click(".phases a", "wreck");
    browser.expectText("After wreck", ".tools");
  }

  @Test
  @Tag("long")
  void aCompilationThatGoesOnWithoutAFailedPhaseIsMarkedAsRetried() throws Exception {
    Path report = directory.resolve("retried");
    List<String> options = wrecking("default", report);
    options.add("--only=" + DOT);
    Path list = report.resolve("tenon-run-1/list/0.js");
    try (RunningJvm jvm = new RunningJvm("retried", options, "applications.Reported")) {
      jvm.awaitAlive(
          "the method is listed", () -> Files.exists(list) && Files.readString(list).contains(DOT));
    }
    show(report, "dot", "IR");
    browser.expect("compiled|retried", "text('h1 .badge')");
  }

  /** Options that report on a pipeline with one more phase, which breaks the IR. */
  private static List<String> wrecking(String pipeline, Path report) throws Exception {
    Path jar =
        TestBundle.phase("wreck", "function.entry().terminator().remove();")
            .build(directory.resolve("wreck-" + pipeline + ".jar"));
    Path manifest =
        Files.writeString(
            directory.resolve("wreck-" + pipeline + ".yaml"),
            "version: 1\nextends: " + pipeline + "\ninsert: [{phase: wreck, after: inliner}]");
    return new ArrayList<>(
        List.of("--verify", "--bundle=" + jar, "--pipeline=" + manifest, "--report=" + report));
  }

  @Test
  void unusableOptionsStopTheLaunch() throws Exception {
    Path file = Files.writeString(directory.resolve("notes.txt"), "mine");
    assertEquals(
        new Result(2, "", "tenon: " + file + ": not a directory\n"),
        RunningJvm.tenon(
            "--report", file, "java", "-cp", Programs.CLASSES, "applications.Reported"));
    assertEquals("mine", Files.readString(file));
    Result alone = RunningJvm.tenon("--report-filter", DOT, "java", "-version");
    assertNotEquals(0, alone.status());
    assertTrue(alone.error().contains("--report-filter: needs --report DIR"), alone.error());
  }

  private static Result compile(String target, String... more) throws Exception {
    List<Object> command = new ArrayList<>(List.of("--source-path", SOURCES, "compile"));
    command.addAll(List.of("--target", target, "-cp", Programs.CLASSES));
    command.addAll(List.of("-o", directory.resolve("out.o")));
    command.addAll(List.of(more));
    return RunningJvm.tenon(command.toArray());
  }

  /** Some instruction with this in its mnemonic must stand beside the line. */
  private static void assertBeside(String line, String mnemonic) throws IOException {
    browser.expect(
        true,
        """
        all(".group").some((it) => it.querySelector(".source")?.textContent === %s
          && [...it.querySelectorAll(".op")].some((op) => op.textContent.includes("%s")))"""
            .formatted(Json.quote(line), mnemonic));
  }
}
