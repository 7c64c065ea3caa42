package applications;

/** Prints a checksum of many runs of methods that have every kind of guard and safepoint. */
public final class Strained {
  private static final Object LOCK = new Object();
  private static final IllegalStateException REFUSAL = new IllegalStateException();
  private static Object kept;

  private Strained() {}

  public static void main(String[] arguments) {
    int[] data = {3, 1, 4, 1, 5, 9, 2, 6};
    long sum = 0;
    for (int round = 0; round < 4_000; round++) {
      sum = sum * 31 + work(data, round, round * 0.5) + copy(data)[round & 7];
      sum += accepted(round & 63, round & 7) + (isOdd(96 + round % 8, 98 + round % 5) ? 1 : 0);
    }
    System.out.println("checksum " + sum);
  }

  static long work(int[] data, int round, double scale) {
    long total = round;
    for (int i = 0; i < data.length; i++) {
      total = total * 3 + data[(i * round) & 7]++;
    }
    int[] pair = new int[2];
    kept = pair;
    synchronized (LOCK) {
      pair[round & 1] = data[0];
    }
    try {
      total += (long) (opaque(round) * scale);
    } catch (IllegalStateException refused) {
      total ^= pair[0];
    }
    return total + pair[1];
  }

  /** Must not be inlined. */
  static double opaque(int round) {
    if (round % 3 == 0) {
      throw REFUSAL;
    }
    return round * 1.5;
  }

  /** Only other callers get true, so the guard on the result is split into committed ones. */
  static int accepted(int first, int second) {
    if (isOdd(first, second)) {
      return -1;
    }
    return first + second;
  }

  private static boolean isOdd(int first, int second) {
    return first == 100 || (first > 9 && second == 100) || first + second < 0;
  }

  /** An intrinsic with a slow path, which a second inliner expands again. */
  static int[] copy(int[] data) {
    return data.clone();
  }
}
