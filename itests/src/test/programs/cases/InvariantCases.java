package cases;

import harness.Range;
import java.util.Arrays;

/** Loops whose checks and reads can move, met with empty trips, nulls and arrays that alias. */
public final class InvariantCases {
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
