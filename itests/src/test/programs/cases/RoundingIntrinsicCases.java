package cases;

import harness.Builds;

/**
 * Intrinsics that need an instruction for rounding, which the oldest processors lack. {@link
 * NumberIntrinsicCases} holds the answers on those too.
 */
public final class RoundingIntrinsicCases {
  private RoundingIntrinsicCases() {}

  @Builds({"Math::floor", "Math::ceil", "Math::rint"})
  public static double[] toWholeNumbers(double a) {
    return new double[] {Math.floor(a), Math.ceil(a), Math.rint(a)};
  }

  @Builds("Math::round")
  public static long[] toIntegers(double a, float b) {
    return new long[] {Math.round(a), Math.round(b)};
  }
}
