package dev.tenon.itests.scale;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Reports what the records for {@code explain} add to the time of a compilation, and the room that
 * they take. Its name keeps it out of {@code ./check}; run it with {@code ./check itests
 * -Dtest=ExplainBenchmark}.
 */
class ExplainBenchmark {
  @Test
  void report() throws Exception {
    Path classes = Path.of(getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
    // The JVM's own Tenon declines every hot method, which so keeps its profile and gets C1's code.
    List<String> command =
        List.of(
            Programs.TENON,
            "--wait",
            "--no-control",
            "--skip",
            "*::*",
            "java",
            "-XX:+UseSerialGC",
            "-Xmn256m",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            classes + ":" + Programs.HOME.resolve("lib/platform/*"),
            RecordingCost.class.getName(),
            Path.of("src/test/programs/cases").toAbsolutePath().toString());
    Result result = Programs.run(Programs.process("explain-cost", command));
    System.out.print(result.output());
    assertEquals(new Result(0, result.output(), ""), result);
  }
}
