import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Methods whose handles must do as they do. */
public final class Kernels {
  private static final int[][] TABLE = {{1, 2}, {3}, {}};
  private static final Scale TRIPLE = new Scale(3);
  private static final IntUnaryOperator NEGATE = x -> -x;
  private static final IntUnaryOperator ADD_SEVEN = adding(7);
  private static final int FIRST_BYTE = firstByte("Kernels.class");

  record Scale(int factor) {}

  enum Colour {
    RED,
    GREEN
  }

  /** It has no constructor that a stranger could call. */
  static final class Trouble extends Exception {
    private Trouble(int code) {
      super("code " + code);
    }
  }

  public static int dot(int[] a, int[] b) {
    int sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** It has more arguments than any machine has registers for. */
  public static long everyType(
      boolean z,
      byte b,
      char c,
      short s,
      int i,
      long j,
      float f,
      double d,
      byte[] bs,
      char[] cs,
      short[] ss,
      int[] is,
      long[] js,
      float[] fs,
      double[] ds) {
    bs[0] += b;
    cs[0] += c;
    ss[0] += s;
    is[0] += i;
    js[0] += j;
    fs[0] += f;
    ds[0] += d;
    return (z ? j : -j) + b + c + s + bs.length + ds.length;
  }

  public static void shift(long[] from, long[] to) {
    for (int i = 0; i + 1 < from.length; i++) {
      to[i + 1] = from[i];
    }
  }

  public static boolean same(int[] a, int[] b) {
    return a == b;
  }

  public static byte narrowByte(int x) {
    return (byte) x;
  }

  public static char narrowChar(short x) {
    return (char) x;
  }

  public static short narrowShort(char x) {
    return (short) x;
  }

  public static float sum(float... xs) {
    float sum = 0;
    for (float x : xs) {
      sum += x;
    }
    return sum;
  }

  public static void nothing() {}

  public static double library(double[] xs, int n) {
    double[] local = Arrays.copyOf(xs, n & 1023);
    System.arraycopy(local, 0, xs, 1, 2);
    return local[0] % local[1] + Math.pow(n & 3, 2);
  }

  public static int constants(int i) {
    int row = TABLE[i & 1][(i >> 1) & 1] + TRIPLE.factor() * i;
    return row + "tenon".charAt(i & 3) + (i < 0 ? Colour.RED : Colour.GREEN).ordinal();
  }

  public static int throwing(int[] marks, int how) throws Exception {
    marks[0] = how;
    switch (how & 3) {
      case 0 -> throw new Trouble(how);
      case 1 -> throw new IOException("at " + how);
      default -> marks[1] = 100 / (how & 1);
    }
    return how;
  }

  public static int negate(boolean[] flags, boolean[] more, short[] counts) {
    for (int i = 0; i < flags.length; i++) {
      flags[i] = !more[i];
      counts[i]++;
    }
    return flags == more ? 1 : 0;
  }

  public static boolean rows(int[][] rows, int[] other) {
    other[0] += rows[0].length;
    rows[1][0]++;
    rows[other[0] & 1] = null;
    return rows[0] == other || rows[1] == other;
  }

  public static double cube(double[][][] cells, byte[][] seen) {
    double sum = 0;
    for (double[][] plane : cells) {
      for (double[] row : plane) {
        seen[0][0]++;
        for (int i = 0; i < row.length; i += 2) {
          sum += row[i]++;
        }
      }
    }
    return sum;
  }

  private static IntUnaryOperator adding(int amount) {
    return x -> x + amount;
  }

  public static int lambdas(int a, int b) {
    IntUnaryOperator magnitude = Math::abs;
    return NEGATE.applyAsInt(a) * ADD_SEVEN.applyAsInt(b)
        ^ adding(a).applyAsInt(magnitude.applyAsInt(b));
  }

  public static int records(int[] a) {
    Scale[] scales = new Scale[a.length];
    for (int i = 0; i < a.length; i++) {
      scales[i] = new Scale(a[i] & 3);
    }
    int sum = 0;
    for (Scale scale : scales) {
      sum = 5 * sum + (scale.equals(TRIPLE) ? -1 : scale.factor());
    }
    return sum;
  }

  private static int firstByte(String resource) {
    try (InputStream file = Kernels.class.getResourceAsStream(resource)) {
      return file.read();
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  public static int resource(int a) {
    return a + FIRST_BYTE;
  }

  public static void bump(int[][] rows, int column) {
    for (int[] row : rows) {
      row[column]++;
    }
  }

  public static void replacesRow(int[][] rows) {
    rows[0] = rows[1];
  }

  public static void copiesRows(int[][] rows) {
    System.arraycopy(rows, 0, rows, 1, 1);
  }

  public static long depth(long n) {
    return n == 0 ? 0 : depth(n - 1) * 3 % 1_000_003 + n;
  }
}
