package dev.tenon.itests.explain;

import dev.tenon.itests.jit.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A program of the package {@code applications} whose lines are marked by comments. */
record Marked(String name) {
  int line(String mark) {
    try {
      List<String> lines =
          Files.readAllLines(Path.of("src/test/programs/applications", name + ".java"));
      for (int i = 0; i < lines.size(); i++) {
        if (lines.get(i).endsWith("// " + mark)) {
          return i + 1;
        }
      }
      throw new AssertionError("no line of " + name + " is marked " + mark);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** As {@code Slow.java:12}. */
  String at(String mark) {
    return name + ".java:" + line(mark);
  }

  /** Its nested class {@code Cases} soon gets to Tenon, method by method, and little else does. */
  String[] javaArguments(String... options) {
    List<String> arguments = new ArrayList<>(Programs.DETERMINISM);
    arguments.addAll(
        List.of(
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline,*Cases::*",
            "-XX:CompileCommand=inline,*Inlined::*",
            "-XX:Tier4InvocationThreshold=500000",
            "-XX:Tier4MinInvocationThreshold=60000",
            "-XX:Tier4CompileThreshold=1500000",
            "-XX:Tier4BackEdgeThreshold=4000000",
            "-XX:CompileCommand=CompileThresholdScaling,*Cases::*,0.005"));
    arguments.addAll(List.of(options));
    arguments.add("applications." + name);
    return arguments.toArray(String[]::new);
  }
}
