package dev.tenon.itests.counters;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The histogram and the counters in the commands that run no program. */
class HistogramTest {
  private static final String SOURCE =
      """
      public class Known {
        public static int sum(int x, long y) {
          return y < 0 ? scaled(x, 1) : (x + 1) * (x + 1);
        }

        private static int scaled(int x, int factor) {
          return x * factor;
        }
      }
      """;

  /** The inlined {@code x * 1} folds, and so does the second {@code x + 1}. */
  private static final String EXPECTED =
      """
      bytecode               parsed        built       folded
      iload_0                     4            0            0
      iconst_1                    3            0            0
      iadd                        2            1            1
      imul                        2            1            1
      ireturn                     2            1            0
      goto                        1            0            0
      ifge                        1            0            0
      iload_1                     1            0            0
      invokestatic                1            1            0
      lcmp                        1            2            0
      lconst_0                    1            0            0
      lload_1                     1            0            0
      total                      20            6            2
      """;

  @TempDir static Path directory;

  @BeforeAll
  static void compileTheSource() throws Exception {
    Path source = Files.writeString(directory.resolve("Known.java"), SOURCE);
    Programs.tool("javac", "-proc:none", source.toString());
  }

  /** The three numbers of each row. */
  static Map<String, List<Long>> rows(String table) {
    Map<String, List<Long>> rows = new LinkedHashMap<>();
    for (String line : table.lines().skip(1).toList()) {
      String[] cells = line.split(" +", -1);
      rows.put(cells[0], Stream.of(cells).skip(1).map(Long::valueOf).toList());
    }
    return rows;
  }

  private static Result compile(String option, Path output) throws Exception {
    return RunningJvm.tenon("compile", option, "-cp", directory, "-o", output, "Known::*");
  }

  @Test
  void compileGivesTheKnownNumbers() throws Exception {
    assertEquals(
        new Result(0, EXPECTED, ""), compile("--histogram=/dev/stdout", directory.resolve("a.o")));
  }

  @Test
  void soDoesASweep() throws Exception {
    Path table = directory.resolve("sweep.txt");
    Result result =
        RunningJvm.tenon("--histogram", table, "sweep", "--only", "Known::sum", directory);
    assertEquals(0, result.status(), result.error());
    assertEquals(EXPECTED, Files.readString(table));
  }

  @Test
  void aFileThatCannotBeWrittenIsRefusedFirst() throws Exception {
    Path output = directory.resolve("b.o");
    Result result = compile("--histogram=" + directory.resolve("absent/table"), output);
    assertEquals(2, result.status());
    assertTrue(result.error().startsWith("tenon: --histogram: cannot write "), result.error());
    assertFalse(Files.exists(output));
  }

  @Test
  void aHostWithoutCountersSaysSo() throws Exception {
    assertEquals(
        new Result(
            2,
            "",
            "tenon: --set parser.count=all: for 'parser', 'count' needs counters, which the host"
                + " 'native' lacks\n"),
        compile("--set=parser.count=all", directory.resolve("c.o")));
  }
}
