package dev.tenon.itests.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs.Result;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Times ten plain loops on C2, on Tenon, and on Tenon without {@code vectorizer}. Its name keeps it
 * out of {@code ./check}; run it with {@code ./check itests -Dtest=VectorizerBenchmark}. {@code
 * -Dloops.lengths} lists the arrays' lengths, {@code -Dloops.options} gives options for all JVMs,
 * and {@code -Dloops.millis} is the time for each loop in each JVM, after its warm-up.
 */
@Isolated
class VectorizerBenchmark {
  /** Of several turns the best time counts, since other work only ever adds to it. */
  private static final int TURNS = Integer.getInteger("loops.turns", 1);

  private record Row(String loop, long checksum, double nanoseconds) {
    static Row parse(String line) {
      String[] words = line.split(" ", -1);
      return new Row(words[0], Long.parseLong(words[1]), Double.parseDouble(words[2]));
    }
  }

  @Test
  void report() throws Exception {
    for (String length : System.getProperty("loops.lengths", "7,100,2000,100000").split(",", -1)) {
      List<Row> c2 = new ArrayList<>();
      List<Row> tenon = new ArrayList<>();
      List<Row> without = new ArrayList<>();
      for (int turn = 0; turn < TURNS; turn++) {
        keepBest(c2, measure("c2", length, List.of(Programs.JAVA)));
        keepBest(tenon, measure("tenon", length, tenon("default")));
        keepBest(without, measure("scalar", length, tenon(Variant.WITHOUT_VECTORIZER.manifest())));
      }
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

  private static List<String> tenon(String pipeline) {
    return List.of(Programs.TENON, "--pipeline", pipeline, "--wait", "--strict", "java");
  }

  private static void keepBest(List<Row> best, List<Row> rows) {
    for (int i = 0; i < rows.size(); i++) {
      if (i == best.size()) {
        best.add(rows.get(i));
      } else if (rows.get(i).nanoseconds < best.get(i).nanoseconds) {
        best.set(i, rows.get(i));
      }
    }
  }

  private static List<Row> measure(String name, String length, List<String> launch)
      throws Exception {
    List<String> command = new ArrayList<>(launch);
    command.addAll(List.of(System.getProperty("loops.options", "").split(" ", -1)));
    command.remove("");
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
            System.getProperty("loops.millis", "80")));
    Result result = Programs.run(Programs.process("loops-" + name, command));
    assertEquals(0, result.status(), result.error());
    return result.output().lines().map(Row::parse).toList();
  }
}
