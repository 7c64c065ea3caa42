package dev.tenon.embed;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies the arrays out of the heap, each once however often it occurs. Only the elements that the
 * function has changed are copied back, since other threads may be writing the rest.
 */
final class CopyingCall implements Call {
  /** A row is a {@code tenon_array}: an address, a length, and a word that plays no part. */
  private static final int ROW_BYTES = 16;

  private static final int ROW_LENGTH = 8;

  private final Arena arena = Arena.ofConfined();
  private final MemorySegment result = arena.allocate(JAVA_LONG);
  private final IdentityHashMap<Object, MemorySegment> addresses = new IdentityHashMap<>(0);
  private final List<Copy> copies = new ArrayList<>();

  /** An array, the memory that the function gets, and what that held at first. */
  private record Copy(Object array, int elementBytes, MemorySegment now, MemorySegment before) {
    boolean hasChanged(int index) {
      long at = (long) index * elementBytes;
      return switch (elementBytes) {
        case Byte.BYTES -> now.get(JAVA_BYTE, at) != before.get(JAVA_BYTE, at);
        case Short.BYTES -> now.get(JAVA_SHORT, at) != before.get(JAVA_SHORT, at);
        case Integer.BYTES -> now.get(JAVA_INT, at) != before.get(JAVA_INT, at);
        default -> now.get(JAVA_LONG, at) != before.get(JAVA_LONG, at);
      };
    }
  }

  @Override
  public MemorySegment address(@Nullable Object array) {
    if (array == null) {
      return MemorySegment.NULL;
    }
    MemorySegment known = addresses.get(array);
    return known == null ? copy(array) : known;
  }

  private MemorySegment copy(Object array) {
    int elementBytes = elementBytes(array);
    // Even an empty array has an address of its own.
    long bytes = Math.max((long) Call.length(array) * elementBytes, 1);
    MemorySegment memory = arena.allocate(bytes, ROW_BYTES);
    if (array instanceof Object[] rows) {
      for (int i = 0; i < rows.length; i++) {
        Object row = rows[i];
        memory.set(ADDRESS, (long) i * ROW_BYTES, address(row));
        memory.set(JAVA_INT, (long) i * ROW_BYTES + ROW_LENGTH, Call.length(row));
      }
    } else if (array instanceof boolean[] flags) {
      for (int i = 0; i < flags.length; i++) {
        memory.set(JAVA_BOOLEAN, i, flags[i]);
      }
    } else {
      memory.copyFrom(Call.onHeap(array));
    }
    addresses.put(array, memory);
    MemorySegment before = arena.allocate(bytes, ROW_BYTES).copyFrom(memory);
    copies.add(new Copy(array, elementBytes, memory, before));
    return memory;
  }

  private static int elementBytes(Object array) {
    return switch (array) {
      case boolean[] _, byte[] _ -> Byte.BYTES;
      case char[] _, short[] _ -> Short.BYTES;
      case int[] _, float[] _ -> Integer.BYTES;
      case long[] _, double[] _ -> Long.BYTES;
      default -> ROW_BYTES;
    };
  }

  @Override
  public MemorySegment result() {
    return result;
  }

  @Override
  public void finish() {
    try (arena) {
      for (Copy copy : copies) {
        if (copy.now().mismatch(copy.before()) >= 0) {
          writeElements(copy);
        }
      }
    }
  }

  /** Goes by runs of changed elements. */
  private static void writeElements(Copy copy) {
    int length = Call.length(copy.array());
    int end = 0;
    while (end < length) {
      int start = end;
      while (end < length && copy.hasChanged(end)) {
        end++;
      }
      if (start == end) {
        end++;
      } else if (copy.array() instanceof Object[] rows) {
        Arrays.fill(rows, start, end, null); // The host refuses code that stores anything else.
      } else if (copy.array() instanceof boolean[] flags) {
        for (int i = start; i < end; i++) {
          flags[i] = copy.now().get(JAVA_BOOLEAN, i);
        }
      } else {
        long from = (long) start * copy.elementBytes();
        long bytes = (long) (end - start) * copy.elementBytes();
        MemorySegment.copy(copy.now(), from, Call.onHeap(copy.array()), from, bytes);
      }
    }
  }
}
