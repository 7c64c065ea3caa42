package dev.tenon.itests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** HotSpot forbids inlining a method that was turned away for good, which Tenon overlooks. */
class SkipTest {
  private static final String PROGRAM =
      """
      public class Sums {
        static int skipped(int x) { return x < 0 ? -x : x * 3; }
        static int caller(int x) { return skipped(x) + 1; }
        public static void main(String[] arguments) {
          for (int i = 0; i < 30000; i++) skipped(i);
          harness.CompileQueue.awaits("Sums::skipped");
          for (int i = 0; i < 30000; i++) caller(i);
          harness.CompileQueue.awaits("Sums::caller");
        }
      }
      """;

  @Test
  void aSkippedMethodIsStillInlined(@TempDir Path directory) throws Exception {
    Path source = Files.writeString(directory.resolve("Sums.java"), PROGRAM);
    String classPath = directory + ":" + Programs.CLASSES;
    Programs.tool("javac", "-cp", classPath, "-d", directory.toString(), source.toString());
    Path log = directory.resolve("log");
    List<String> command =
        List.of(
            Programs.TENON,
            "--wait",
            "--skip=Sums::skipped",
            "--skip=j*::*",
            "--log=" + log,
            "java",
            "-Xbatch",
            "-cp",
            classPath,
            "Sums");
    assertEquals(new Programs.Result(0, "", ""), Programs.run(Programs.process("skip", command)));
    String text = Files.readString(log);
    assertTrue(
        text.matches(
            "(?s).*declined Sums::skipped.*skipped[^\n]*: inlined.*compiled Sums::caller.*"),
        text);
  }
}
