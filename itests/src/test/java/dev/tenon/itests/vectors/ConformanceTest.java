package dev.tenon.itests.vectors;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Every method of the Vector API gives the answers of the JDK's Java implementation, and allocates
 * only if the manual says that it is not recognised. The programs' package {@code vectors} has the
 * cases.
 */
class ConformanceTest {
  /** C1 compiles the JDK's implementation, and so leaves its intrinsics alone. */
  private static final List<String> SKIPPED =
      Stream.of(
              "java.*",
              "jdk.*",
              "sun.*",
              "com.*",
              "org.*",
              "ch.*",
              "dev.*",
              "harness.*",
              "vectors.Samples*",
              "vectors.Row",
              "vectors.Trial*",
              "vectors.Kernel*",
              "vectors.Matrix*",
              "vectors.Memory",
              "vectors.Species*",
              "vectors.Case*",
              "vectors.Role",
              "vectors.Conformance")
          .flatMap(holder -> Stream.of("--skip", holder + "::*"))
          .toList();

  private static final List<String> OPTIONS =
      List.of(
          "-Xmx256m",
          Programs.VECTOR_API,
          "-XX:+UseSerialGC",
          "-XX:-OmitStackTraceInFastThrow",
          "-XX:-CreateCoredumpOnCrash",
          "--enable-native-access=ALL-UNNAMED",
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=exclude,vectors.Reference*::run",
          "-XX:CompileCommand=dontinline,vectors.Compiled*::run",
          "-XX:CompileCommand=BackgroundCompilation,vectors.Compiled*::run,false",
          "-XX:CompileCommand=CompileThresholdScaling,vectors.Compiled*::run,0.004",
          // C1 gives up at once, so the interpreter profiles.
          "-XX:CompileCommand=MemLimit,vectors.Compiled*::run,1~stop",
          "-XX:Tier3LoadFeedback=1000000",
          "-XX:Tier4LoadFeedback=1000000",
          "-cp",
          Programs.CLASSES.toString());

  @ParameterizedTest
  @CsvSource({"2, 1, 100", "0, 2, 200"})
  void aSample(int avx, long seed, int oneIn) throws Exception {
    check(avx, seed, oneIn, "");
  }

  @Tag("long")
  @Test
  void everyCaseWithAvx2() throws Exception {
    checkAll(2);
  }

  @Tag("long")
  @Test
  void everyCaseWithoutAvx() throws Exception {
    checkAll(0);
  }

  /** The properties are described in {@code docs/testing.md}. */
  private static void checkAll(int avx) throws Exception {
    int oneIn = Integer.getInteger("vectors.oneIn", 1);
    String only = System.getProperty("vectors.only", "");
    List<String> lines = check(avx, Long.getLong("vectors.seed", 0) + avx, oneIn, only);
    if (oneIn == 1 && only.isEmpty()) {
      assertEquals(List.of(), new Unrecognised().entriesWithout(lines), "no case has these");
    }
  }

  private static List<String> check(int avx, long seed, int oneIn, String only) throws Exception {
    String name = "conformance-avx" + avx;
    List<String> command = new ArrayList<>(List.of(Programs.TENON, "--verify", "--no-control"));
    command.addAll(List.of("--wait", "--time-budget", "600", "--phase-budget", "600"));
    command.addAll(List.of("--stats", WORK.resolve(name + ".json").toString()));
    if (Boolean.getBoolean("vectors.dump")) {
      command.addAll(List.of("--log", WORK.resolve(name + ".log").toString()));
      command.addAll(List.of("--log-filter", "vectors.Compiled*::run"));
      command.addAll(List.of("--dump", "vectors.Compiled*::run"));
    }
    command.addAll(SKIPPED);
    command.addAll(List.of("java", "-XX:UseAVX=" + avx));
    command.addAll(Programs.ACCESS);
    command.addAll(OPTIONS);
    command.addAll(List.of("vectors.Conformance", seed + "", oneIn + "", only));
    Result result = Programs.run(Programs.process(name, command));

    List<String> lines = result.output().lines().toList();
    Unrecognised unrecognised = new Unrecognised();
    List<String> wrong = lines.stream().filter(line -> !isRight(line, unrecognised)).toList();
    String where = "see " + WORK.resolve(name) + ".*\n" + result.error();
    assertEquals(
        "",
        String.join("\n", wrong.subList(0, Math.min(wrong.size(), 20))),
        wrong.size() + " of " + lines.size() + " cases failed; " + where);
    assertEquals(0, result.status(), where);
    assertTrue(!lines.isEmpty(), "no case was chosen");
    Programs.statistics(name);
    return lines;
  }

  private static boolean isRight(String line, Unrecognised unrecognised) {
    return line.endsWith(": UNJUDGED")
        || line.endsWith(unrecognised.lists(line) ? ": ALLOCATES" : ": UNBOXED");
  }
}
