package dev.tenon.itests.live;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.jit.Programs.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What the tests of swaps share: a JVM under a load that checks its own results. */
final class Loaded {
  /** A manifest that runs the phase {@code acme} too. */
  static final String WITH_ACME =
      "version: 1\nextends: default\ninsert:\n  - {phase: acme, after: parser}\n";

  /** Made hot by the tests' own commands. Compiling them after each swap would only cost time. */
  private static final List<String> BYSTANDERS =
      List.of(
          "jdk.*", "sun.*", "com.sun.*", "java.lang.*", "java.io.*", "java.nio.*", "java.util.*.*");

  private Loaded() {}

  /** Starts the load. Its threads rest often, so that they leave the compiler a processor. */
  static RunningJvm start(String name, String... options) throws IOException {
    return start(Jdk.HERE, name, options);
  }

  static RunningJvm start(Jdk jdk, String name, String... options) throws IOException {
    List<String> all = new ArrayList<>(List.of(options));
    for (String classes : BYSTANDERS) {
      all.addAll(List.of("--skip", classes + "::*"));
    }
    return start(jdk, name, all, 3, jdk.patience(Duration.ofMillis(30)).toNanos());
  }

  static RunningJvm start(String name, List<String> options, int threads, long rest)
      throws IOException {
    return start(Jdk.HERE, name, options, threads, rest);
  }

  private static RunningJvm start(
      Jdk jdk, String name, List<String> options, int threads, long rest) throws IOException {
    return new RunningJvm(
        jdk,
        name,
        options,
        "-XX:+UseG1GC",
        "-Xmx256m",
        // The JDK holds the classes of records softly, once their equals has been called.
        "-XX:SoftRefLRUPolicyMSPerMB=0",
        "-XX:CompileCommand=quiet",
        "-XX:CompileCommand=dontinline,applications.Load::*",
        "-XX:CompileCommand=CompileThresholdScaling,applications.Load::*," + (rest > 0 ? 0.1 : 1.0),
        "applications.Load",
        Integer.toString(threads),
        Long.toString(rest));
  }

  /** Waits until no earlier generation's code is left, and each kernel has top-tier code. */
  static void awaitRecovery(RunningJvm jvm) throws Exception {
    jvm.awaitAlive("the old code is gone", () -> jvm.count("retiring") == 0);
    jvm.awaitAlive("top-tier code is back", () -> jvm.ask("compiled").equals("true"));
  }

  /** Ends the load, which must have seen no wrong result and no complaint. */
  static void finish(RunningJvm jvm) throws Exception {
    assertEquals("0", jvm.ask("wrong"));
    assertEquals(0, jvm.count("failed"), jvm.status());
    Result result = jvm.finish();
    assertEquals(new Result(0, result.output(), ""), result);
  }

  static Path write(Path directory, String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }
}
