package dev.tenon.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.text.IrParser;
import dev.tenon.plugin.Reporter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
  private static final String FUNCTION =
      """
      func @f(%x: i32) -> i32 {
        %y = add %x, 0
        %z = mul %y, %y
        return %z
      }
      """;

  @TempDir Path directory;
  private final List<String> warnings = Collections.synchronizedList(new ArrayList<>());

  private Run open(Limits limits) throws IOException {
    return new Run(
        new Reporter.Request(
            directory, "title", List.of(), List.of(), it -> it.method() + "\n", warnings::add),
        limits);
  }

  /** A compilation with a first phase that does nothing, and a second that does this. */
  private static void compile(Run run, Consumer<Function> phase) {
    Function function = IrParser.parse(FUNCTION).getFirst();
    Reporter.Trace trace = run.trace();
    trace.begun(function);
    trace.afterPhase("first", function);
    phase.accept(function);
    trace.afterPhase("second", function);
    trace.ended(record());
  }

  private static CompilationRecord record() {
    return new CompilationRecord(
        "A::f(I)I",
        1,
        null,
        1,
        CompilationRecord.Outcome.COMPILED,
        "",
        List.of(),
        0,
        Map.of(),
        0,
        0,
        List.of(),
        List.of());
  }

  private String read(String file) throws IOException {
    return Files.readString(directory.resolve(file));
  }

  private String dossier(int number) throws IOException {
    String packed = read("tenon-run-1/methods/" + number + ".js").split("\"", -1)[1];
    try (InputStream input =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
      return new String(input.readAllBytes(), UTF_8);
    }
  }

  private static int count(String text, String part) {
    return (text.length() - text.replace(part, "").length()) / part.length();
  }

  private List<String> names(String folder) throws IOException {
    try (Stream<Path> files = Files.list(directory.resolve(folder))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private static void inParallel(int times, Callable<?> work) throws Exception {
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      for (Future<?> done : threads.invokeAll(Collections.nCopies(times, work::call))) {
        done.get();
      }
    }
  }

  @Test
  void aLaterRunKeepsAllElseInTheDirectory() throws IOException {
    compile(open(Limits.USUAL), _ -> {});
    String first = dossier(1);
    Files.writeString(directory.resolve("tenon-run-1/notes.txt"), "mine");
    Files.writeString(directory.resolve("tenon-run-2"), "mine too");
    open(Limits.USUAL);
    assertEquals(List.of("index.html", "tenon-run-1", "tenon-run-2", "tenon-run-3"), names(""));
    assertEquals(first, dossier(1));
    assertEquals("mine, mine too", read("tenon-run-1/notes.txt") + ", " + read("tenon-run-2"));
    assertTrue(read("index.html").contains("\"tenon-run-3/app.js\""));
    assertEquals(List.of(), warnings);
  }

  @Test
  void aPageThatTheUserWroteOrEditedOrLinkedStays() throws IOException {
    open(Limits.USUAL);
    Path page = directory.resolve("index.html");
    Path copy = Files.copy(page, directory.resolve("copy.html"));
    for (String text : List.of("", "<p>mine", read("index.html").replace("Tenon report", "Mine"))) {
      Files.writeString(page, text);
      open(Limits.USUAL);
      assertEquals(text, read("index.html"));
    }
    Files.delete(page);
    Files.createSymbolicLink(page, copy);
    open(Limits.USUAL);
    assertTrue(Files.isSymbolicLink(page));
    assertEquals(4, warnings.size());
    assertTrue(warnings.getLast().endsWith("open " + directory.resolve("tenon-run-5/index.html")));
  }

  @Test
  void runsThatStartTogetherGetAFolderEach() throws Exception {
    inParallel(8, () -> open(Limits.USUAL));
    assertEquals(1 + 8, names("").size());
    assertEquals(List.of(), warnings);
  }

  @Test
  void threadsLoseNoEntry() throws Exception {
    Run run = open(Limits.USUAL);
    inParallel(2 * Catalogue.PART + 1, Executors.callable(() -> compile(run, _ -> {})));
    assertEquals(2 * Catalogue.PART + 1, names("tenon-run-1/methods").size());
    assertEquals(Catalogue.PART, count(read("tenon-run-1/list/1.js"), "A::f"));
    assertTrue(read("tenon-run-1/list/1.js").contains("\"more\":true"));
    assertEquals(1, count(read("tenon-run-1/list/2.js"), "A::f"));
  }

  @Test
  void aLineIsKeptOnceAndAReplacementIsRecorded() throws IOException {
    compile(
        open(Limits.USUAL),
        function -> {
          Instruction sum = function.entry().first();
          sum.replaceWith(sum.operand(0));
          sum.remove();
        });
    String json = dossier(1);
    assertEquals(1, count(json, "return %z"), json);
    assertTrue(json.contains("\"step\":\"first\",\"runs\":[0,4],\"replaced\":[]"), json);
    assertTrue(json.matches(".*\"runs\":\\[0,1,4,5,3,4],\"replaced\":\\[\\[\\d+,\"%x\"]].*"), json);
  }

  @Test
  void onlyTheLastAttemptCounts() throws IOException {
    Function abandoned = IrParser.parse(FUNCTION).getFirst();
    Function last = IrParser.parse(FUNCTION).getFirst();
    Reporter.Trace trace = open(Limits.USUAL).trace();
    trace.begun(abandoned);
    trace.afterPhase("early", abandoned);
    trace.begun(last);
    trace.afterPhase("stuck", abandoned);
    trace.afterPhase("good", last);
    trace.ended(record());
    assertEquals(1, count(dossier(1), "\"step\""));
    assertTrue(dossier(1).contains("\"good\""));
  }

  @Test
  void irPastItsLimitIsLeftOut() throws IOException {
    compile(open(new Limits(1 << 20, 100, 10, 50)), _ -> {});
    assertEquals(2, count(dossier(1), "too large"));
    assertFalse(dossier(1).contains("return %z"));
  }

  @Test
  void aFullReportOnlyListsAndThenStops() throws IOException {
    Run run = open(new Limits(2 * 4096, 30, 5, 1000));
    for (int i = 0; i < 9; i++) {
      compile(run, _ -> {});
    }
    assertEquals(List.of("1.js", "2.js"), names("tenon-run-1/methods"));
    assertEquals(3, count(read("tenon-run-1/list/0.js"), "\"detailed\":false"));
    assertEquals("A::f(I)I\n".repeat(3), read("tenon-run-1/remarks.jsonl"));
    assertEquals(3, warnings.size(), warnings::toString);
  }
}
