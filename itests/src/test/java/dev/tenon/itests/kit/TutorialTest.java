package dev.tenon.itests.kit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Follows the manual's tutorials. An {@code sh} block is typed, a {@code text} block has lines of
 * the output before it, a {@code diff} block is applied to the one source that it fits, a {@code
 * tir} block is saved under the name on its first line, and a {@code java} block must be in the
 * project's sources or the distribution's examples. A lone {@code explain} is asked again until its
 * method is hot.
 */
class TutorialTest {
  private static final int MOST_TRIES = 100;
  private static final String INSTALLED =
      "TENON=$PWD/distribution/target/tenon; PATH=$TENON/bin:$TENON_JDK/bin:$PATH; cd \"$(mktemp -d)\"";

  @Test
  void writingAPhaseWorksAsWritten(@TempDir Path scratch) throws Exception {
    follow("writing-a-phase.md", scratch);
  }

  @Tag("long")
  @Test
  void writingATargetWorksAsWritten(@TempDir Path scratch) throws Exception {
    follow("writing-a-target.md", scratch);
  }

  @Test
  void theReadmesSwapWorksAsWritten(@TempDir Path scratch) throws Exception {
    follow("../README.md", scratch);
  }

  @ParameterizedTest
  @ValueSource(strings = {"vectors.md", "gcn.md"})
  void anInstalledTenonWorksAsWritten(String page, @TempDir Path scratch) throws Exception {
    follow(page, scratch, INSTALLED);
  }

  private static void follow(String page, Path scratch) throws Exception {
    follow(page, scratch, "");
  }

  private static void follow(String page, Path scratch, String preparation) throws Exception {
    List<Example> examples = Example.in(page);
    assertFalse(examples.isEmpty());
    try (Terminal terminal = new Terminal(scratch)) {
      terminal.succeed(preparation);
      String typed = "";
      String output = "";
      for (Example example : examples) {
        switch (example.language()) {
          case "sh" -> {
            typed = example.text();
            output = terminal.succeed(typed);
          }
          case "text" -> expect(example, output, typed, terminal);
          case "c" -> findInHeader(example, terminal);
          case "diff" -> edit(example, terminal.directory());
          case "java" -> findExcerpt(example, terminal);
          case "tir" -> addFailingTest(example, terminal);
          default -> fail(example.where() + ": no way to run '" + example.language() + "'");
        }
      }
    }
  }

  private static void expect(Example example, String first, String typed, Terminal terminal)
      throws Exception {
    String output = first;
    int tries = typed.matches("tenon ctl \\S+ explain .*\n") ? MOST_TRIES : 0;
    while (!shows(output, example) && tries-- > 0) {
      output = terminal.succeed("sleep 2\n" + typed);
    }
    assertTrue(shows(output, example), example.where() + ":\n" + output);
  }

  /** An ellipsis stands for any text. */
  private static boolean shows(String output, Example example) {
    return Stream.of(example.text().split("[\n\u2026]", -1))
        .map(String::strip)
        .allMatch(output::contains);
  }

  private static void findExcerpt(Example example, Terminal terminal) throws Exception {
    StringBuilder sources = new StringBuilder();
    Path project = terminal.directory().resolve("src");
    try (Stream<Path> files =
        Files.walk(Files.exists(project) ? project : terminal.home().resolve("examples"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        sources.append(Files.readString(file).replaceAll("\\s", ""));
      }
    }
    assertTrue(sources.toString().contains(example.text().replaceAll("\\s", "")), example.where());
  }

  private static void findInHeader(Example example, Terminal terminal) throws Exception {
    String headers = terminal.succeed("cat ./*.h").replaceAll("(?s)/\\*.*?\\*/|\\s", "");
    assertTrue(headers.contains(example.text().replaceAll("\\s", "")), example.where() + headers);
  }

  private static void addFailingTest(Example example, Terminal terminal) throws Exception {
    String file = example.firstLine().substring("; ".length());
    Files.writeString(terminal.directory().resolve(file), example.text());
    Terminal.Outcome build = terminal.type("mvn -q package");
    assertNotEquals(0, build.status(), example.where());
    assertTrue(build.output().contains(file), build.output());
  }

  private static void edit(Example example, Path project) throws Exception {
    String before = without('+', example);
    List<Path> fitting = new ArrayList<>();
    try (Stream<Path> files = Files.walk(project.resolve("src/main"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file).contains(before)) {
          fitting.add(file);
        }
      }
    }
    assertEquals(1, fitting.size(), example.where() + " fits " + fitting);
    Path file = fitting.getFirst();
    Files.writeString(file, Files.readString(file).replace(before, without('-', example)));
  }

  /** One side of a diff. */
  private static String without(char sign, Example diff) {
    return diff.text()
        .lines()
        .filter(line -> line.charAt(0) != sign)
        .map(line -> line.substring(1) + "\n")
        .collect(Collectors.joining());
  }
}
