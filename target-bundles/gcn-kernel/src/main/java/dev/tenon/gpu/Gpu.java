package dev.tenon.gpu;

import java.util.function.IntConsumer;

/**
 * Work-group ids, shared memory, barriers, atomics and cross-lane reads.
 *
 * <p>Work-items with neighbouring indexes form a <em>group</em>, and each {@link #WAVE_SIZE} of a
 * group form a <em>wave</em>, in which they are the <em>lanes</em>. On a JVM, the atomics work
 * anywhere, and the other methods only under {@link #launch}.
 *
 * <p>An atomic gives the element's old value, checks its index as any access does, and orders no
 * other access.
 */
public final class Gpu {
  /** How many work-items run in lockstep. */
  public static final int WAVE_SIZE = 64;

  /** The size of a group, unless the compiler was told another. */
  public static final int USUAL_GROUP_SIZE = 256;

  private Gpu() {}

  /**
   * Runs a kernel on this JVM, with a thread for each item of a group. An item that throws stops,
   * and the others go on. At the end, the exception of the lowest such index is thrown again.
   *
   * @param groupSize a positive multiple of {@link #WAVE_SIZE}
   */
  public static void launch(int items, int groupSize, IntConsumer kernel) {
    if (items < 0) {
      throw new IllegalArgumentException("the count of items is negative: " + items);
    }
    if (groupSize <= 0 || groupSize % WAVE_SIZE != 0) {
      throw new IllegalArgumentException(
          "the size of a group must be a positive multiple of 64, not " + groupSize);
    }
    Group.launch(items, groupSize, kernel);
  }

  /** The index divided by {@link #groupSize}. */
  public static int groupId() {
    return Group.item().group().id();
  }

  /** The index modulo {@link #groupSize}. */
  public static int localId() {
    return Group.item().localId();
  }

  /** How many work-items a group has. */
  public static int groupSize() {
    return Group.item().group().size();
  }

  /** The index modulo {@link #WAVE_SIZE}. */
  public static int laneId() {
    return localId() & (WAVE_SIZE - 1);
  }

  /**
   * An array that the items of a group share. Each call in the code has its own, however often it
   * runs. The elements are undefined until they are written.
   *
   * @param length a constant
   */
  public static int[] sharedInts(int length) {
    return (int[]) Group.shared(() -> new int[length]);
  }

  /** As {@link #sharedInts}. */
  public static long[] sharedLongs(int length) {
    return (long[]) Group.shared(() -> new long[length]);
  }

  /** As {@link #sharedInts}. */
  public static float[] sharedFloats(int length) {
    return (float[]) Group.shared(() -> new float[length]);
  }

  /** As {@link #sharedInts}. */
  public static double[] sharedDoubles(int length) {
    return (double[]) Group.shared(() -> new double[length]);
  }

  /** As {@link #sharedInts}. */
  public static short[] sharedShorts(int length) {
    return (short[]) Group.shared(() -> new short[length]);
  }

  /** As {@link #sharedInts}. */
  public static byte[] sharedBytes(int length) {
    return (byte[]) Group.shared(() -> new byte[length]);
  }

  /**
   * Waits for the group, and then sees what it has written. All of its items that have not ended
   * must come to the same call.
   */
  public static void barrier() {
    Group.item().group().barrier();
  }

  /**
   * The value that another lane passes. All lanes of the wave that have neither ended nor wait at a
   * barrier must come to the same call. The result is undefined if that lane is not among them.
   *
   * @param lane taken modulo {@link #WAVE_SIZE}
   */
  public static int readLane(int value, int lane) {
    return Group.exchange(value)[lane & (WAVE_SIZE - 1)];
  }

  /** As {@link #readLane(int, int)}. */
  public static long readLane(long value, int lane) {
    long high = readLane((int) (value >> Integer.SIZE), lane);
    return high << Integer.SIZE | Integer.toUnsignedLong(readLane((int) value, lane));
  }

  /** As {@link #readLane(int, int)}. */
  public static float readLane(float value, int lane) {
    return Float.intBitsToFloat(readLane(Float.floatToRawIntBits(value), lane));
  }

