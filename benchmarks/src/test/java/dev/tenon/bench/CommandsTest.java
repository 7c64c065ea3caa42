package dev.tenon.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs real JVMs for a moment. It looks at what was measured, and never at how fast that was. */
class CommandsTest {
  /** The workload waits for its code, so a slow machine gets the same result. */
  private static final String PATIENT =
      " edit-distance --markdown --tenon-option=--wait --jvm-option=-XX:CompileCommand=quiet"
          + " --jvm-option=-XX:CompileCommand=BackgroundCompilation,*EditDistance::*,false"
          + " --jvm-option=-XX:Tier3LoadFeedback=1000000 --jvm-option=-XX:Tier4LoadFeedback=1000000";

  private static final String ABOVE_0 = "(?=[\\d,.]*[1-9])[\\d,.]+";

  private final StringWriter output = new StringWriter();
  private final StringWriter error = new StringWriter();

  private void bench(int status, String line) {
    int actual = Main.run(new PrintWriter(output), new PrintWriter(error), line.split(" ", -1));
    assertEquals(status, actual, error.toString());
  }

  /** The cells are regular expressions. */
  private void assertRow(String... cells) {
    String row = "(?m)^\\| " + String.join(" \\| ", cells) + " \\|$";
    assertTrue(Pattern.compile(row).matcher(output.toString()).find(), row + "\n" + output);
  }

  private void assertSaid(String text) {
    assertTrue(error.toString().contains(text), error.toString());
  }

  @Test
  void steadyComparesTheVmsAndReportsOneThatFails(@TempDir Path directory) throws IOException {
    Path broken = directory.resolve("fails-on-workloads");
    Files.writeString(broken, "#!/bin/sh\ncase \"$*\" in *Repeat*) exit 1 ;; esac\n");
    assertTrue(broken.toFile().setExecutable(true));
    bench(1, "steady --seconds 0.01 --rounds 2 --vm Broken=" + broken + PATIENT);
    String time = "[\\d.]+ ±\\d+%";
    String mean = "[\\d.]+ \\([\\d.]+ to [\\d.]+\\)";
    assertRow("Workload", "C2, ms", "C1", "Tenon", "Broken");
    assertRow("Mean of loops", "", mean, mean, "failed");
    assertRow("edit-distance", time, time, time, "failed");
    assertSaid("round 2 of 2, Tenon");
    assertEquals(
        List.of("bench: edit-distance: Broken was not measured: it failed with status 1"),
        error.toString().lines().filter(line -> line.startsWith("bench: ")).toList());
  }

  @Test
  void aRunWithoutTenonsCodeDoesNotCount() {
    bench(1, "steady edit-distance --no-c1 --seconds 0.01 --jvm-option=-XX:TieredStopAtLevel=1");
    assertSaid("Tenon was not measured: Tenon compiled nothing");
  }

  @Test
  void compilerGivesTheWarmCostAndEachPhasesAllocation() {
    bench(0, "compiler --seconds 0.01 --passes 2" + PATIENT);
    assertRow("C2", "2", ABOVE_0, ABOVE_0, "[\\d.]+", ABOVE_0, "1.00");
    assertRow("Tenon", "2", ABOVE_0, ABOVE_0, "[\\d.]+", ABOVE_0, ABOVE_0);
    assertRow("parser", "[\\d,]+", "[\\d.]+%", "[\\d.]+", ABOVE_0);
  }

  @Tag("long")
  @Test
  void tiersFindsAMethodThatIsLeftToC1() {
    bench(0, "tiers --seconds 4 --tenon-option=--skip=*EditDistance::*" + PATIENT);
    String any = "[^|]*";
    assertRow(
        "edit-distance", "C2", ABOVE_0, ABOVE_0, any, any, any, "(?!EditDistance.distance)" + any);
    assertRow(
        "edit-distance",
        "Tenon",
        ABOVE_0,
        any,
        any,
        any,
        ABOVE_0 + "%",
        "EditDistance.distance in tier 1 " + any);
  }

  @Tag("long")
  @Test
  void footprintGivesTheStartAndTheHeap() {
    bench(0, "footprint --seconds 0.01 --rounds 2" + PATIENT);
    assertRow("Tenon", ABOVE_0 + " ±\\d+%", "-?[\\d.]+");
    assertRow("Tenon", ABOVE_0, ABOVE_0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          steady gsno                         | gsno: there is no such workload or group
          steady --rounds 1                   | --rounds 1: it takes 2 or more
          compiler --passes 1                 | --passes 1: it takes 2 or more
          tiers --seconds NaN                 | --seconds NaN: expected seconds above 0
          footprint --timeout 0               | --timeout 0.0: expected seconds above 0
          steady --vm java                    | --vm java: expected NAME=COMMAND
          steady --vm C2=java                 | the name C2 is taken
          steady --vm mine=/no/such/java      | cannot start mine
          steady --tenon-option=--pipeline=no | unknown pipeline
          stedy                               | Try './bench --help'
          """)
  void badInputIsRefusedBeforeAnythingIsMeasured(String line, String message) {
    bench(2, line);
    assertSaid(message);
    assertEquals("", output.toString());
  }
}
