package dev.tenon.itests.install;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.kit.Example;
import dev.tenon.itests.kit.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types the recipes of the manual. The block after each has lines of its output. */
class RecipesTest {
  /** A hot method of an example waits for its code, so a slow machine gets the same result. */
  private static final String PATIENT =
      "-XX:CompileCommand=quiet -XX:Tier3LoadFeedback=1000000 -XX:Tier4LoadFeedback=1000000"
          + " -XX:CompileCommand=BackgroundCompilation,Primes::*,false"
          + " -XX:CompileCommand=BackgroundCompilation,org.example.*::*,false";

  @TempDir Path scratch;

  private Terminal terminal;

  @BeforeEach
  void openATerminal() throws Exception {
    terminal = new Terminal(scratch);
    terminal.succeed(
        """
        TENON=$PWD/distribution/target/tenon
        export JAVA_HOME=$TENON_JDK PATH=$TENON/bin:$PATH
        cd "$SCRATCH"
        """);
  }

  @AfterEach
  void closeIt() {
    terminal.close();
  }

  @Test
  void javaToolOptions() throws Exception {
    follow("JAVA_TOOL_OPTIONS=");
  }

  @Tag("long")
  @Test
  void surefire() throws Exception {
    follow("examples/surefire");
    String pom = Files.readString(scratch.resolve("surefire/pom.xml"));
    assertTrue(pom.contains(block("xml").strip()), pom);
    terminal.succeed(
        """
        sed -i /argLine/d pom.xml
        mvn -q test -DargLine="$(tenon --wait --stats plain.json flags)"
        grep CollatzTest:: plain.json
        """);
  }

  @Tag("long")
  @Test
  void jmh() throws Exception {
    follow("examples/jmh");
  }

  /** There is no container here: the image is a directory, with this machine's JDK for its base. */
  @Tag("long")
  @Test
  void theStepsOfTheContainer() throws Exception {
    String file = Files.readString(terminal.home().resolve("examples/container/Containerfile"));
    assertEquals(block("dockerfile"), file);
    terminal.succeed(
        """
        "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -d classes "$TENON/examples/Multiples.java"
        "$JAVA_HOME/bin/jar" -cfe app.jar Multiples -C classes .
        cp -r "$TENON" tenon
        image=$PWD/image
        inside=(env -i "JAVA_HOME=$JAVA_HOME" PATH=/usr/bin:/bin
          'JAVA_TOOL_OPTIONS=-XX:ActiveProcessorCount=1 -XX:MaxRAM=512m')
        user=()
        """);
    for (String line : file.lines().filter(each -> !each.matches("(#|FROM ).*")).toList()) {
      terminal.succeed(asShell(line.split(" ", 2)[0], line.split(" ", 2)[1]));
    }
    String output =
        terminal.succeed(
            """
            chmod a+rx "$SCRATCH"; chmod -R a+rX "$image"
            "${user[@]}" "${inside[@]}" "${entry[@]}" &
            pid=$!
            status() { "${user[@]}" "${inside[@]}" tenon ctl $pid status --json 2>&1; }
            until status | grep '"compiled": [1-9]'; do kill -0 $pid; sleep 2; done
            kill $pid; wait $pid || echo "status $?"
            """);
    assertTrue(output.endsWith("status 143\n"), output);
    assertTrue(output.lines().noneMatch(line -> line.startsWith("tenon: ")), output);
  }

  private static String asShell(String instruction, String operands) {
    String inImage = operands.replaceAll("(?<=[ =\"])/", "\\${image}/");
    return switch (instruction) {
      case "COPY" -> "set -- %s; mkdir -p \"${2%%/*}\"; cp -r \"$@\"".formatted(inImage);
      case "ENV" -> "inside+=(\"%s\")".formatted(inImage.replace("$PATH", "/usr/bin:/bin"));
      case "USER" ->
          "if [ $EUID = 0 ]; then user=(setpriv --reuid=%1$s --regid=%1$s --clear-groups); fi"
              .formatted(operands);
      case "ENTRYPOINT" -> "entry=(%s)".formatted(inImage.replaceAll("[\\[\\],]", ""));
      default -> throw new AssertionError("no way to play " + instruction);
    };
  }

  /** Follows the recipe that has this text. */
  private void follow(String mark) throws Exception {
    List<Example> blocks = Example.in("recipes.md");
    Example recipe =
        blocks.stream().filter(block -> block.text().contains(mark)).findFirst().orElseThrow();
    terminal.succeed("export JDK_JAVA_OPTIONS='" + PATIENT + "'");
    String output = terminal.succeed(recipe.text());
    Example expected = blocks.get(blocks.indexOf(recipe) + 1);
    assertEquals("text", expected.language(), expected.where());
    expected
        .text()
        .lines()
        .forEach(line -> assertTrue(output.contains(line), line + "\n" + output));
  }

  private static String block(String language) throws IOException {
    return Example.in("recipes.md").stream()
        .filter(block -> block.language().equals(language))
        .findFirst()
        .orElseThrow()
        .text();
  }
}
