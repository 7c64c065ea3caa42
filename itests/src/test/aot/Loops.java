/** Arrays of every type, in loops whose checks can be hoisted and in loops whose checks cannot. */
public class Loops {
  public static int dot(int[] a, int[] b) {
    int sum = 0;
    for (int i = 0; i < a.length; i++) sum += a[i] * b[i];
    return sum;
  }

  public static void saxpy(int n, float k, float[] x, float[] y) {
    for (int i = 0; i < n; i++) y[i] += k * x[i];
  }

  public static void shift(int n, long[] from, long[] to) {
    for (int i = 0; i + 3 < to.length; i++) to[i + 3] = from[i] + n;
  }

  public static void brighten(byte[] pixels, char[] wide, short[] out, byte by) {
    for (int i = pixels.length - 1; i >= 0; i--)
      out[i] = (short) ((pixels[i] & 0xff) + wide[i] + by);
  }

  public static boolean flags(boolean[] seen, int[] values, boolean start) {
    for (int i = 0; i < values.length; i++) start ^= seen[i] = values[i] > 7 != seen[i];
    return start;
  }

  /** The weights may be null if they are not used. */
  public static double optional(double[] values, double[] weights, boolean weighted) {
    double sum = 0;
    for (int i = 0; i < values.length; i++) sum += weighted ? values[i] * weights[i] : values[i];
    return sum;
  }

  public static void divide(int[] a, int n) {
    for (int i = 0; i < a.length; i++) a[i] = a[i] / n + i % n;
  }

  public static void histogram(byte[] data, int[] counts) {
    for (byte b : data) counts[b & 15]++;
  }

  public static int identical(int[] a, int[] b, boolean first) {
    int[] chosen = first ? a : b;
    return (a == b ? 1 : 0) + (chosen == a ? 2 : 0) + (chosen == null ? -4 : 4 * chosen.length);
  }

  public static void swapping(int n, int[] a, int[] b) {
    for (int round = 0; round < n % 4; round++) {
      for (int i = 1; i < a.length; i++) b[i] = a[i] + a[i - 1];
      int[] other = a;
      a = b;
      b = other;
    }
  }

  public static void product(int[][] a, int[][] b, int[][] c) {
    for (int i = 0; i < c.length; i++) {
      for (int k = 0; k < b.length; k++) {
        for (int j = 0; j < c[i].length; j++) c[i][j] += a[i][k] * b[k][j];
      }
    }
  }

  public static long trace(long[][] m) {
    long sum = 0;
    for (int i = 0; i < m.length; i++) sum += m[i] == null ? 1 : m[i][i];
    return sum;
  }

  /** More arguments than any machine has registers for. */
  public static char many(
      byte a,
      double b,
      short c,
      float d,
      char e,
      long f,
      boolean g,
      int[] h,
      double i,
      float j,
      double k,
      double l,
      float m,
      double o,
      float p,
      double q,
      byte r,
      short s,
      long[] t,
      int u) {
    double real = b + d + i + j - k + l - m + o + p - q;
    return (char) (a + c + e + f + (g ? h.length : t.length) + r + s + u + (int) real);
  }

  public static void nothing() {}
}
