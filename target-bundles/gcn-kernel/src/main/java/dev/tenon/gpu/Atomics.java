package dev.tenon.gpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The atomics on a JVM. A compiler for GPUs builds each method as one instruction, with no check of
 * the index.
 */
final class Atomics {
  private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
  private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
  private static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);

  private Atomics() {}

  static int add(int[] array, int index, int value) {
    return (int) INTS.getAndAdd(array, index, value);
  }

  static int min(int[] array, int index, int value) {
    int old = (int) INTS.getVolatile(array, index);
    while (value < old && !INTS.compareAndSet(array, index, old, value)) {
      old = (int) INTS.getVolatile(array, index);
    }
    return old;
  }

  static int max(int[] array, int index, int value) {
    int old = (int) INTS.getVolatile(array, index);
    while (value > old && !INTS.compareAndSet(array, index, old, value)) {
      old = (int) INTS.getVolatile(array, index);
    }
    return old;
  }

  static int and(int[] array, int index, int value) {
    return (int) INTS.getAndBitwiseAnd(array, index, value);
  }

  static int or(int[] array, int index, int value) {
    return (int) INTS.getAndBitwiseOr(array, index, value);
  }

  static int xor(int[] array, int index, int value) {
    return (int) INTS.getAndBitwiseXor(array, index, value);
  }

  static int exchange(int[] array, int index, int value) {
    return (int) INTS.getAndSet(array, index, value);
  }

  static int compareAndExchange(int[] array, int index, int expected, int value) {
    return (int) INTS.compareAndExchange(array, index, expected, value);
  }

  static long add(long[] array, int index, long value) {
    return (long) LONGS.getAndAdd(array, index, value);
  }

  static long min(long[] array, int index, long value) {
    long old = (long) LONGS.getVolatile(array, index);
    while (value < old && !LONGS.compareAndSet(array, index, old, value)) {
      old = (long) LONGS.getVolatile(array, index);
    }
    return old;
  }

  static long max(long[] array, int index, long value) {
    long old = (long) LONGS.getVolatile(array, index);
    while (value > old && !LONGS.compareAndSet(array, index, old, value)) {
      old = (long) LONGS.getVolatile(array, index);
    }
    return old;
  }

  static long and(long[] array, int index, long value) {
    return (long) LONGS.getAndBitwiseAnd(array, index, value);
  }

  static long or(long[] array, int index, long value) {
    return (long) LONGS.getAndBitwiseOr(array, index, value);
  }

  static long xor(long[] array, int index, long value) {
    return (long) LONGS.getAndBitwiseXor(array, index, value);
  }

  static long exchange(long[] array, int index, long value) {
    return (long) LONGS.getAndSet(array, index, value);
  }

  static long compareAndExchange(long[] array, int index, long expected, long value) {
    return (long) LONGS.compareAndExchange(array, index, expected, value);
  }

  /** Takes and gives the elements' bits. */
  static int compareAndExchange(float[] array, int index, int expected, int value) {
    return Float.floatToRawIntBits(
        (float)
            FLOATS.compareAndExchange(
                array, index, Float.intBitsToFloat(expected), Float.intBitsToFloat(value)));
  }
}
