package dev.tenon.cli.statistics;

/** Student's t distribution. */
final class Student {
  /** Enough to use up a double's precision. */
  private static final int HALVINGS = 60;

  private Student() {}

  /** The t for which the distribution has this share of its mass between -t and t. */
  static double criticalValue(double confidence, int freedom) {
    double low = 0;
    double high = Math.PI / 2;
    for (int i = 0; i < HALVINGS; i++) {
      double middle = (low + high) / 2;
      if (massWithin(middle, freedom) < confidence) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Math.sqrt(freedom) * Math.tan(high);
  }

  /**
   * The mass between -t and t, where t = sqrt(freedom) tan(angle). With whole degrees of freedom it
   * is a finite series in the angle's cosine.
   */
  private static double massWithin(double angle, int freedom) {
    boolean odd = freedom % 2 == 1;
    double cosine = Math.cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (int power = odd ? 1 : 0; power <= freedom - 2; power += 2) {
      sum += term;
      term *= cosine * cosine * (power + 1) / (power + 2);
    }
    double series = Math.sin(angle) * sum;
    return odd ? (angle + series) * 2 / Math.PI : series;
  }
}
