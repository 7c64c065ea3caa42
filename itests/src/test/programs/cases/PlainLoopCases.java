package cases;

import harness.Range;
import harness.Samples;
import java.util.Arrays;

/**
 * Loops that become vector loops, met with every short length, with arrays that are one, with
 * indexes that are near each other, and with ranges that run out or end at the last int.
 */
public final class PlainLoopCases {
  private static final int LONGEST = 150;

  private PlainLoopCases() {}

  /** Makes the arrays, so that each case has no other loop than its own. */
  private static final class DataCases {
    static float[] floats(int length) {
      float[] special = {Float.NaN, -0f, 0f, Float.NEGATIVE_INFINITY, 3e9f, Float.MIN_VALUE, -2.5f};
      int[] noise = Samples.ints(length, 3);
      float[] floats = new float[length];
      for (int i = 0; i < length; i++) {
        floats[i] = noise[i] % 3 == 0 ? special[i % special.length] : noise[i] * 1e-6f;
      }
      return floats;
    }

    static double[] doubles(int length, int seed) {
      return Arrays.stream(Samples.ints(length, seed)).mapToDouble(x -> x / 7.0).toArray();
    }
  }

  public static double[] eliminates(
      @Range(from = -1, to = 3) int from, @Range(to = LONGEST) int to) {
    double[] row = DataCases.doubles(LONGEST, 1);
    double[] pivot = from == 0 ? row : DataCases.doubles(LONGEST, 2);
    double factor = row[7];
    for (int i = from; i < to; i++) {
      row[i] -= factor * pivot[i];
    }
    return row;
  }

  public static float[] extremes(@Range(to = LONGEST) int from, @Range(to = 40) int count) {
    float[] floats = DataCases.floats(LONGEST + 40);
    double[] doubles = DataCases.doubles(LONGEST + 40, 5);
    float greatest = -0f;
    for (int i = from; i < from + count; i++) {
      greatest = Math.max(greatest, floats[i]);
    }
    double least = Double.MAX_VALUE;
    for (int i = 0; i < from; i++) {
      least = Math.min(least, doubles[i]);
    }
    return new float[] {greatest, (float) least};
  }

  public static int[] overlaps(boolean same, @Range(from = -10, to = 10) int shift) {
    int[] source = Samples.ints(120, 1);
    int[] target = same ? source : Samples.ints(120, 2);
    for (int i = 10; i < 109; i++) {
      target[i + shift] = source[i] * 3 + 1;
    }
    return target;
  }

  public static byte[] overlapsDownwards(boolean same, @Range(from = -35, to = 35) int shift) {
    byte[] source = Samples.bytes(250, 1);
    byte[] target = same ? source : Samples.bytes(250, 2);
    for (int i = 213; i >= 35; i--) {
      target[i] = (byte) (source[i + shift] + i);
    }
    return target;
  }

  public static int[] readsOneElement(boolean same, @Range(to = 99) int place) {
    int[] source = Samples.ints(100, 1);
    int[] target = same ? source : Samples.ints(100, 2);
    for (int i = 20; i < 83; i++) {
      target[i] += source[place];
    }
    return target;
  }

  public static Object runsOut(@Range(from = -2, to = 9) int spare) {
    short[] values = Samples.shorts(100 + spare, 1);
    try {
      for (int i = 0; i < 100; i++) {
        values[i] = (short) (values[i] * 5 >> 2);
      }
    } catch (ArrayIndexOutOfBoundsException e) {
      return new Object[] {e.getMessage(), values};
    }
    return values;
  }

  public static int[] endsAtTheLastInt(@Range(to = LONGEST) int length) {
    int[] values = new int[length];
    int first = Integer.MAX_VALUE - length;
    for (int i = first; i < Integer.MAX_VALUE; i++) {
      values[i - first] = i + i;
    }
    return values;
  }

  public static long[] countsInLongs(long first, @Range(from = 60, to = 80) int length) {
    long[] values = new long[length];
    long base = first >> 1;
    for (long i = 0; i < length; i++) {
      values[(int) i] = base + i;
    }
    return values;
  }

  public static byte[] fills(@Range(to = 2) int from, @Range(to = 2 * LONGEST) int to) {
    byte[] bytes = new byte[2 * LONGEST];
    for (int i = from; i < to; i++) {
      bytes[i] = (byte) to;
    }
    return bytes;
  }

  public static byte[] averages(@Range(to = LONGEST) int length) {
    byte[] first = Samples.bytes(length, 1);
    byte[] second = Samples.bytes(length, 77);
    for (int i = 0; i < length; i++) {
      first[i] = (byte) (((first[i] & 0xff) + (second[i] & 0xff) + 1 >>> 1) ^ (second[i] >>> 3));
    }
    return first;
  }

  public static char[] inflates(@Range(to = LONGEST) int length) {
    byte[] bytes = Samples.bytes(length, 1);
    char[] chars = new char[length];
    for (int i = 0; i < length; i++) {
      chars[i] = (char) (bytes[i] & 0xff);
    }
    return chars;
  }

  public static byte[] clamps(@Range(to = LONGEST) int length) {
    int[] ints = Samples.ints(length, 1);
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) Math.max(0, Math.min(255, ints[i] >> 22));
    }
    return bytes;
  }

  public static char[] comparesChars(@Range(to = LONGEST) int length) {
    char[] chars = Samples.chars(length, 1);
    for (int i = 0; i < length; i++) {
      chars[i] = chars[i] > 40_000 ? (char) (chars[i] >> 1) : (char) ~chars[i];
    }
    return chars;
  }

  public static byte[] replaces(@Range(to = LONGEST) int length) {
    byte[] bytes = Samples.bytes(length, 1);
    byte[] copy = new byte[length];
    for (int i = 0; i < length; i++) {
      byte low = (byte) (bytes[i] & 3);
      copy[i] = low == (byte) (length & 3) ? (byte) length : low;
    }
    return copy;
  }

  public static int[] convertsFloats(@Range(to = LONGEST) int length) {
    float[] floats = DataCases.floats(length);
    int[] ints = Samples.ints(length, 1);
    for (int i = 0; i < length; i++) {
      ints[i] = (int) Math.max(floats[i], ints[i] * 1e-6f);
    }
    return ints;
  }

  public static float[] selectsFloats(@Range(to = LONGEST) int length) {
    float[] floats = DataCases.floats(length);
    for (int i = 0; i < length; i++) {
      if (floats[i] >= 0) {
        floats[i] = (float) Math.sqrt(floats[i]);
      } else {
        floats[i] = -floats[i];
      }
    }
    return floats;
  }

  public static long sums(@Range(to = LONGEST) int length) {
    int[] ints = Samples.ints(length, 1);
    long sum = 5;
    int greatest = -7;
    int product = 1;
    for (int i = 0; i < length; i++) {
      sum -= ints[i];
      greatest = Math.max(greatest, ints[i]);
      product *= ints[i] | 1;
    }
    return sum + 31L * greatest + 961L * product;
  }

  public static int counts(@Range(to = LONGEST) int length) {
    byte[] bytes = Samples.bytes(length, 1);
    int count = 0;
    for (byte each : bytes) {
      if (each < 0) {
        count++;
      }
    }
    return count;
  }
}
