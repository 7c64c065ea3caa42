package dev.tenon.itests.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import dev.tenon.itests.live.TestBundle;
import dev.tenon.testkit.Tool;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The flight recorder and perf on the program {@code Sampled}. Its loop has no safepoint in the
 * methods that it inlines, so a sample gets there only by the positions that Tenon adds.
 */
class ProfilersTest {
  private static final Marked SAMPLED = new Marked("Sampled");
  private static final String HOT = "applications.Sampled$Cases::hot(JI)J";
  private static final int LEAST_SAMPLES = 150;

  @TempDir Path directory;

  @Test
  void theFlightRecorderIsLeftAloneUntilItRunsAndThenGetsEventsAndLines() throws Exception {
    Path classes = directory.resolve("classes.txt");
    String[] arguments = SAMPLED.javaArguments("-Xlog:class+load:file=" + classes);
    try (RunningJvm jvm = new RunningJvm("recorded", List.of("--wait"), arguments)) {
      jvm.awaitAlive(
          "a method runs Tenon's code",
          () -> {
            jvm.ask("early");
            return jvm.order("explain", "text", "*Cases::early").contains("It runs Tenon's code.");
          });
      assertTrue(Files.readString(classes).contains("dev.tenon.runtime.jit.Chronicle"));
      assertFalse(Files.readString(classes).contains("jdk.jfr."));

      jvm.ask("record");
      jvm.ask("warm");
      RecordedEvent compiled = await(jvm, "dev.tenon.Compilation", "method", HOT);
      assertEquals("compiled", compiled.getString("outcome"));
      assertEquals(1, compiled.getInt("generation"));
      assertTrue(
          compiled.getInt("codeSize") > 0 && compiled.getDuration("compileTime").isPositive());
      checkSamples(jvm);

      jvm.order("apply", failingOnDoomed());
      assertEquals(2, await(jvm, "dev.tenon.Swap", "cause", "apply").getInt("generation"));
      jvm.ask("doom");
      assertEquals(
          "thrower", await(jvm, "dev.tenon.Quarantine", "cause", "no luck").getString("step"));
      assertEquals(0, jvm.finish().status());
    }
  }

  private Path failingOnDoomed() throws Exception {
    TestBundle.phase(
            "thrower",
            "if (function.name().contains(\"doomed\")) throw new IllegalStateException(\"no luck\");")
        .build(directory.resolve("thrower.jar"));
    return Files.writeString(
        directory.resolve("thrower.yaml"),
        """
        version: 1
        extends: default
        bundles: [{path: thrower.jar}]
        insert: [{phase: thrower, after: parser}]
        """);
  }

  private void checkSamples(RunningJvm jvm) throws Exception {
    List<String> samples = new ArrayList<>();
    jvm.awaitAlive(
        "there are enough samples",
        () -> {
          jvm.ask("work");
          samples.clear();
          for (RecordedEvent sample : events(jvm, "jdk.ExecutionSample", _ -> true)) {
            List<String> frames =
                sample.getStackTrace().getFrames().stream().map(ProfilersTest::text).toList();
            // The samples of the warm-up may be of other tiers.
            if (frames.size() > 1 && frames.get(frames.size() - 2).startsWith("hot ")) {
              samples.add(String.join(" < ", frames.subList(0, frames.size() - 1)));
            }
          }
          return samples.size() >= LEAST_SAMPLES;
        });
    String caller = " Inlined < hot " + SAMPLED.line("calls") + " JIT compiled";
    assertShares(
        samples,
        "heavy " + SAMPLED.line("heavy") + caller,
        "light " + SAMPLED.line("light") + caller);
  }

  private static String text(RecordedFrame frame) {
    return frame.getMethod().getName() + " " + frame.getLineNumber() + " " + frame.getType();
  }

  /** One has eight products in a row, and the other three. Some samples fall between them. */
  private static void assertShares(List<String> samples, String heavy, String light) {
    int inHeavy = Collections.frequency(samples, heavy);
    int inLight = Collections.frequency(samples, light);
    assertTrue(
        inLight > 0 && inHeavy > inLight && 2 * (inHeavy + inLight) > samples.size(),
        samples.toString());
  }

  private RecordedEvent await(RunningJvm jvm, String type, String field, String part)
      throws Exception {
    List<RecordedEvent> found = new ArrayList<>();
    jvm.awaitAlive(
        "there is a " + type,
        () -> found.addAll(events(jvm, type, event -> event.getString(field).contains(part))));
    return found.getFirst();
  }

  private List<RecordedEvent> events(RunningJvm jvm, String type, Predicate<RecordedEvent> test)
      throws Exception {
    Path file = directory.resolve("recording.jfr");
    jvm.ask(file.toString());
    return RecordingFile.readAllEvents(file).stream()
        .filter(event -> event.getEventType().getName().equals(type))
        .filter(test)
        .toList();
  }

  /** The kernel must let this user sample, which many systems do only for root. */
  @Test
  @Tag("long")
  void perfFindsTheMethodAndTheLines() throws Exception {
    Path raw = directory.resolve("perf.data");
    Path injected = directory.resolve("injected.data");
    String cache = directory.resolve("cache").toString();
    List<String> command =
        new ArrayList<>(
            List.of("perf", "--buildid-dir", cache, "record", "-q", "-N", "--no-bpf-event"));
    command.addAll(
        List.of("-e", "cpu-clock:u", "-F", "999", "-k", "mono", "-d", "-o", raw.toString()));
    command.addAll(List.of(Programs.TENON, "--wait", "--strict", "--perf", directory.toString()));
    command.addAll(List.of("java", "-cp", Programs.CLASSES.toString()));
    command.addAll(List.of(SAMPLED.javaArguments()));
    Path input = Files.writeString(directory.resolve("input"), "warm\nwork\nwork\n");
    Result run = Programs.run(Programs.process("perf", command).redirectInput(input.toFile()));
    assertEquals(new Result(0, "done\ndone\ndone\n", ""), run);

    Tool perf = new Tool("perf");
    String mapped = perf.run("--buildid-dir", cache, "script", "-i", raw, "-F", "ip,sym");
    try (DirectoryStream<Path> dumps = Files.newDirectoryStream(directory, "jit-*.dump")) {
      String pid = dumps.iterator().next().getFileName().toString().replaceAll("\\D", "");
      Files.delete(Path.of("/tmp/perf-" + pid + ".map"));
    }
    assertTrue(mapped.contains("applications.Sampled$Cases.hot(long, int) jvmci_name=Tenon"));

    perf.run("--buildid-dir", cache, "inject", "--jit", "-i", raw, "-o", injected);
    List<String> lines =
        Pattern.compile("(?m)(?<=^  )\\S+:\\S+$")
            .matcher(
                perf.run(
                    "--buildid-dir",
                    cache,
                    "script",
                    "-i",
                    injected,
                    "-F",
                    "ip,sym,srcline",
                    "-S",
                    HOT))
            .results()
            .map(MatchResult::group)
            .toList();
    assertShares(lines, SAMPLED.at("heavy"), SAMPLED.at("light"));
  }
}
