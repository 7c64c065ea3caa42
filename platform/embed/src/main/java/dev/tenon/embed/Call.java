package dev.tenon.embed;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** The memory that one call's arrays and result lie in. */
sealed interface Call permits Call.InPlace, CopyingCall {
  /** Where the function finds the elements. */
  MemorySegment address(@Nullable Object array);

  /** Eight bytes for the result. */
  MemorySegment result();

  /** The function has returned, with or without an error. */
  void finish();

  static int length(@Nullable Object array) {
    return array == null ? 0 : Array.getLength(array);
  }

  /** Whether the foreign-function API can point into such an array. */
  static boolean hasAddress(Class<?> arrayType) {
    return arrayType.componentType().isPrimitive() && arrayType != boolean[].class;
  }

  /** Each test folds once the JIT knows the array's type. */
  static MemorySegment onHeap(Object array) {
    if (array instanceof byte[] bytes) {
      return MemorySegment.ofArray(bytes);
    } else if (array instanceof char[] chars) {
      return MemorySegment.ofArray(chars);
    } else if (array instanceof short[] shorts) {
      return MemorySegment.ofArray(shorts);
    } else if (array instanceof int[] ints) {
      return MemorySegment.ofArray(ints);
    } else if (array instanceof long[] longs) {
      return MemorySegment.ofArray(longs);
    } else if (array instanceof float[] floats) {
      return MemorySegment.ofArray(floats);
    }
    return MemorySegment.ofArray((double[]) array);
  }

  /** Leaves all in the heap, for a critical call, during which the collector moves nothing. */
  final class InPlace implements Call {
    private final long[] result = new long[1];

    @Override
    public MemorySegment address(@Nullable Object array) {
      return array == null ? MemorySegment.NULL : onHeap(array);
    }

    @Override
    public MemorySegment result() {
      return MemorySegment.ofArray(result);
    }

    @Override
    public void finish() {}
  }
}
