package dev.tenon.itests.jit;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Reports how soon a thread in a long counted loop reaches a safepoint, by HotSpot's own log. Its
 * name keeps it out of {@code ./check}; run it with {@code ./check itests
 * -Dtest=SafepointBenchmark}.
 */
@Isolated
class SafepointBenchmark {
  private static final int SAFEPOINTS = 400;
  private static final Pattern REACHED =
      Pattern.compile("\"ThreadDump\".*Reaching safepoint: (\\d+) ns");

  @Test
  void report() throws Exception {
    System.out.println("loop         compiler   median, us   99th percentile   longest");
    for (String loop : List.of("arithmetic", "misses")) {
      measure(loop, "C2", List.of(Programs.JAVA));
      Path log = WORK.resolve("safepoints-Tenon.log");
      String method = "applications.Spinner::" + loop;
      measure(
          loop,
          "Tenon",
          List.of(
              Programs.TENON,
              "--wait",
              "--strict",
              "--log",
              log + "",
              "--log-filter",
              method,
              "java"));
      assertTrue(Files.readString(log).contains("in strips"), "the loop has no strips; see " + log);
    }
  }

  private static void measure(String loop, String compiler, List<String> launch) throws Exception {
    List<String> command = new ArrayList<>(launch);
    command.addAll(
        List.of(
            "-XX:+UseG1GC",
            "-Xlog:safepoint",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline,applications.Spinner::*",
            "-XX:CompileCommand=BackgroundCompilation,applications.Spinner::*,false",
            "-cp",
            Programs.CLASSES.toString(),
            "applications.Spinner",
            loop,
            Integer.toString(SAFEPOINTS)));
    Result result = Programs.run(Programs.process("safepoints-" + compiler, command));
    assertEquals(0, result.status(), result.error());
    double[] times =
        REACHED
            .matcher(result.output())
            .results()
            .mapToDouble(match -> Long.parseLong(match.group(1)) / 1e3)
            .sorted()
            .toArray();
    assertEquals(SAFEPOINTS, times.length);
    System.out.printf(
        "%-12s %-8s %12.1f %17.1f %9.1f%n",
        loop, compiler, times[SAFEPOINTS / 2], times[SAFEPOINTS * 99 / 100], times[SAFEPOINTS - 1]);
  }
}
