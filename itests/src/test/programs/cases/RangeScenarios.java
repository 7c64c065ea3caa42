package cases;

import harness.Outcome;
import harness.Subject;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;

/** Tests in front of a loop cost a method its code only for a reason, and not for ever. */
public final class RangeScenarios {
  private static final int LENGTH = 16;

  private static final class Cases {
    static int sum(int[] values, int from, int to) {
      int sum = 0;
      for (int i = from; i < to; i++) {
        sum += values[i];
      }
      return sum;
    }

    static int sumOfSome(int[] values, int flags, int to) {
      int sum = 0;
      for (int i = 0; i < to; i++) {
        if ((flags >> i & 1) != 0) {
          sum += values[i];
        }
      }
      return sum;
    }

    static int find(int[] values, int limit) {
      int i = 0;
      while (i < limit && values[i] != 0) {
        i++;
      }
      return i;
    }

    static int fill(int[] values, int to) {
      for (int i = 0; i < to; i++) {
        values[i] = to;
      }
      return to;
    }

    static int indices(long length, int to) {
      long sum = 0;
      for (long i = 0; i < to; i++) {
        sum += Objects.checkIndex(i, length);
      }
      return (int) sum;
    }

    static int heapBuffer(ByteBuffer buffer, int to) {
      for (int i = 0; i < to; i++) {
        buffer.put(i, (byte) to);
      }
      return buffer.get(0);
    }

    static int directBuffer(ByteBuffer buffer, int to) {
      for (int i = 0; i < to; i++) {
        buffer.putInt(i * Integer.BYTES, to);
      }
      return buffer.getInt(0);
    }

    static int segment(MemorySegment segment, int to) {
      for (int i = 0; i < to; i++) {
        segment.setAtIndex(ValueLayout.JAVA_INT, i, to);
      }
      return to;
    }
  }

  private static int[] falling() {
    int[] values = new int[LENGTH];
    Arrays.setAll(values, i -> LENGTH - 1 - i);
    return values;
  }

  public static Object emptyRangeOutsideTheArray() throws Exception {
    int[] values = falling();
    return Subject.of(Cases.class, "sum")
        .warm(() -> Cases.sum(values, 1, LENGTH))
        .keeps(() -> Cases.sum(values, 99, 99) + Cases.sum(values, -5, -9));
  }

  public static Object conditionThatKeepsTheIndexInRange() throws Exception {
    int[] values = falling();
    return Subject.of(Cases.class, "sumOfSome")
        .warm(() -> Cases.sumOfSome(values, 0x7777, LENGTH))
        .keeps(() -> Cases.sumOfSome(values, 0x7777, 30));
  }

  public static Object limitThatIsNeverReached() throws Exception {
    int[] values = falling();
    return Subject.of(Cases.class, "find")
        .stays(
            () -> Cases.find(values, LENGTH) + Cases.find(values, LENGTH / 2),
            () -> Cases.find(values, Integer.MAX_VALUE));
  }

  public static Object runningOutEveryTime() throws Exception {
    return Subject.of(Cases.class, "fill")
        .stays(
            () -> Cases.fill(falling(), LENGTH),
            () -> {
              int[] values = falling();
              return List.of(Outcome.of(() -> Cases.fill(values, LENGTH + 1)), values);
            });
  }

  public static Object checkedIndices() throws Exception {
    return losesItsChecks("indices", to -> Cases.indices(LENGTH, to));
  }

  public static Object heapBuffer() throws Exception {
    ByteBuffer buffer = ByteBuffer.allocate(LENGTH);
    return List.of(
        losesItsChecks("heapBuffer", to -> Cases.heapBuffer(buffer, to)), buffer.array());
  }

  public static Object directBuffer() throws Exception {
    ByteBuffer buffer = ByteBuffer.allocateDirect(LENGTH * Integer.BYTES);
    return List.of(
        losesItsChecks("directBuffer", to -> Cases.directBuffer(buffer, to)), buffer.hashCode());
  }

  public static Object segment() throws Exception {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment segment = arena.allocate(ValueLayout.JAVA_INT, LENGTH);
      return List.of(
          losesItsChecks("segment", to -> Cases.segment(segment, to)),
          segment.toArray(ValueLayout.JAVA_INT));
    }
  }

  /** Then runs the loop for one trip too many. A segment's message would hold its address. */
  private static Object losesItsChecks(String name, IntUnaryOperator loop) throws Exception {
    return Subject.of(Cases.class, name)
        .warm(() -> loop.applyAsInt(LENGTH))
        .requirePredicated()
        .enters(
            () -> {
              try {
                return loop.applyAsInt(LENGTH + 1);
              } catch (IndexOutOfBoundsException expected) {
                return "ran out";
              }
            });
  }
}
