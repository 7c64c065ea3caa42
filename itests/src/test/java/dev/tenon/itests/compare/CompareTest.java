package dev.tenon.itests.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.kit.Terminal;
import dev.tenon.itests.kit.Terminal.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code tenon compare} on real JVMs. The numbers compared are printed ones, never times. */
class CompareTest {
  private static final String PROGRAM =
      """
      public class Job {
        public static void main(String[] arguments) {
          long sum = 0;
          for (int i = 0; i < 1_000_000; i++) {
            sum += i % 7;
          }
          boolean minimal = "minimal".equals(System.getProperty("tenon.pipeline"))
              && Boolean.getBoolean("tenon.no-control");
          System.out.println("cost " + (minimal ? arguments[1].length() : 10) + " of " + sum);
        }
      }
      """;

  @TempDir static Path scratch;

  private static Terminal terminal;

  @BeforeAll
  static void compileAProgram() throws Exception {
    terminal = new Terminal(scratch);
    Files.writeString(scratch.resolve("Job.java"), PROGRAM);
    terminal.succeed(
        "\"$TENON_JDK/bin/javac\" -J-XX:TieredStopAtLevel=1 -d . \"$SCRATCH/Job.java\"");
  }

  @AfterAll
  static void closeTheTerminal() {
    terminal.close();
  }

  @Test
  void eachRunGetsItsCompilerAndTheCommandItsArguments() throws Exception {
    String output =
        terminal.succeed(
            """
            ./tenon --no-control compare --pipeline minimal --runs 2 --warmup 0 \\
              --metric 'cost (\\d+)' java -XX:Tier3LoadFeedback=1000000 -XX:Tier4LoadFeedback=1000000 \\
              '-XX:CompileCommand=BackgroundCompilation,Job::*,false' Job --help '$a b*'
            """);
    assertTrue(
        output.startsWith("round 1 of 2, C2 ... 10.00\nround 1 of 2, minimal ... 5.000\n"), output);
    assertTrue(
        output.matches("(?s).*\nminimal +5.000 +0.0% +5.000 to 5.000 +[1-9]\\d*\n.*"), output);
    assertTrue(output.endsWith("minimal / C2   0.500   0.500 to 0.500   better\n"), output);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'java Missing'             | 1 | C2 was not measured: it failed with status 1. Its output
          --timeout 0.1 sleep 600    | 1 | C2 was not measured: it timed out
          true                       | 1 | default was not measured: Tenon never ran
          java -XX:TieredStopAtLevel=1 -version | 1 | default was not measured: Tenon compiled nothing
          tenon --wait java -version | 1 | C2 was not measured: Tenon ran in C2's place
          no-such-program -x         | 2 | tenon: cannot run the command:
          --pipeline defalt true     | 2 | unknown pipeline 'defalt'; did you mean 'default'?
          """)
  void whatCannotBeTimedIsReported(String arguments, int status, String report) throws Exception {
    Outcome outcome = terminal.type("./tenon compare " + arguments + " >results");
    assertEquals(status, outcome.status(), outcome.output());
    assertTrue(outcome.output().contains(report), outcome.output());
    assertFalse(outcome.output().contains("Picked up"), outcome.output());
    assertEquals("", terminal.succeed("cat results"));
  }

  @Test
  void endingCompareEndsTheCommand() throws Exception {
    String pid =
        terminal.succeed(
            """
            ./tenon compare 'echo $$ >pid; exec sleep 600' >/dev/null 2>&1 &
            until [ -s pid ]; do kill -0 $!; sleep 0.1; done
            kill $!; wait $! || cat pid
            """);
    assertTrue(ProcessHandle.of(Long.parseLong(pid.strip())).isEmpty());
  }
}
