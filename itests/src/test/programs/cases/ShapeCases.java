package cases;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Shapes that are rewritten just before selection, and some that only look like them. */
public final class ShapeCases {
  private static final long TOP = Long.MIN_VALUE;

  /** The second and third pair have the top bit set in both operands, and in just one. */
  public static long[] unsignedSelections(long a, long b) {
    return new long[] {
      Long.compareUnsigned(a, b) < 0 ? a : b,
      Long.compareUnsigned(a | TOP, b | TOP) <= 0 ? a : b,
      Long.compareUnsigned(a | TOP, b >>> 1) > 0 ? a : b,
      Long.compareUnsigned(a, -2) >= 0 ? a : b,
      Integer.compareUnsigned((int) a, (int) b) < 0 ? a : b
    };
  }

  /** The profile has both outcomes equally often, so the choice is a conditional move. */
  public static long unsignedSelectionInALoop(long a, long b) {
    long sum = 0;
    for (int i = 0; i < 8; i++) {
      long x = Long.rotateLeft(a, i * 8) ^ (long) i << 62;
      long y = Long.rotateLeft(b, i * 8) ^ (long) i << 61;
      sum = sum * 31 + (x + TOP < y + TOP ? x : y);
    }
    return sum;
  }

  public static int[] intRotations(int x, int n) {
    return new int[] {
      x << 7 | x >>> 25,
      (x >>> 3) + (x << 29),
      x << 33 ^ x >>> -1,
      x << n | x >>> 32 - n,
      x >>> n | x << -n,
      x << n ^ x >>> -n,
      x << 7 | x >>> 24
    };
  }

  public static long[] longRotations(long x, int n) {
    return new long[] {x << 7 | x >>> 57, x << n | x >>> 64 - n, x << n | x >>> 32 - n};
  }

  public static long[] extremes(long a, long b) {
    return new long[] {a < b ? a : b, a <= b ? b : a, a < 0 ? -a : a, a > 0 ? -a : a};
  }

  public static long[] products(long a, int b) {
    return new long[] {a * 3, a * 31, a * 65_537, a * Long.MAX_VALUE, b * 9, b * 0x7fffffff};
  }

  public static long[] divisionsByConstants(long a, int b) {
    return new long[] {
      a / 7,
      a % -10,
      b / -7,
      b % 641,
      Long.divideUnsigned(a, 7),
      Long.remainderUnsigned(a, 10),
      Long.divideUnsigned(a, -3),
      Integer.divideUnsigned(b, 7),
      Integer.remainderUnsigned(b, 10),
      Integer.divideUnsigned(b, -3)
    };
  }

  public static long[] narrowStores(int a, int b) {
    byte[] bytes = {(byte) a, (byte) b};
    char[] chars = {(char) a, (char) (byte) b};
    bytes[a & 1] += (byte) b;
    chars[b & 1] ^= (char) a;
    return new long[] {bytes[0], bytes[1], chars[0], chars[1]};
  }

  public static int[] highBits(long a, int b) {
    return new int[] {
      a >>> 5 == 0 ? 1 : 0, a >>> 31 != 0 ? 1 : 0, a >>> 32 == 0 ? 1 : 0, b >>> 31 == 0 ? 1 : 0
    };
  }

  /** The first swap never fails on tame inputs, so its test becomes a guard. */
  public static long[] swaps(int a, int b) {
    AtomicInteger number = new AtomicInteger(a);
    AtomicLong wide = new AtomicLong(b);
    int outcome = 0;
    if (!number.compareAndSet(a == Integer.MIN_VALUE ? 0 : a, b)) {
      outcome = 4;
    }
    if (wide.compareAndSet(a, 7)) {
      outcome += 2;
    }
    boolean again = number.compareAndSet(a, 9);
    return new long[] {outcome, again ? 1 : 0, number.get(), wide.get()};
  }
}
