package cases;

import harness.Range;

/** Operations in company, where folding, selection and allocation have choices to get wrong. */
public final class ExpressionCases {
  public static int scaledSums(int a, int b) {
    return (a + b * 4 + 12)
        ^ (a * 8 - b - Integer.MIN_VALUE)
        ^ (a * 9 + (b << 3) + Integer.MAX_VALUE);
  }

  public static long[] widenedAfterOverflow(int a, int b) {
    return new long[] {
      a + b, (long) a + b, a * b, (long) a * b, (a + 1) * 8L, a & 0xffffffffL, -a, a >>> b
    };
  }

  public static long[] narrowed(long a) {
    return new long[] {
      (int) a,
      (short) a,
      (char) a,
      (byte) a,
      (int) (a >>> 32),
      a << 32 >> 32,
      a << 32 >>> 32,
      (int) a >>> 0,
      (byte) a & 0xff,
      (char) (byte) a,
      (long) (float) a,
      (long) (double) a
    };
  }

  public static int[] shiftsCombined(int a, int n) {
    return new int[] {
      a << n | a >>> -n,
      a << 7 | a >>> 25,
      a << 20 << 20,
      a >> 20 >> 20,
      a >>> 20 >>> 20,
      a << (n & 31),
      a << (n & 15),
      a << 24 >> 24,
      a >>> n >>> 1,
      n << n
    };
  }

  public static long[] longShiftsCombined(long a, int n) {
    return new long[] {
      a << n | a >>> -n,
      a << (n & 31),
      a >> (n & 63),
      a << 40 << 40,
      a >>> 40 >>> 40,
      1L << n,
      1 << n
    };
  }

  public static long[] quotientAndRemainder(long a, long b) {
    return new long[] {a / b, a % b, a, b, (int) a / (int) (b | 1), a / b * b + a % b};
  }

  public static int[] identities(int a, int b) {
    return new int[] {
      a - a,
      a ^ a,
      a + b - b,
      -(-a),
      ~a + 1,
      a & ~b,
      a & a - 1,
      a & -a,
      (a | b) & a,
      a * 2 / 2,
      a - (a + b)
    };
  }

  public static double[] falseIdentities(double a, double b) {
    return new double[] {
      a - a, a + 0d, 0d - a, a * 0d, a / a, a + b - b, a * b + a, (float) a, -(a - b), a + 0.1 + 0.2
    };
  }

  public static boolean[] comparisonsThatOverflow(int a, int b) {
    return new boolean[] {
      a + 1 > a,
      a - b < 0,
      a - b == 0,
      -a < 0,
      (a & b) == 0,
      (a & 0x80) != 0,
      a + Integer.MIN_VALUE < b + Integer.MIN_VALUE,
      a >= 0 && a < b,
      (byte) a < (char) b
    };
  }

  public static int dominatedTests(int a, int b) {
    if (a < b) {
      return a <= b - 1 ? (a + 1 < b ? 1 : 2) : 3;
    }
    if (a > 31 && a < 128) {
      return (byte) a > 31 ? a / 32 + a % 8 : 4;
    }
    return a == b ? a - b : (a > b ? 5 : 6);
  }

  public static int dominatedFloatTests(double a, double b) {
    if (a < b) {
      return 1;
    }
    if (a == 0) {
      return 1 / a > 0 ? 2 : 3;
    }
    return a >= b ? 4 : a != a ? 5 : 6;
  }

  public static double[] selections(double a, double b) {
    return new double[] {
      a < b ? a : b, a > b ? a : b, a < 0 ? -a : a, a == b ? a : b, !(a <= b) ? 1 : 0
    };
  }

  public static long unsignedSelection(long a, long b) {
    return Long.compareUnsigned(a, b) < 0 ? a + 1 : b - 1;
  }

  public static int increments(int a) {
    a += 127;
    int b = a++;
    b -= 128;
    a += 32767;
    b -= 32768;
    return a * 31 + b;
  }

  public static int smallTypes(byte a, short b, char c, boolean d) {
    a >>>= 1;
    b *= c;
    c -= a;
    return d ? a + b : b ^ c;
  }

  /** More values are live than there are registers, and each trip permutes them. */
  public static long[] rotatesRegisters(long seed, @Range(to = 5) int trips) {
    long a = seed, b = a * 3, c = b ^ 5, d = c + a, e = d * b, f = e - 1, g = f << 3, h = g + c;
    long i = h * h, j = i ^ a, k = j + 9, l = k * 7, m = l - d, n = m ^ e, o = n + f, p = o * 5;
    for (int trip = 0; trip < trips; trip++) {
      long first = a;
      a = b;
      b = c;
      c = d;
      d = e;
      e = f;
      f = g / (trip + 1);
      g = h << trip;
      h = i;
      i = j;
      j = k;
      k = l;
      l = m;
      m = n;
      n = o;
      o = p;
      p = first;
    }
    return new long[] {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p};
  }

  public static double[] floatsLiveAcrossCalls(double x, float y) {
    double a = x + 1, b = x * 2, c = x - y, d = x / 3, e = a * b, f = c * d, g = e + y, h = f - y;
    float i = y + 1, j = y * 2, k = y - 3, l = y / 4, m = i * j, n = k * l, o = m + n, p = m - n;
    double q = x % 3 + y % 5 + opaque(a);
    return new double[] {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q};
  }

  private static double opaque(double x) {
    return x * x;
  }
}
