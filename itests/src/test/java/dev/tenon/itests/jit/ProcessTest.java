package dev.tenon.itests.jit;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With Tenon's code running, a process shows the outside just what it would without Tenon. */
class ProcessTest {
  private static final String INPUT = "one\r\ntwo \u20ac\0 and no line end";

  @BeforeAll
  static void packTheApplication() throws IOException {
    Programs.tool(
        "jar",
        "-cfe",
        WORK.resolve("filter.jar").toString(),
        "applications.Filter",
        "-C",
        Programs.CLASSES.toString(),
        "applications",
        "-C",
        Programs.CLASSES.toString(),
        "harness");
    Files.writeString(WORK.resolve("input"), INPUT);
  }

  @ParameterizedTest
  @CsvSource({"return, 0", "throw, 1", "42, 42"})
  void statusAndStreamsAreTheApplications(String ending, int status) throws Exception {
    Result expected = finish(filter("plain", List.of(Programs.JAVA), ending));
    assertEquals(status, expected.status());
    assertTrue(expected.output().endsWith(INPUT), expected.output());
    assertEquals(expected, finish(filter("ending", tenon("ending", "java"), ending)));
    assertCompiled("ending", "applications.Filter::mix");
  }

  @ParameterizedTest
  @CsvSource({"TERM, 143", "HUP, 129"})
  void aSignalReachesTheApplication(String signal, int status) throws Exception {
    ProcessBuilder builder = filter("signal", tenon("signal", "java"), "spin");
    // Under nohup, the JVM would inherit that SIGHUP is ignored.
    builder.command().addAll(0, List.of("env", "--default-signal=" + signal));
    Process process = builder.start();
    try {
      while (process.isAlive() && !Files.readString(WORK.resolve("signal.out")).endsWith(INPUT)) {
        Thread.sleep(50);
      }
      assertEquals(
          0,
          new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid())
              .start()
              .waitFor());
      Result result = Programs.await(builder, process);
      assertEquals(new Result(status, result.output(), "hook\n"), result);
    } finally {
      process.destroyForcibly();
    }
    assertCompiled("signal", "applications.Filter::mix");
  }

  @Test
  void flagsWorkFromTheEnvironment() throws Exception {
    String flags =
        Programs.run(Programs.process("flags", tenon("environment", "flags"))).output().strip();
    ProcessBuilder builder = filter("environment", List.of(Programs.JAVA), "7");
    builder.environment().put("JAVA_TOOL_OPTIONS", flags);
    Result expected = finish(filter("plain", List.of(Programs.JAVA), "7"));
    assertEquals(
        new Result(7, expected.output(), "Picked up JAVA_TOOL_OPTIONS: " + flags + "\nhook\n"),
        finish(builder));
    assertCompiled("environment", "applications.Filter::mix");
  }

  /**
   * Runs the README's first command as it stands there, but with the launcher that never builds.
   */
  @Test
  void theExampleShowsThatItRanOnTenonsCode() throws Exception {
    Path checkout = Path.of("..").toAbsolutePath();
    String command =
        Files.readAllLines(checkout.resolve("README.md")).stream()
            .map(String::strip)
            .filter(line -> line.startsWith("./tenon "))
            .findFirst()
            .orElseThrow();
    List<String> shell =
        List.of("sh", "-c", "\"$0\"" + command.substring("./tenon".length()), Programs.TENON);
    ProcessBuilder builder = Programs.process("example", shell).directory(checkout.toFile());
    // On a busy machine the program could end before its code came.
    builder.environment().put("JDK_JAVA_OPTIONS", "-Xbatch");
    Result result = Programs.run(builder);
    assertEquals(0, result.status(), result.error());
    assertTrue(result.output().contains("There are 348513 primes below 5000000."), result.output());
    assertTrue(
        (result.output() + result.error()).contains("compiled Primes::isPrime"), result.output());
  }

  private static List<String> tenon(String name, String command) {
    return List.of(
        Programs.TENON, "--wait", "--strict", "--verify", "--stats", name + ".json", command);
  }

  private static ProcessBuilder filter(String name, List<String> java, String ending)
      throws IOException {
    List<String> command = new ArrayList<>(java);
    command.addAll(Programs.DETERMINISM);
    command.addAll(List.of("-jar", "filter.jar", ending));
    return Programs.process(name, command).redirectInput(WORK.resolve("input").toFile());
  }

  /** Runs the filter, whose pid must be that of the process started, and takes the pid out. */
  private static Result finish(ProcessBuilder builder) throws Exception {
    Process process = builder.start();
    Result result = Programs.await(builder, process);
    String pid = process.pid() + " ";
    assertTrue(result.output().startsWith(pid), result.toString());
    return new Result(result.status(), result.output().substring(pid.length()), result.error());
  }

  private static void assertCompiled(String name, String method) throws IOException {
    String statistics = Programs.statistics(name);
    assertTrue(statistics.contains("\"name\": \"" + method + "("), statistics);
  }
}
