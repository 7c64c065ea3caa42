package dev.tenon.cli.statistics;

import java.util.Collections;
import java.util.List;

/** Two or more measurements of one thing, all finite and above 0, in the order of their rounds. */
public record Sample(List<Double> values) {
  public Sample {
    values = List.copyOf(values);
    if (values.size() < 2 || !values.stream().allMatch(Sample::admits)) {
      throw new IllegalArgumentException("expected two or more numbers above 0: " + values);
    }
  }

  /** Whether a sample can hold this value. */
  public static boolean admits(double value) {
    return value > 0 && Double.isFinite(value);
  }

  public int size() {
    return values.size();
  }

  public double geometricMean() {
    return Math.exp(meanOfLogarithms());
  }

  public double least() {
    return Collections.min(values);
  }

  public double greatest() {
    return Collections.max(values);
  }

  /** The geometric standard deviation less one. 0.02 means that values stray by about 2%. */
  public double spread() {
    return Math.expm1(deviationOfLogarithms());
  }

  double meanOfLogarithms() {
    return values.stream().mapToDouble(Math::log).sum() / size();
  }

  double deviationOfLogarithms() {
    double mean = meanOfLogarithms();
    double squares = values.stream().mapToDouble(each -> Math.pow(Math.log(each) - mean, 2)).sum();
    return Math.sqrt(squares / (size() - 1));
  }
}
