package dev.tenon.cli.statistics;

import java.util.stream.IntStream;

/** A ratio of two geometric means, and the ends of its confidence interval. */
public record Ratio(double estimate, double low, double high) {
  /** How often all the intervals of one report hold their true ratios. */
  public static final double CONFIDENCE = 0.95;

  /**
   * Student's interval for the logarithms of the rounds' own ratios. Whatever slows a whole round
   * down cancels out.
   *
   * @param shown how many ratios the report has. Each interval is widened by Bonferroni's rule,
   *     since among many one would stand out by chance.
   */
  public static Ratio paired(Sample subject, Sample baseline, int shown) {
    int rounds = subject.size();
    if (baseline.size() != rounds || shown < 1) {
      throw new IllegalArgumentException(
          "%d rounds against %d, in %d ratios".formatted(rounds, baseline.size(), shown));
    }
    Sample ratios =
        new Sample(
            IntStream.range(0, rounds)
                .mapToObj(round -> subject.values().get(round) / baseline.values().get(round))
                .toList());
    double t = Student.criticalValue(1 - (1 - CONFIDENCE) / shown, rounds - 1);
    double margin = t * ratios.deviationOfLogarithms() / Math.sqrt(rounds);
    double centre = ratios.meanOfLogarithms();
    return new Ratio(Math.exp(centre), Math.exp(centre - margin), Math.exp(centre + margin));
  }

  /** Whether the measurements fit with there being no difference at all. */
  public boolean isNoise() {
    return low <= 1 && 1 <= high;
  }
}
