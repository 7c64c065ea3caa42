package cases;

import harness.Range;

/** Loops that get peeled, unswitched, unrolled and cut into strips, with every remainder. */
public final class CopiedLoopCases {
  /** More than two strips. */
  private static final int LONG = 4500;

  private CopiedLoopCases() {}

  public static int unrolled(@Range(from = -2, to = 9) int from, @Range(to = 90) int to) {
    int hash = 1;
    for (int i = from; i < to; i++) {
      hash = hash * 31 + i;
    }
    return hash;
  }

  public static long severalStrips(long start, @Range(to = 9) int more) {
    long hash = 1;
    for (long i = start; i < start + LONG + more; i++) {
      hash = hash * 31 + i;
    }
    return hash;
  }

  public static int wrapsUpwards(int limit, @Range(to = 70) int distance) {
    int hash = 1;
    int fuse = 0;
    for (int i = limit - distance - 40; i <= limit && fuse++ < 200; i += 2) {
      hash = hash * 31 + i;
    }
    return hash;
  }

  public static long wrapsDownwards(long limit, @Range(to = 70) int distance) {
    long hash = 1;
    long i = limit + distance + 40;
    int fuse = 0;
    do {
      hash = hash * 31 + i;
      i -= 3;
    } while (i >= limit && fuse++ < 200);
    return hash;
  }

  public static int failsMidway(@Range(from = -3, to = 70) int offset, @Range(to = 70) int trips) {
    int[] values = new int[96];
    try {
      for (int i = 0; i < trips + 30; i++) {
        values[offset + i] = i + 1;
      }
    } catch (ArrayIndexOutOfBoundsException expected) {
      values[0] -= 1000;
    }
    int hash = 1;
    for (int value : values) {
      hash = hash * 31 + value;
    }
    return hash;
  }

  public static int leavesEarly(@Range(to = 70) int wanted, @Range(to = 70) int trips) {
    int previous = 0;
    int current = 1;
    for (int i = 0; i < trips + 20; i++) {
      int next = previous + current;
      if ((i ^ 5) == wanted) {
        return next - i;
      }
      previous = current;
      current = next;
    }
    return previous;
  }

  public static int unswitched(int[] optional, boolean negate, @Range(to = 40) int trips) {
    int sum = 0;
    for (int i = 0; i < trips + 10; i++) {
      if (optional != null) {
        sum += optional.length;
      }
      sum = negate ? Integer.reverse(sum) - i : sum * 3 + i;
    }
    return sum;
  }

  public static int firstIsSpecial(int dividend, int divisor, @Range(to = 40) int trips) {
    int sum = 0;
    boolean first = true;
    for (int i = 0; i < trips; i++) {
      sum = first ? 7 : sum * 31 + dividend / divisor;
      first = false;
    }
    return sum;
  }

  public static int edgesAreSpecial(@Range(from = -1, to = 3) int margin, @Range(to = 40) int n) {
    int hash = 1;
    int end = n + 60;
    for (int i = 0; i < end; i++) {
      if (i > margin) {
        hash *= 31;
      }
      if (i + 1 < end) {
        hash += i;
      }
    }
    return hash;
  }

  public static int unrolledFully(int first, int second) {
    int one = first;
    int other = second;
    for (int i = 0; i < 3; i++) {
      for (int j = 0; j < 3; j++) {
        int kept = one;
        one = other + j;
        other = kept ^ i;
      }
    }
    return one - other;
  }
}
