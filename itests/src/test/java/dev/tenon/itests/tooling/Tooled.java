package dev.tenon.itests.tooling;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Launches of the programs in the package {@code tooling}, on which the harness's proofs hold. */
final class Tooled {
  private Tooled() {}

  static ProcessBuilder launch(String name, List<String> tenonOptions, String... javaArguments)
      throws IOException {
    List<String> command = new ArrayList<>(List.of(Programs.TENON, "--wait", "--strict"));
    command.addAll(List.of("--verify", "--stats", name + ".json", "--log", name + ".log"));
    command.addAll(List.of("--log-filter", "tooling.*::*"));
    command.addAll(tenonOptions);
    command.add("java");
    command.addAll(Programs.ACCESS);
    command.addAll(Programs.DETERMINISM);
    command.addAll(
        List.of(
            "-Xmx192m",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline,*Cases::*",
            "-XX:CompileCommand=dontinline,harness.*::*",
            // Little but the program gets hot enough for Tenon.
            "-XX:Tier4InvocationThreshold=500000",
            "-XX:Tier4MinInvocationThreshold=60000",
            "-XX:Tier4CompileThreshold=1500000",
            "-XX:Tier4BackEdgeThreshold=4000000",
            "-XX:CompileCommand=CompileThresholdScaling,tooling.*::*,0.01",
            "-Dharness.inlining=true",
            "-cp",
            Programs.CLASSES.toString()));
    command.addAll(List.of(javaArguments));
    return Programs.process(name, command);
  }

  /** Fails unless the program found nothing amiss, and no compilation failed. */
  static void passed(String name, Result result) throws IOException {
    assertEquals(new Result(0, "", ""), result, "see " + WORK.resolve(name) + ".*");
    Programs.statistics(name);
  }

  static void passes(String name, List<String> tenonOptions, String... javaArguments)
      throws Exception {
    passed(name, Programs.run(launch(name, tenonOptions, javaArguments)));
  }
}
