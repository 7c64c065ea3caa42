package dev.tenon.cli.compare;

import dev.tenon.cli.statistics.Ratio;

/** One contender's values over another's. */
record Comparison(String subject, String baseline, Ratio ratio, Verdict verdict) {
  /** What the ratio shows of the subject. */
  enum Verdict {
    BETTER,
    WORSE,
    NOISE;

    static Verdict of(Ratio ratio, Metric metric) {
      if (ratio.isNoise()) {
        return NOISE;
      }
      boolean higher = ratio.estimate() > 1;
      return higher == metric.higherIsBetter() ? BETTER : WORSE;
    }
  }
}
