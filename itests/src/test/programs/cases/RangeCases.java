package cases;

import harness.Range;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Loops whose range checks can go, met with ranges that are empty, run out or wrap around. */
public final class RangeCases {
  public static void slice(int[] values, int from, int to) {
    for (int i = from; i < to; i++) {
      values[i] += i;
    }
  }

  public static void stencil(int[] values, int offset, @Range(from = -1, to = 40) int trips) {
    for (int i = 1; i < trips; i++) {
      values[i + offset] = values[i + offset - 1] + values[i + offset + 1];
    }
  }

  public static void testsLast(int[] values, int from, @Range(from = -2, to = 20) int count) {
    int i = from;
    do {
      values[i - from]++;
    } while (++i < from + count);
  }

  public static void column(int[] values, int width, @Range(to = 12) int rows) {
    for (int row = 0; row < rows; row++) {
      values[row * width + 1] += row;
    }
  }

  public static void butterfly(int[] values, @Range(from = 1, to = 5) int gap, int count) {
    for (int i = 0; i < count; i += 2 * gap) {
      values[i + gap] -= values[i];
    }
  }

  public static void reverse(int[] values, int from, int to) {
    for (int i = from, j = to; i < j; i++, j--) {
      int first = values[i];
      values[i] = values[j];
      values[j] = first;
    }
  }

  public static int underACondition(int[] values, int flags, @Range(to = 40) int trips) {
    int sum = 0;
    for (int i = 0; i < trips; i++) {
      if ((flags >> i & 1) == 0) {
        sum += values[i]++;
      }
    }
    return sum;
  }

  public static int leavesEarly(int[] values, int wanted, int limit) {
    for (int i = 0; i < limit; i++) {
      if (values[i] == wanted) {
        return i;
      }
    }
    return -1;
  }

  public static void neighbours(byte[] bytes, int at, int word) {
    bytes[at + 1] = (byte) (word >> 8);
    bytes[at] = (byte) word;
    bytes[at + 2] = (byte) (word >> 16);
    bytes[at + 3] = (byte) (word >> 24);
  }

  public static long longIndex(long from, @Range(to = 20) int trips, long length) {
    long sum = 0;
    for (long i = from; i < from + trips; i++) {
      sum = sum * 3 + Objects.checkIndex(2 * i + 1, length);
    }
    return sum;
  }

  public static void buffer(byte[] bytes, @Range(to = 2) int offset, @Range(to = 20) int count) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, bytes.length - offset).slice();
    for (int i = 0; i < count; i++) {
      buffer.put(i, (byte) (buffer.getShort(i) + i));
    }
  }

  /** The messages hold the array's identity hash, so only the exception's class is given. */
  public static String segment(int[] values, @Range(to = 5) int offset, @Range(to = 20) int count) {
    try {
      MemorySegment segment = MemorySegment.ofArray(values).asSlice(offset);
      for (int i = 0; i < count; i++) {
        segment.setAtIndex(ValueLayout.JAVA_INT, i, i);
      }
      return "filled";
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      return e.getClass().getName();
    }
  }
}
