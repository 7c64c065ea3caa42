package dev.tenon.itests.jit;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of stress has its effect on a running JVM, by HotSpot's own account, and no other. */
class StressTest {
  private static final List<String> SCENARIOS = List.of("StressScenarios");

  private static final String TRACING =
      "-XX:CompileCommand=dontinline,cases.*::opaque -XX:CompileCommand=exclude,cases.*::checksum"
          + " -XX:+UnlockDiagnosticVMOptions -XX:+TraceDeoptimization -XX:+DisplayVMOutputToStderr";

  private record Run(String trace, String log) {}

  /** Fails unless the answer is the interpreter's. */
  private static Run run(String name, String pipeline, String... options) throws Exception {
    Result result =
        Launch.of(pipeline, TRACING).drive(name, SCENARIOS, Launch.answers(SCENARIOS), options);
    String where = "see " + WORK.resolve(name) + ".*";
    assertEquals("StressScenarios.everyKindOfPlace: ok\n", result.output(), where);
    assertEquals(0, result.status(), where);
    return new Run(result.error(), Files.readString(WORK.resolve(name + ".log")));
  }

  private static List<String> find(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(MatchResult::group).toList();
  }

  /** The second inliner expands an intrinsic's slow path again, as random pipelines do. */
  @Test
  void guardsFailAgainAndAgainInCodeThatStays() throws Exception {
    Path manifest =
        Files.writeString(
            WORK.resolve("two-inliners.yaml"),
            "version: 1\nextends: default\ninsert: [{phase: inliner, after: intrinsics}]\n");
    Run run = run("stress-guards", manifest.toString(), "--stress", "guards");
    List<String> traps =
        find("UNCOMMON TRAP method=\\S+StressScenarios.work.*action=none", run.trace());
    assertTrue(traps.size() >= 15 && traps.size() < 1000, traps::toString);
    assertTrue(Set.copyOf(find("bci=\\d+", traps.toString())).size() >= 3, traps::toString);
  }

  @Test
  void everyKindOfSafepointIsDeoptimized() throws Exception {
    String keepPolls = "--set=loop-fragments.few-trips=0";
    String trace = run("stress-safepoints", "default", "--stress", "safepoints", keepPolls).trace();
    String frame = "mode=%d\\s+Virtual frames.*\\s+VFrame 0 .*StressScenarios.work\\S+ - %s ";
    // Those of the poll, the allocation, what follows the lock, and the call. Mode 1 is for a frame
    // that has an exception thrown into it.
    for (String place :
        List.of(
            frame.formatted(0, "\\w*iload"),
            frame.formatted(0, "newarray"),
            frame.formatted(0, "aload"),
            frame.formatted(0, "invokestatic"),
            frame.formatted(1, "invokestatic"))) {
      assertTrue(find(place, trace).size() >= 3, place);
    }
  }

  @Test
  void theCompilersOwnChoicesAreLoggedAndFollowTheSeed() throws Exception {
    String choices = "stress at \\S+::copy.*--stress-seed \\d, with phases: .*";
    String all = run("stress-all", "default", "--stress", "all", "--stress-seed", "1").log();
    String some =
        run(
                "stress-some",
                "default",
                "--stress",
                "registers,order",
                "--stress=pipelines",
                "--stress-seed=2")
            .log();
    assertNotEquals(
        find("phases: .*", find(choices, all).getFirst()),
        find("phases: .*", find(choices, some).getFirst()));
  }

  /** Stress changes what is inlined, so the launch drops the cases' demands for that. */
  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"guards", "safepoints", "registers", "order", "pipelines", "all"})
  void theCasesKeepTheirAnswers(String kinds) throws Exception {
    List<String> classes = new ArrayList<>();
    Suite.GENERAL.forEach(suite -> classes.addAll(suite.classes));
    if (kinds.matches("guards|safepoints|all")) {
      // A loop that is sent to C1's code while its shared arena closes can crash as in JDK-8364167.
      classes.remove("ThreadScenarios");
    }
    String name = "stress-cases-" + kinds;
    Result result =
        Launch.of("default", "").drive(name, classes, Launch.answers(classes), "--stress", kinds);
    assertEquals(0, result.status(), result.error());
    assertEquals(
        List.of(),
        result
            .output()
            .replace(Launch.JVMCI_OUT_OF_MEMORY, "")
            .lines()
            .filter(line -> !line.endsWith(": ok"))
            .toList());
  }
}
