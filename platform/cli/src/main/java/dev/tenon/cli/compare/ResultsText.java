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
    return table(rows);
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
    return table(rows);
  }

  private static String table(List<List<String>> rows) {
    int[] widths = new int[rows.getFirst().size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        line.append(row.get(column)).repeat(' ', widths[column] - row.get(column).length() + 3);
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
