package dev.tenon.itests.vectors;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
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
  private static final String ALLOCATES = ": ALLOCATES";
  private static final Pattern FMA = Pattern.compile("\\b(fma|FMA)\\b");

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
              "vectors.Row*",
              "vectors.Trial*",
              "vectors.Kernel*",
              "vectors.Matrix*",
              "vectors.Memory*",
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

  /** What the VM is told of the processor. */
  enum Mode {
    AVX2(true, "-XX:UseAVX=2"),
    SSE4(false, "-XX:UseAVX=0"),
    /** With AVX-512, the shape Max has 512 bits. */
    OWN(true),
    AVX1(true, "-XX:UseAVX=1"),
    NARROW(false, "-XX:MaxVectorSize=16", "-XX:-UseFMA"),
    NO_VECTORS(false, "-XX:UseAVX=0", "-XX:UseSSE=2"),
    /** Under emulation. */
    AARCH64(true);

    final boolean hasFma;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> options;

    Mode(boolean hasFma, String... options) {
      this.hasFma = hasFma;
      this.options = List.of(options);
    }

    Jdk jdk() {
      return this == AARCH64 ? Jdk.AARCH64 : Jdk.HERE;
    }
  }

  @ParameterizedTest
  @CsvSource({"AVX2, 100", "SSE4, 200", "OWN, 200"})
  void aSample(Mode mode, int oneIn) throws Exception {
    check(mode, 100 + mode.ordinal(), oneIn, "");
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({"AVX2, 1", "SSE4, 1", "OWN, 5", "AVX1, 10", "NARROW, 10", "NO_VECTORS, 10"})
  void theMatrix(Mode mode, int share) throws Exception {
    int oneIn = Integer.getInteger("vectors.oneIn", share);
    String only = System.getProperty("vectors.only", "");
    List<String> lines = check(mode, Long.getLong("vectors.seed", 0) + mode.ordinal(), oneIn, only);
    if (oneIn == 1 && only.isEmpty()) {
      List<String> allocating = lines.stream().filter(line -> line.endsWith(ALLOCATES)).toList();
      assertEquals(List.of(), new Unrecognised().entriesWithout(allocating), "none allocates");
    }
  }

  @Tag("long")
  @Test
  void aSampleOnAArch64() throws Exception {
    theMatrix(Mode.AARCH64, 20);
  }

  private static List<String> check(Mode mode, long seed, int oneIn, String only) throws Exception {
    String name = "conformance-" + mode.name().toLowerCase(Locale.ROOT);
    List<String> command = mode.jdk().tenon("--verify", "--no-control");
    command.addAll(List.of("--wait", "--time-budget", "600", "--phase-budget", "600"));
    command.addAll(List.of("--stats", WORK.resolve(name + ".json").toString()));
    if (Boolean.getBoolean("vectors.dump")) {
      command.addAll(List.of("--log", WORK.resolve(name + ".log").toString()));
      command.addAll(List.of("--log-filter", "vectors.Compiled*::run"));
      command.addAll(List.of("--dump", "vectors.Compiled*::run"));
    }
    command.addAll(SKIPPED);
    command.add("java");
    command.addAll(mode.options);
    command.addAll(Programs.ACCESS);
    command.addAll(OPTIONS);
    command.addAll(List.of("vectors.Conformance", seed + "", oneIn + "", only));
    Result result = Programs.run(Programs.process(name, command), mode.jdk());

    List<String> lines = result.output().lines().toList();
    Unrecognised unrecognised = new Unrecognised();
    List<String> wrong = lines.stream().filter(line -> !isRight(line, mode, unrecognised)).toList();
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

  private static boolean isRight(String line, Mode mode, Unrecognised unrecognised) {
    if (line.endsWith(ALLOCATES)) {
      return unrecognised.lists(line) || (!mode.hasFma && FMA.matcher(line).find());
    }
    return line.endsWith(": UNJUDGED") || line.endsWith(": UNBOXED");
  }
}
