package dev.tenon.itests.litmus;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.processors.JCStressTestProcessor;

/**
 * Has jcstress run the tests in {@code src/test/litmus}, each in a JVM whose top tier is Tenon. It
 * needs two idle processors. The property {@code litmus.tests} is a regular expression that selects
 * some, and {@code litmus.millis} is the length of each of a test's rounds.
 */
@Tag("long")
@Isolated
class LitmusTest {
  private static final String CONTROL = "litmus.StoreBuffering.Control";
  private static final Path CLASSES = Programs.WORK.resolve("litmus-classes");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @Test
  void noForbiddenOutcomeAppears() throws Exception {
    compile();
    Path directory = Files.createTempDirectory(Programs.WORK, "litmus-");
    Result run = stress(directory);
    List<TestResult> results = results(directory);
    List<String> statistics = new ArrayList<>();
    for (Path file : files(directory, "stats-")) {
      statistics.add(Files.readString(file));
    }
    for (TestResult result : results) {
      System.out.println(result.getName() + outcomes(result));
    }
    assertEquals(0, run.status(), run.error() + "see " + directory);
    for (TestResult result : results) {
      assertTrue(result.getTotalCount() > 0, result.getName() + " did not run");
      for (String actor : List.of("first", "second")) {
        String loop = loopOf(result.getName(), actor);
        assertTrue(statistics.stream().anyMatch(json -> json.contains(loop)), "no code: " + loop);
      }
    }
    assertTrue(
        results.stream()
            .anyMatch(result -> result.getName().equals(CONTROL) && result.getCount("0, 0") > 0),
        "the control saw no reordering, so the run shows nothing; are two processors idle?");
  }

  /** The method in which jcstress repeats an actor, and into which that is inlined. */
  private static String loopOf(String test, String actor) {
    String holder = test.substring("litmus.".length()).replace('.', '_');
    return "\"litmus.%s_jcstress$JcstressThread_%s::jcstress_stride_%2$s(".formatted(holder, actor);
  }

  private static void compile() throws IOException {
    Files.createDirectories(CLASSES);
    List<String> arguments =
        new ArrayList<>(List.of("-processor", JCStressTestProcessor.class.getName()));
    arguments.addAll(List.of("-cp", CLASS_PATH, "-d", CLASSES.toString()));
    files(Path.of("src/test/litmus/litmus"), "").forEach(file -> arguments.add(file.toString()));
    Programs.tool("javac", arguments.toArray(String[]::new));
  }

  private static Result stress(Path directory) throws Exception {
    List<String> tenon =
        List.of(Programs.TENON, "--wait", "--strict", "--stats", "stats-%p.json", "flags");
    Result flags =
        Programs.run(Programs.process("litmus-flags", tenon).directory(directory.toFile()));
    // The launcher's quoting is also that of an argument file.
    Files.writeString(directory.resolve("flags"), flags.output());
    List<String> command =
        new ArrayList<>(List.of(Programs.JAVA, "-cp", CLASSES + ":" + CLASS_PATH));
    command.addAll(
        List.of("org.openjdk.jcstress.Main", "-jvmArgs", "@flags -Xbatch -XX:-RestrictContended"));
    command.addAll(List.of("-c", "2", "-af", "NONE", "-sc", "false", "-pth", "false", "-f", "1"));
    command.addAll(List.of("-iters", "4", "-time", System.getProperty("litmus.millis", "1000")));
    command.addAll(List.of("-t", CONTROL + "|" + System.getProperty("litmus.tests", "litmus")));
    ProcessBuilder builder = Programs.process("litmus", command).directory(directory.toFile());
    Process process = builder.start();
    process.waitFor(1, TimeUnit.HOURS);
    return Programs.await(builder, process);
  }

  private static List<TestResult> results(Path directory) throws Exception {
    List<Path> found = files(directory, "jcstress-results-");
    assertFalse(found.isEmpty(), "jcstress left no results; see litmus.out in " + Programs.WORK);
    InProcessCollector collector = new InProcessCollector();
    DiskReadCollector reader = new DiskReadCollector(found.getFirst().toString(), collector);
    reader.dump();
    reader.close();
    return List.copyOf(collector.getTestResults());
  }

  private static List<String> outcomes(TestResult result) {
    return result.getStateKeys().stream()
        .sorted()
        .map(state -> "(" + state + ") x " + result.getCount(state))
        .toList();
  }

  private static List<Path> files(Path directory, String prefix) throws IOException {
    try (Stream<Path> all = Files.list(directory)) {
      return all.filter(file -> file.getFileName().toString().startsWith(prefix)).toList();
    }
  }
}
