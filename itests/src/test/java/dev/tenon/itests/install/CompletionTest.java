package dev.tenon.itests.install;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.kit.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls the script as bash does at a tab. Where it offers nothing, bash offers files. */
class CompletionTest {
  @TempDir static Path scratch;

  private static Terminal terminal;

  @BeforeAll
  static void loadTheScript() throws Exception {
    terminal = new Terminal(scratch);
    assertEquals(
        "complete -o default -F _tenon tenon\n",
        terminal.succeed("source <(./tenon completion); complete -p tenon"));
  }

  @AfterAll
  static void closeTheTerminal() {
    terminal.close();
  }

  /** An underscore is the cursor. Bash makes a word of each = and :. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          comp_                                | compare compile completion
          --stri_                              | --strict
          --wait --log java fl_                | flags
          --set parser.count = all fl_         | flags
          --only A :: java fl_                 | flags
          --pipeline m_                        | minimal
          --pipeline = m_                      | minimal
          --pipeline = minimal ja_             | java
          --on-error _                         | default fail
          --on-error =_                        | default fail
          --log _                              | ''
          java -cp app _                       | ''
          java --_                             | ''
          compare --pipeline default --ru_     | --runs
          compare java --_                     | ''
          compile --emit _                     | asm ir obj
          ctl 4711 ro_                         | rollback
          ctl --socket s st_                   | status
          ctl 4711 apply --dry-run de_         | default
          ctl 4711 status --j_                 | --json
          pipeline show mi_                    | minimal
          new _                                | phase target
          """)
  void offers(String line, String expected) throws Exception {
    assertEquals(expected, String.join(" ", complete(line)));
  }

  @Test
  void ctlOffersTheJvmsThatRun() throws Exception {
    String pid =
        terminal
            .succeed(
                """
                ./tenon --wait java -XX:TieredStopAtLevel=1 distribution/target/tenon/examples/Multiples.java &
                until [ -S /tmp/tenon-$EUID/tenon-jvm-$!/control ]; do kill -0 $!; sleep 0.1; done
                echo $!
                """)
            .strip();
    assertTrue(complete("ctl _").contains(pid));
    terminal.type("kill -KILL $!; wait $!");
    assertFalse(complete("ctl _").contains(pid));
  }

  private static List<String> complete(String line) throws Exception {
    String words =
        Stream.of(line.replace("_", "").split(" ", -1))
            .collect(Collectors.joining("' '", "'", "'"));
    return terminal
        .succeed(
            "COMP_WORDS=(tenon "
                + words
                + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _tenon\n"
                + "for word in \"${COMPREPLY[@]}\"; do echo \"$word\"; done")
        .lines()
        .sorted()
        .toList();
  }
}
