package dev.tenon.cli.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.cli.child.Launcher;
import dev.tenon.runtime.Home;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Contests on given values. A value of 0 stands for a run that fails. */
class ContestTest {
  private static final Launcher UNUSED = new Launcher(new Home(Path.of("")), List.of(), "");
  private static final List<Double> C2 = List.of(9.0, 2.0, 1.98, 2.02);
  private static final List<Double> DEFAULT = List.of(9.0, 1.6, 1.62, 1.58);
  private static final List<Double> MINIMAL = List.of(9.0, 2.0, 1.94, 2.1);

  private final List<String> order = new ArrayList<>();
  private final StringWriter progress = new StringWriter();
  private long failedCompilations;

  @Test
  void theTablesAreThoseOfTheManual() throws Exception {
    Results results = hold(Metric.TIME, C2, DEFAULT, MINIMAL);
    String page = Files.readString(Path.of("../../docs/compare.md"));
    assertEquals(page.split("```(text)?\n", -1)[1], results.text());
    assertTrue(results.isComplete());
  }

  @Test
  void theOrderRotatesAndEachRunIsAnnounced() throws Exception {
    hold(Metric.TIME, C2, DEFAULT, MINIMAL);
    assertEquals(
        "C2 default minimal default minimal C2 minimal C2 default C2 default minimal",
        String.join(" ", order));
    List<String> lines = progress.toString().lines().toList();
    assertEquals("warm-up 1 of 1, C2 ... 9.000 s", lines.getFirst());
    assertEquals("round 3 of 3, minimal ... 2.100 s", lines.getLast());
  }

  @Test
  void aLowerScoreIsWorse() throws Exception {
    Results results = hold(Metric.of("(.*)", true), C2, DEFAULT, MINIMAL);
    assertEquals(
        List.of(Comparison.Verdict.WORSE, Comparison.Verdict.NOISE, Comparison.Verdict.NOISE),
        results.comparisons().stream().map(Comparison::verdict).toList());
  }

  @Test
  void aHigherTimeIsSlower() throws Exception {
    String text = hold(Metric.TIME, DEFAULT, C2, DEFAULT).text();
    assertTrue(text.contains("default / C2        1.250   1.132 to 1.381   slower\n"), text);
  }

  @Test
  void aPipelineThatFailsLateIsReportedAndNotTimed() throws Exception {
    Results results = hold(Metric.TIME, C2, List.of(9.0, 1.6, 1.62, 0.0), MINIMAL);
    assertFalse(results.isComplete());
    assertEquals(
        List.of("default was not measured: it failed. Its output ends:\n    oops"),
        results.problems());
    assertFalse(results.text().contains("default"), results.text());
    assertTrue(results.text().contains("minimal / C2"), results.text());
    assertTrue(results.json().contains("\"problem\": \"it failed\""), results.json());
    assertFalse(results.json().contains("1.62"), results.json());
  }

  @Test
  void itStopsWhenC2Fails() throws Exception {
    Results results = hold(Metric.TIME, List.of(0.0), DEFAULT, MINIMAL);
    assertEquals(List.of("C2"), order);
    assertEquals("", results.text());
    assertTrue(results.json().contains("\"ratios\": []"), results.json());
  }

  @Test
  void itStopsWhenOnlyC2IsLeft() throws Exception {
    Results results = hold(Metric.TIME, C2, List.of(0.0), List.of(9.0, 0.0));
    assertEquals(List.of("C2", "default", "minimal", "minimal"), order);
    assertEquals(2, results.problems().size());
    assertEquals("", results.text());
  }

  @Test
  void failedCompilationsAreMentioned() throws Exception {
    failedCompilations = 2;
    String text = hold(Metric.TIME, C2, DEFAULT, MINIMAL).text();
    assertTrue(text.contains("With default, 6 of Tenon's compilations failed."), text);
  }

  private Results hold(Metric metric, List<Double> c2, List<Double> first, List<Double> second)
      throws Exception {
    Map<String, List<Double>> values = Map.of("C2", c2, "default", first, "minimal", second);
    Track track =
        contender -> {
          String name = contender.name();
          double value = values.get(name).get(Collections.frequency(order, name));
          order.add(name);
          if (value == 0) {
            return new Outcome.Spoiled("it failed", "oops");
          }
          return contender.equals(Contender.C2)
              ? new Outcome.Measured(value, 0, 0)
              : new Outcome.Measured(value, 120, failedCompilations);
        };
    return new Contest(track, metric, 1, 3, new PrintWriter(progress, true))
        .hold(
            List.of(
                Contender.C2, new Contender("default", UNUSED), new Contender("minimal", UNUSED)));
  }
}
