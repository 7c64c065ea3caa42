package dev.tenon.itests.jit;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way to start Tenon, on which suites are compared with the interpreter.
 *
 * @param pipeline a shipped manifest, or a {@link Variant}'s
 * @param options for the JVM, which uses G1 and lowers just the cases' thresholds unless they say
 *     otherwise
 */
record Launch(Jdk jdk, String pipeline, List<String> options) {
  static final String CONCURRENT_CYCLES =
      "-XX:+ExplicitGCInvokesConcurrent -XX:MaxTenuringThreshold=0";

  /** What the cases' answers depend on, so that the interpreter needs it too. */
  private static final List<String> COMMON =
      List.of(
          "-Xmx192m",
          Programs.VECTOR_API,
          "-XX:-RestrictReservedStack",
          "-XX:-OmitStackTraceInFastThrow",
          // Using the reserved stack zone is warned of.
          "-XX:-PrintWarnings",
          // No method handle stands between the harness and a case.
          "-Djdk.reflect.useNativeAccessorOnly=true",
          "-cp",
          Programs.CLASSES.toString());

  /** The packages whose private methods the cases of intrinsics call. */
  private static final List<String> OPENED =
      Stream.of(
              "com.sun.crypto.provider",
              "java.lang",
              "java.lang.reflect",
              "java.math",
              "java.util",
              "java.util.zip",
              "jdk.internal.misc",
              "jdk.internal.reflect",
              "jdk.internal.util",
              "sun.nio.cs",
              "sun.security.provider",
              "sun.security.util.math.intpoly")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  private static final List<String> COMPILING =
      List.of(
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=dontinline,*Cases::*",
          "-XX:CompileCommand=dontinline,harness.*::*",
          "-XX:CompileCommand=blackhole,cases.CollectorScenarios::blackhole");

  /** HotSpot prints this if the heap is too full for JVMCI even to hand over a request. */
  static final String JVMCI_OUT_OF_MEMORY =
      "java.lang.OutOfMemoryError: Java heap space\n\t<<no stack trace available>>\n";

  private static final Map<List<Object>, FutureTask<Path>> answerFiles = new ConcurrentHashMap<>();
  private static final AtomicInteger runs = new AtomicInteger();

  static Launch of(String pipeline, String options) {
    List<String> words = new ArrayList<>(List.of(options.split(" ", -1)));
    words.remove("");
    if (words.stream().noneMatch(word -> word.matches("-XX:\\+Use\\w+GC"))) {
      words.add("-XX:+UseG1GC");
    }
    if (!options.contains("CompileThresholdScaling")) {
      words.add("-XX:CompileCommand=CompileThresholdScaling,cases.*::*,0.05");
    }
    return new Launch(Jdk.HERE, pipeline, words);
  }

  /** The same on another JDK, whose own interpreter gives the answers. */
  Launch on(Jdk other) {
    return new Launch(other, pipeline, options);
  }

  void check(Suite... suites) throws Exception {
    check(List.of(suites));
  }

  /** Fails unless every case gives the interpreter's answers from Tenon's code. */
  void check(List<Suite> suites, String... tenonOptions) throws Exception {
    String name = nextName();
    Path answers = Files.writeString(WORK.resolve(name + ".answers"), "");
    List<String> cases = new ArrayList<>();
    for (Suite suite : suites) {
      cases.addAll(suite.classes);
      Files.write(
          answers, Files.readAllBytes(answers(jdk, suite.classes)), StandardOpenOption.APPEND);
    }
    compare(name, cases, answers, tenonOptions);
  }

  /** The same for classes, or for single cases as {@code CLASS.METHOD}. */
  void checkCases(List<String> cases, String... tenonOptions) throws Exception {
    compare(nextName(), cases, answers(jdk, cases), tenonOptions);
  }

  private String nextName() {
    return pipeline + "-" + runs.incrementAndGet();
  }

  private void compare(String name, List<String> cases, Path answers, String... tenonOptions)
      throws Exception {
    Result result = drive(name, cases, answers, tenonOptions);
    List<String> verdicts = result.output().replace(JVMCI_OUT_OF_MEMORY, "").lines().toList();
    String where = "see " + WORK.resolve(name) + ".*\n" + result.error();
    assertEquals(
        "",
        verdicts.stream().filter(line -> !line.endsWith(": ok")).collect(Collectors.joining("\n")),
        where);
    assertEquals(new Result(0, result.output(), ""), result, where);
    for (String each : cases) {
      assertTrue(verdicts.stream().anyMatch(line -> line.matches(each + "[.:].*")), each);
    }
    Programs.statistics(name);
  }

  /** Runs cases on Tenon against a file of answers. */
  Result drive(String name, List<String> cases, Path answers, String... tenonOptions)
      throws Exception {
    List<String> command = jdk.tenon("--strict", "--verify", "--pipeline", pipeline);
    command.addAll(List.of("--stats", WORK.resolve(name + ".json").toString()));
    command.addAll(List.of("--log", WORK.resolve(name + ".log").toString()));
    command.addAll(List.of("--log-filter", "cases.*::*"));
    // What gets inlined must not depend on the machine's speed.
    command.addAll(List.of("--time-budget", "600"));
    command.addAll(List.of(tenonOptions));
    command.add("java");
    Stream.of(COMMON, OPENED, Programs.ACCESS, Programs.DETERMINISM, COMPILING, options)
        .forEach(command::addAll);
    command.add(
        "-Dharness.inlining=" + (pipeline.equals("default") && !command.contains("--stress")));
    command.add("-Dharness.optimizing=" + (pipeline.equals("default") && tenonOptions.length == 0));
    command.addAll(List.of("harness.Driver", "check", answers.toString()));
    command.addAll(cases);
    return Programs.run(Programs.process(name, command), jdk);
  }

  /** The file of the interpreter's answers, which is made once for all launches. */
  static Path answers(List<String> cases) throws Exception {
    return answers(Jdk.HERE, cases);
  }

  /** Machines differ in the bits of a NaN, in {@code Math.sin}, and in their preferred species. */
  private static Path answers(Jdk jdk, List<String> cases) throws Exception {
    FutureTask<Path> file =
        answerFiles.computeIfAbsent(
            List.of(jdk, cases), _ -> new FutureTask<>(() -> interpret(jdk, cases)));
    file.run();
    return file.get();
  }

  private static Path interpret(Jdk jdk, List<String> cases) throws Exception {
    String name = "interpreter-" + runs.incrementAndGet();
    Path file = WORK.resolve(name + ".answers");
    List<String> command = jdk.java("-Xint", "-XX:+UseG1GC");
    if (cases.containsAll(Suite.MARKING.classes)) {
      command.addAll(List.of(CONCURRENT_CYCLES.split(" ", -1)));
    }
    Stream.of(
            COMMON,
            OPENED,
            Programs.ACCESS,
            List.of("harness.Driver", "record", file.toString()),
            cases)
        .forEach(command::addAll);
    assertEquals(new Result(0, "", ""), Programs.run(Programs.process(name, command), jdk));
    return file;
  }
}
