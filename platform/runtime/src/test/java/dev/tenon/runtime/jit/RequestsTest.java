package dev.tenon.runtime.jit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.boot.Engine.Outcome;
import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.runtime.Fakes;
import dev.tenon.runtime.bisect.Probe;
import dev.tenon.runtime.pipeline.Catalog;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.report.ReportDesk;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sends requests through a pipeline that uses one phase twice, as "early" and "late". */
class RequestsTest {
  private static final String METHOD = "p.A::run()V";
  private static final Option<Integer> DEPTH = Option.integer("depth", 1, 0, 9, "");

  @TempDir Path directory;

  private final List<MachineCode> installed = new ArrayList<>();
  private final List<String> blamed = new ArrayList<>();
  private final Statistics statistics = new Statistics(true);
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();

  @Test
  void runsEachUseWithItsOptionsThenInstalls() {
    List<Integer> depths = new ArrayList<>();
    Outcome outcome = answer(Map.of(), (_, context) -> depths.add(context.option(DEPTH)));
    assertEquals(List.of(1, 2), depths);
    assertEquals(List.of(Fakes.CODE), installed);
    assertEquals(new Outcome(null, false, 20), outcome);
    assertLogged("#7 compiled p.A::run()V: 30 bytecodes to 2 bytes");
    assertCounted("\"compiled\": 1,\n  \"osr\": 0,\n  \"failed\": 0,\n  \"declined\": {},");
    assertCounted("\"bytecodes\": 30,\n");
    assertCounted("{\"name\": \"p.A::run()V\", \"osr\": false, \"id\": 7, ");
    assertCounted("\"late\": ");
  }

  @Test
  void countsOnStackReplacement() {
    requests(Map.of(), (_, _) -> {}).answer(Fakes.compilation(METHOD, 12, installed));
    assertLogged("compiled p.A::run()V osr@12");
    assertCounted("\"compiled\": 1,\n  \"osr\": 1,");
  }

  @Test
  void aPhaseUsedTwiceIsOneServiceWithItsFirstOptions() {
    List<Integer> depths = new ArrayList<>();
    answer(
        Map.of(),
        (_, context) -> {
          assertEquals(List.of(), context.services(Runnable.class));
          context.services(Fakes.FakePhase.class).stream()
              .map(service -> service.context().option(DEPTH))
              .forEach(depths::add);
        });
    assertEquals(List.of(1, 1), depths);
  }

  @Test
  void aDeclinedMethodIsCountedByReason() {
    Outcome outcome =
        answer(
            Map.of(),
            (_, _) -> {
              throw new Declined("too early", true);
            });
    assertEquals(new Outcome("too early", true, 0), outcome);
    assertEquals(List.of(), blamed);
    assertCounted("\"failed\": 0,\n  \"declined\": {\n    \"too early\": 1\n  },");
  }

  @Test
  void aFullHeapIsNobodysFault() {
    Outcome outcome =
        answer(
            Map.of(),
            (_, _) -> {
              throw new OutOfMemoryError();
            });
    assertEquals(new Outcome("out of memory", true, 0), outcome);
    assertEquals(List.of(), blamed);
  }

  @Test
  void aFailureIsBlamedOnTheUseThatThrew() {
    answer(
        Map.of("log", "x", "log-filter.1", "Other::*"),
        (_, context) -> {
          if (context.option(DEPTH) == 2) {
            throw new StackOverflowError("say \"é\"\n");
          }
        });
    assertEquals("late on " + METHOD, blamed.getFirst());
    assertLogged("#7 failed p.A::run()V in late: java.lang.StackOverflowError");
    assertCounted("StackOverflowError: say \\\"\\u00e9\\\"\\u000a\"}");
  }

  @Test
  void aSkippedMethodReachesNoPhase() {
    List<Function> seen = new ArrayList<>();
    Outcome outcome = answer(Map.of("skip.1", "p.*::run"), (function, _) -> seen.add(function));
    assertEquals(new Outcome("skipped", false, 0), outcome);
    assertEquals(List.of(), seen);
  }

  @Test
  void logsRemarksAndDumps() {
    answer(Map.of("log", "x", "dump.1", "p.A::*"), (_, context) -> context.remark(null, "hello"));
    assertLogged("#7 early at p.A::run()V: hello");
    assertLogged("#7 p.A::run()V after late\nversion ");
    assertLogged("frame of 16 bytes\n12ab");
  }

  @Test
  void theFilterSilencesOtherMethods() {
    List<Boolean> remarking = new ArrayList<>();
    answer(
        Map.of("log", "x", "log-filter.1", "Other::*"),
        (_, context) -> remarking.add(context.detailing()));
    assertEquals(List.of(false, false), remarking);
    assertEquals("", log.toString(UTF_8));
  }

  private Outcome answer(Map<String, String> settings, BiConsumer<Function, Context> phase) {
    return requests(settings, phase)
        .answer(Fakes.compilation(METHOD, Compilation.METHOD_ENTRY, installed));
  }

  private LiveCompiler requests(Map<String, String> settings, BiConsumer<Function, Context> phase) {
    Catalog catalog =
        Fakes.catalog(
            new Fakes.FakePhase(
                Description.of("work", "")
                    .providing(Description.PARSED)
                    .breaking(Description.EMPTY)
                    .withOptions(DEPTH),
                (function, context) -> {
                  Rig.parse(function);
                  phase.accept(function, context);
                }));
    String manifest = "version: 1\nphases: [work: {id: early}, work: {id: late, depth: 2}]";
    Fakes.FakeHost host = new Fakes.FakeHost(Set.of());
    LiveCompiler compiler =
        new LiveCompiler(
            new FakeVm(),
            Settings.from(settings),
            Logs.to(log),
            statistics,
            Probe.NONE,
            ReportDesk.NONE,
            new Chronicle(new FakeVm(), Settings.from(settings), Logs.to(log), blamed::add),
            (method, failure) -> blamed.add(failure.step() + " on " + method));
    Generation generation = Generation.resolve(Fakes.manifest(directory, manifest), catalog, host);
    compiler.publish(new Candidate(1, host, generation, _ -> true, () -> {}));
    return compiler;
  }

  private void assertLogged(String text) {
    assertTrue(log.toString(UTF_8).contains(text), log.toString(UTF_8));
  }

  private void assertCounted(String text) {
    assertTrue(statistics.toJson().contains(text), statistics.toJson());
  }
}
