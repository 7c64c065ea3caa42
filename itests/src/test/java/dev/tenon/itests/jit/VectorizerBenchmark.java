package dev.tenon.itests.jit;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Times ten plain loops on C2, on Tenon, and on Tenon without {@code vectorizer}. Its name keeps it
 * out of {@code ./check}; run it with {@code ./check itests -Dtest=VectorizerBenchmark}. {@code
 * -Dloops.lengths} lists the arrays' lengths, and {@code -Dloops.millis} is the time for each loop,
 * length and compiler, warm-up included.
 */
class VectorizerBenchmark {
  private record Row(String loop, long checksum, double nanoseconds) {
    static Row parse(String line) {
      String[] words = line.split(" ", -1);
      return new Row(words[0], Long.parseLong(words[1]), Double.parseDouble(words[2]));
    }
  }

  @Test
  void report() throws Exception {
    Path scalar = Files.createDirectories(WORK).resolve("scalar.yaml");
    Files.writeString(scalar, "version: 1\nextends: default\ndisable: [vectorizer]\n");
    for (String length : System.getProperty("loops.lengths", "7,100,2000,100000").split(",", -1)) {
      List<Row> c2 = measure("c2", length, Programs.JAVA);
      List<Row> tenon = measure("tenon", length, Programs.TENON, "--wait", "--strict", "java");
      List<Row> without =
          measure(
              "scalar",
              length,
              Programs.TENON,
              "--pipeline",
              scalar.toString(),
              "--strict",
              "java");
      System.out.printf(
          "%nlength %-7s    C2, ns  Tenon, ns  scalar, ns  Tenon / C2  scalar / Tenon%n", length);
      for (int i = 0; i < c2.size(); i++) {
        String loop = c2.get(i).loop;
        assertEquals(c2.get(i).checksum, tenon.get(i).checksum, loop);
        assertEquals(c2.get(i).checksum, without.get(i).checksum, loop);
        double theirs = c2.get(i).nanoseconds;
        double ours = tenon.get(i).nanoseconds;
        double plain = without.get(i).nanoseconds;
        System.out.printf(
            "%-13s %10.1f %10.1f %11.1f %11.2f %15.2f%n",
            loop, theirs, ours, plain, ours / theirs, plain / ours);
      }
    }
  }

  private static List<Row> measure(String name, String length, String... launch) throws Exception {
    List<String> command = new ArrayList<>(List.of(launch));
    command.addAll(
        List.of(
            "-XX:+UseG1GC",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline,applications.PlainLoops$Kernels::*",
            "-XX:CompileCommand=BackgroundCompilation,applications.PlainLoops*::*,false",
            "-cp",
            Programs.CLASSES.toString(),
            "applications.PlainLoops",
            length,
            System.getProperty("loops.millis", "1000")));
    Result result = Programs.run(Programs.process("loops-" + name, command));
    assertEquals(0, result.status(), result.error());
    return result.output().lines().map(Row::parse).toList();
  }
}
