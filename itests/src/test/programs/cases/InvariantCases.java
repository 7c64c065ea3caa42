package cases;

import harness.Range;
import harness.Samples;
import java.util.Arrays;

/** Loops whose checks and reads can move, met with empty trips, nulls and arrays that alias. */
public final class InvariantCases {
  private static final int[] TABLE = Samples.ints(2001, 1);

  private static final class Cell {
    int value = 3;
  }

  public static int invariantElement(
      int[] values, @Range(from = -1, to = 4) int index, @Range(to = 40) int trips) {
    int sum = 0;
    for (int i = 0; i < trips; i++) {
      sum += values[index] + i;
    }
    return sum;
  }

  /** The row is read only where the key matches, and need not be there otherwise. */
  public static int rowUnderACondition(
      int[] keys, @Range(from = -1, to = 4) int row, @Range(to = 40) int trips) {
    int[][] table = {new int[40], {1, 2, 3}, null};
    table[0][7] = 5;
    int sum = 0;
    for (int i = 0; i < trips; i++) {
      if ((keys[0] + i & 1) == 0) {
        sum += table[row][i];
      }
    }
    return sum;
  }

  public static int[][] shortestPaths(
      @Range(to = 12) int size, @Range(from = -1, to = 13) int shortRow) {
    int[][] paths = new int[size][];
    Arrays.setAll(paths, i -> Samples.ints(i == shortRow ? size - 1 : size, i + 1));
    for (int k = 0; k < paths.length; k++) {
      for (int i = 0; i < paths.length; i++) {
        for (int j = 0; j < paths.length; j++) {
          if (paths[i][k] + paths[k][j] < paths[i][j]) {
            paths[i][j] = paths[i][k] + paths[k][j];
          }
        }
      }
    }
    return paths;
  }

  public static int charsOfEitherWidth(@Range(to = 1000) int kind, @Range(to = 12) int trips) {
    String text = kind == 1000 ? "\u20ac and so on" : "ten letters";
    int sum = 0;
    for (int i = 0; i < trips; i++) {
      sum = sum * 31 + text.charAt(i);
    }
    return sum;
  }

  /** Its trips are few at first, and then far more, or so many that the counter wraps around. */
  public static int outgrowsItsProfile(int from, int to) {
    int sum = 0;
    int left = 100_000;
    for (int i = from; i <= to && left > 0; i += 3, left--) {
      sum = sum * 5 + i;
    }
    return sum;
  }

  /** The table's length and the test leave the read no check of its own. */
  public static int tableUnderATest(int key, @Range(to = 40) int trips) {
    int sum = 0;
    for (int i = 0; i < trips; i++) {
      if (key >= -1000 && key <= 1000) {
        sum += TABLE[key + 1000];
      }
    }
    return sum;
  }

  public static int storesBeforeFailing(
      int[] out, @Range(from = -1, to = 3) int divisor, @Range(to = 40) int trips) {
    for (int i = 0; i < trips; i++) {
      out[0]++;
      out[i % out.length] += 100 / divisor;
    }
    return trips;
  }

  public static int aliasedField(boolean same, @Range(to = 40) int trips) {
    Cell read = new Cell();
    Cell written = same ? read : new Cell();
    int sum = 0;
    for (int i = 0; i < trips; i++) {
      sum += read.value;
      written.value = sum;
    }
    return sum;
  }

  public static String recurrence(
      @Range(from = -1, to = 33) int from, @Range(from = -1, to = 34) int to) {
    double[] values = new double[32];
    Arrays.fill(values, 1.5);
    for (int i = from; i < to; i++) {
      values[i] += values[i - 1] * 0.75;
    }
    return Arrays.toString(values);
  }

  public static long recurrenceDownwards(long[] values) {
    for (int i = values.length - 2; i >= 0; i--) {
      values[i] = values[i] * 31 + values[i + 1];
    }
    return values.length;
  }

  public static int recurrenceBesideAlias(boolean same, @Range(to = 32) int to) {
    int[] values = new int[32];
    int[] other = same ? values : new int[32];
    for (int i = 1; i < to; i++) {
      values[i] = values[i - 1] + i;
      other[i] ^= 5;
    }
    return Arrays.hashCode(values);
  }
}
