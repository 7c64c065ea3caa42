package dev.tenon.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  private static final String FUNCTION = "func @same(%x: i32) -> i32 {\n  return %x\n}\n";

  @TempDir Path directory;

  private final StringWriter output = new StringWriter();
  private final StringWriter error = new StringWriter();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--help",
        "flags --help",
        "opt --help",
        "compare --help",
        "help",
        "help sweep",
        "--wait sweep --help"
      })
  void everyCommandHasHelp(String line) {
    assertEquals(0, run(line.split(" ", -1)));
    assertTrue(output.toString().startsWith("Usage: tenon "), output.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --strct java -jar a.jar   | --strict
          flgs                      | tenon flags
          flags extra               | 'extra'
          --wait                    | Missing required subcommand
          --stats= java -jar a.jar  | a value may not be empty
          opt                       | FILE.tir
          opt none.tir              | none.tir: no such file or directory
          opt --set depth=1 a.tir   | --set depth=1: expected PHASE.OPTION=VALUE
          opt --set a.b=1 a.tir     | with no --phases nothing runs
          --report out ps           | --report: it has no effect on 'tenon ps'
          --pipeline minimal opt a.tir | --pipeline: it has no effect on 'tenon opt'
          --explain A::b sweep a.jar | --explain: it has no effect on 'tenon sweep'
          --only A::b compile -cp . -o a.o A::b | --only: it has no effect on 'tenon compile'
          --time-budget 1 compile -cp . -o a.o A::b | --time-budget: it has no effect
          --set a.b=1 ctl 1 apply default | --set: it has no effect on 'tenon ctl apply'
          --set a.b=1 pipeline schema | --set: it has no effect on 'tenon pipeline schema'
          --verify gcn validate a   | --verify: it has no effect on 'tenon gcn validate'
          --bundle a.jar new phase b | --bundle: it has no effect on 'tenon new phase'
          compare                   | COMMAND
          compare --rnus 3 true     | Unknown option: '--rnus'
          compare --runs 1 true     | --runs 1: it takes 2 or more
          compare --warmup -1 true  | --warmup -1: expected a whole number
          compare --timeout 0 true  | --timeout 0.0: expected seconds above 0
          compare --metric ms true  | --metric ms: expected a group around the number
          compare --metric ( true   | --metric (: Unclosed group
          compare --higher-is-better true | needs --metric
          --stats a compare true    | --stats: 'compare' needs it
          --on-error default compare true | would measure the wrong pipeline
          """)
  void aMistakeIsExplainedWithoutAStackTrace(String line, String explanation) {
    assertEquals(2, run(line.split(" ", -1)));
    assertEquals("", output.toString());
    assertTrue(error.toString().contains(explanation), error.toString());
    assertFalse(error.toString().contains("\tat "), error.toString());
  }

  @Test
  void withNoArgumentsItListsTheCommandsFirst() {
    assertEquals(2, run());
    assertTrue(error.toString().matches("(?s)Usage: .*\n  sweep .*--pipeline.*"), error.toString());
  }

  @Test
  void anOptionThatACommandMeetsAnywayIsTaken() throws IOException {
    assertEquals(
        0, run("--strict", "--verify", "--wait", "--state-dir", "s", "opt", write(FUNCTION)));
  }

  @Test
  void debugAddsTheStackTrace() {
    assertEquals(2, run("--debug", "opt", "none.tir"));
    assertTrue(error.toString().contains("\tat "), error.toString());
  }

  @Test
  void optPrintsAFileHoweverItWasSaved() throws IOException {
    assertEquals(0, run("opt", write("\uFEFF" + FUNCTION.replace("\n", "\r\n"))));
    assertEquals("version 1\n\n" + FUNCTION, output.toString());
  }

  @Test
  void optLocatesASyntaxError() throws IOException {
    String file = write(FUNCTION.replace("return", "retrun"));
    assertEquals(2, run("opt", file));
    assertTrue(error.toString().startsWith("tenon: " + file + ":2:3: "), error.toString());
  }

  @Test
  void optRefusesInvalidIr() throws IOException {
    String file = write(FUNCTION.replace("%x: i32", "%x: i64"));
    assertEquals(2, run("opt", file));
    assertTrue(error.toString().startsWith("tenon: " + file), error.toString());
    assertTrue(error.toString().contains("i64"), error.toString());
  }

  private String write(String text) throws IOException {
    return Files.writeString(directory.resolve("a.tir"), text).toString();
  }

  private int run(String... arguments) {
    return Main.run(new PrintWriter(output), new PrintWriter(error), arguments);
  }
}
