package cases;

import harness.Range;
import java.util.Objects;

/** Shapes that broke other compilers, written from the descriptions in their public reports. */
public final class ReportedCases {
  /**
   * One loop computes the bound of a second, guarded loop. Peeling the first would give the guard
   * and the bound separate merges. After JDK-8361608.
   */
  public static int loopBoundsTheNext(int[] values, @Range(from = -1, to = 6) int trips) {
    int bound = -2;
    int i = 0;
    do {
      bound += values.length > i ? 2 : 1;
    } while (++i < trips);
    int sum = 0;
    if (bound > 0) {
      for (int j = bound; j > 0; j--) {
        sum = sum * 31 + values[(j - 1) / 2];
      }
    }
    return sum * 16 + bound;
  }

  /** An int counter passes a long limit by wrapping round. After JDK-8262017. */
  public static long stepsUpByTwoToLongLimit(@Range(to = 9) int below, long limit) {
    long sum = 0;
    int trips = 0;
    for (int i = Integer.MAX_VALUE - below; i < limit && trips < 12; i += 2, trips++) {
      sum = sum * 3 + i;
    }
    return sum * 16 + trips;
  }

  /** After JDK-8262017. */
  public static long stepsDownByTwoToLongLimit(@Range(to = 9) int above, long limit) {
    long sum = 0;
    int trips = 0;
    for (int i = Integer.MIN_VALUE + above; i > limit && trips < 12; i -= 2, trips++) {
      sum = sum * 3 + i;
    }
    return sum * 16 + trips;
  }

  /** Where the limit is far off, only the range check ends the loop. After JDK-8262017. */
  public static void storesByTwoToLongLimit(int[] values, long limit, boolean up) {
    if (up) {
      for (int i = 0; i < limit + 1; i += 2) {
        values[i] = i + 1;
      }
    } else {
      for (int i = values.length - 1; i > limit - 1; i -= 2) {
        values[i] = ~i;
      }
    }
  }

  /** The scale has no negation, and every other product is zero. After JDK-8329163. */
  public static long indexScaledByMinValue(@Range(to = 4) int trips, long offset, long length) {
    long sum = 0;
    for (long i = 0; i < trips; i++) {
      try {
        sum = sum * 5 + Objects.checkIndex(i * Long.MIN_VALUE + offset, length);
      } catch (IndexOutOfBoundsException outside) {
        sum = sum * 7 + 1;
      }
    }
    return sum;
  }

  /** The limit wraps for the largest offsets, and the index for the smallest. After JDK-8329163. */
  public static int limitWraps(int[] values, int offset) {
    int sum = 0;
    for (int i = offset; i < offset + values.length + (offset & 1); i++) {
      sum = sum * 31 + values[i - offset];
    }
    return sum;
  }

  /** Each kind of value is selected by an unsigned compare of longs. After JDK-8277324. */
  public static Object[] selectedByUnsignedLongs(long a, long b) {
    int number = Long.compareUnsigned(a, b) <= 0 ? (int) a : (int) b;
    long wide = Long.compareUnsigned(a, b + 1) > 0 ? a : b;
    float single = Long.compareUnsigned(a, b + 2) >= 0 ? 1.5f : -0f;
    double precise = Long.compareUnsigned(a, b + 3) < 0 ? 2.5 : Double.NaN;
    String text = Long.compareUnsigned(a, b + 4) < 0 ? "below" : "not below";
    return new Object[] {number, wide, single, precise, text};
  }

  /** A rewrite, and not the program, makes these compares unsigned. After JDK-8277621. */
  public static long selectedByFlippedSigns(long a, long b) {
    long least = a + Long.MIN_VALUE < b + Long.MIN_VALUE ? a : b;
    int flag = a + Long.MIN_VALUE >= 42 + Long.MIN_VALUE ? 3 : 5;
    return least * flag;
  }
}