  /** As {@link #readLane(int, int)}. */
  public static double readLane(double value, int lane) {
    return Double.longBitsToDouble(readLane(Double.doubleToRawLongBits(value), lane));
  }

  /** A bit for each lane that passes true. The lanes meet as for {@link #readLane(int, int)}. */
  public static long ballot(boolean vote) {
    int[] votes = Group.exchange(vote ? 1 : 0);
    long bits = 0;
    for (int lane = 0; lane < WAVE_SIZE; lane++) {
      bits |= (long) votes[lane] << lane;
    }
    return bits;
  }

  /** Adds to an element atomically, and gives what it held before. */
  public static int atomicAdd(int[] array, int index, int value) {
    return Atomics.add(array, checked(index, array.length), value);
  }

  /** Keeps the lesser in an element atomically, and gives what it held before. */
  public static int atomicMin(int[] array, int index, int value) {
    return Atomics.min(array, checked(index, array.length), value);
  }

  /** Keeps the greater in an element atomically, and gives what it held before. */
  public static int atomicMax(int[] array, int index, int value) {
    return Atomics.max(array, checked(index, array.length), value);
  }

  /**
   * Clears the bits of an element that the value lacks, atomically, and gives what it held before.
   */
  public static int atomicAnd(int[] array, int index, int value) {
    return Atomics.and(array, checked(index, array.length), value);
  }

  /** Sets the value's bits in an element atomically, and gives what it held before. */
  public static int atomicOr(int[] array, int index, int value) {
    return Atomics.or(array, checked(index, array.length), value);
  }

  /** Flips the value's bits in an element atomically, and gives what it held before. */
  public static int atomicXor(int[] array, int index, int value) {
    return Atomics.xor(array, checked(index, array.length), value);
  }

  /** Stores in an element atomically, and gives what it held before. */
  public static int atomicExchange(int[] array, int index, int value) {
    return Atomics.exchange(array, checked(index, array.length), value);
  }

  /**
   * Stores in an element if it holds what is expected, atomically, and gives what it held before.
   */
  public static int atomicCompareAndExchange(int[] array, int index, int expected, int value) {
    return Atomics.compareAndExchange(array, checked(index, array.length), expected, value);
  }

  /** As for {@code int}. */
  public static long atomicAdd(long[] array, int index, long value) {
    return Atomics.add(array, checked(index, array.length), value);
  }

  /** As for {@code int}. */
  public static long atomicMin(long[] array, int index, long value) {
    return Atomics.min(array, checked(index, array.length), value);
  }

  /** As for {@code int}. */
  public static long atomicMax(long[] array, int index, long value) {
    return Atomics.max(array, checked(index, array.length), value);
  }

  /** As for {@code int}. */
  public static long atomicAnd(long[] array, int index, long value) {
    return Atomics.and(array, checked(index, array.length), value);
  }

  /** As for {@code int}. */
  public static long atomicOr(long[] array, int index, long value) {
    return Atomics.or(array, checked(index, array.length), value);
  }

  /** As for {@code int}. */
  public static long atomicXor(long[] array, int index, long value) {
    return Atomics.xor(array, checked(index, array.length), value);
  }

  /** As for {@code int}. */
  public static long atomicExchange(long[] array, int index, long value) {
    return Atomics.exchange(array, checked(index, array.length), value);
  }

  /** As for {@code int}. */
  public static long atomicCompareAndExchange(long[] array, int index, long expected, long value) {
    return Atomics.compareAndExchange(array, checked(index, array.length), expected, value);
  }

  /** The order of the sums, and so their rounding, is not defined. */
  public static float atomicAdd(float[] array, int index, float value) {
    int seen = Float.floatToRawIntBits(array[index]);
    while (true) {
      float old = Float.intBitsToFloat(seen);
      int found =
          Atomics.compareAndExchange(array, index, seen, Float.floatToRawIntBits(old + value));
      if (found == seen) {
        return old;
      }
      seen = found;
    }
  }

  /** One unsigned comparison, which is what a compiler makes of an array's own check. */
  private static int checked(int index, int length) {
    if (Integer.compareUnsigned(index, length) >= 0) {
      throw new ArrayIndexOutOfBoundsException(index);
    }
    return index;
  }
}
