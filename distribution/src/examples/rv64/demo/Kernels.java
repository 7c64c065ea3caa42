/** Methods to compile ahead of time, which {@code main.c} calls. */
public final class Kernels {
  private static final int[] WEIGHTS = {7, 3, 1};

  private Kernels() {}

  /** Fails if the second array is the shorter. */
  public static int dot(int[] a, int[] b) {
    int sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** Reads a constant table. */
  public static int checkDigit(byte[] digits) {
    int sum = 0;
    for (int i = 0; i < digits.length; i++) {
      sum += digits[i] * WEIGHTS[i % WEIGHTS.length];
    }
    return sum % 10;
  }

  /** Calls itself. */
  public static long gcd(long a, long b) {
    return b == 0 ? Math.abs(a) : gcd(b, a % b);
  }

  /** Needs an op that the base instruction set lacks. */
  public static int ones(long bits) {
    return Long.bitCount(bits);
  }

  /** Calls the C library. */
  public static double wrap(double degrees) {
    return Math.floor(degrees) % 360;
  }
}
