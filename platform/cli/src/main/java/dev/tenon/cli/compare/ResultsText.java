package dev.tenon.cli.compare;

import dev.tenon.cli.statistics.Ratio;
import dev.tenon.cli.statistics.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Results as two tables: the contenders, and their ratios. */
final class ResultsText {
  private ResultsText() {}

  static String of(Results results) {
    List<Comparison> comparisons = results.comparisons();
    StringBuilder text = new StringBuilder(contenders(results));
    text.append('\n').append(ratios(comparisons, results.metric()));
    if (comparisons.stream().anyMatch(each -> each.ratio().isNoise())) {
      text.append("\nNoise: the interval includes 1, so these runs show no difference.")
          .append(" More --runs narrow it.\n");
    }
    for (Standing standing : results.finishers()) {
      if (standing.failed() > 0) {
        text.append(
            "\nWith %s, %s of Tenon's compilations failed. --log FILE shows why.\n"
                .formatted(standing.name(), standing.failed()));
      }
    }
    return text.toString();
  }

  private static String contenders(Results results) {
    Metric metric = results.metric();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of(results.rounds() + " runs", "mean", "spread", "range", "compiled by Tenon"));
    for (Standing standing : results.finishers()) {
      Sample sample = standing.sample();
      rows.add(
          List.of(
              standing.name(),
              metric.show(sample.geometricMean()),
              String.format(Locale.ROOT, "%.1f%%", 100 * sample.spread()),
              metric.show(sample.least()) + " to " + metric.show(sample.greatest()),
              standing.contender().launcher() == null ? "" : Long.toString(standing.compiled())));
    }
    return Columns.align(rows);
  }

  private static String ratios(List<Comparison> comparisons, Metric metric) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("", "ratio", Math.round(100 * Ratio.CONFIDENCE) + "% interval", ""));
    boolean timed = metric.pattern() == null;
    for (Comparison comparison : comparisons) {
      Ratio ratio = comparison.ratio();
      rows.add(
          List.of(
              comparison.subject() + " / " + comparison.baseline(),
              String.format(Locale.ROOT, "%.3f", ratio.estimate()),
              String.format(Locale.ROOT, "%.3f to %.3f", ratio.low(), ratio.high()),
              switch (comparison.verdict()) {
                case BETTER -> timed ? "faster" : "better";
                case WORSE -> timed ? "slower" : "worse";
                case NOISE -> "noise";
              }));
    }
    return Columns.align(rows);
  }
}
