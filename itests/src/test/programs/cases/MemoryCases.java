package cases;

import harness.Range;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads, writes and zeroing that can go, beside some that only seem to. */
public final class MemoryCases {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle COUNT;

  /** What is stored here has escaped, and so is really allocated. */
  private static Object kept;

  private static final class Cell {
    int count;
    byte small;
    char letter;
    long wide;
    Object next;

    Cell() {}

    Cell(int count, long wide, Object next) {
      this.count = count;
      this.wide = wide;
      this.next = next;
    }

    @Override
    public String toString() {
      return count + " " + small + " " + (int) letter + " " + wide + " " + next;
    }
  }

  static {
    try {
      COUNT = MethodHandles.lookup().findVarHandle(Cell.class, "count", int.class);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
    // Missing zeros only show in memory that has been used before.
    byte[] junk = new byte[2000];
    Arrays.fill(junk, (byte) 0x5b);
    for (int collections = 0; collections < 3; collections++) {
      WeakReference<Object> witness = new WeakReference<>(new Object());
      while (!witness.refersTo(null)) {
        kept = junk.clone();
      }
    }
  }

  private static Cell escapedCell() {
    Cell cell = new Cell();
    kept = cell;
    return cell;
  }

  private static void disturb(Cell cell) {
    cell.count += 1000;
  }

  public static int fieldPastRareCall(@Range(to = 60) int when, @Range(to = 40) int trips) {
    Cell cell = escapedCell();
    for (int i = 0; i < trips; i++) {
      cell.count += i;
      if (i == when) {
        disturb(cell);
      }
    }
    return cell.count;
  }

  public static int narrowedAtMerge(int value, boolean which) {
    Cell cell = escapedCell();
    if (which) {
      cell.small += value;
    } else {
      cell.letter += value;
    }
    return cell.small * 65599 + cell.letter;
  }

  public static int storeSeenByHandler(int[] values, @Range(from = -1, to = 2) int divisor) {
    try {
      values[0] = 7;
      values[0] = 100 / divisor;
    } catch (ArithmeticException e) {
      return values[0];
    }
    return -values[0];
  }

  public static int recurrenceThatMayNotStart(byte[] values, @Range(from = -1, to = 3) int from) {
    int sum = 0;
    for (int i = from; i < values.length; i++) {
      values[i] = (byte) (values[i - 1] * 3 + 100);
      sum += values[i];
    }
    return sum;
  }

  public static int mismatchedView(byte[] bytes, int value, @Range(to = 5) int index) {
    bytes[index] = 1;
    INTS.set(bytes, 1, value);
    int seen = bytes[index];
    bytes[2] = 9;
    return seen * 31 + (int) INTS.get(bytes, 1);
  }

  public static int fieldThroughHandle(int value) {
    Cell cell = escapedCell();
    cell.count = 1;
    int first = (int) COUNT.get(cell);
    cell.count = 2;
    COUNT.set(cell, value);
    return first * 31 + cell.count;
  }

  public static String partlyInitialized(int count, long wide) {
    Cell cell = new Cell(count, wide, "next");
    kept = cell;
    return String.valueOf(kept);
  }

  public static int[] partlyFilled(int value) {
    int[] values = new int[7];
    values[0] = value;
    values[1] = value + 1;
    values[2] = 0;
    values[3] = value;
    values[6] = -value;
    return values;
  }

  public static byte[] paddedBytes(
      byte[] bytes, @Range(from = -1, to = 10) int count, @Range(to = 21) int length) {
    byte[] copy = new byte[length];
    try {
      System.arraycopy(bytes, 0, copy, 0, count);
    } catch (IndexOutOfBoundsException | NullPointerException e) {
      kept = copy;
    }
    return copy;
  }

  public static long[] grownLongs(long[] values, @Range(to = 12) int length) {
    return Arrays.copyOf(values, length * length * length / 2);
  }

  public static int[] clonedInts(int[] values) {
    return values.clone();
  }

  private MemoryCases() {}
}
