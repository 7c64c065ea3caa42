package vectors;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.util.Arrays;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import vectors.Case.Operand;

/** The operands of one call, and what the JDK makes of them. */
final class Row {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Room for the lanes of any result, and for one that is stored too far. */
  private static final int RESULT_LENGTH = 65;

  private static final int ARRAY_HEADER_BYTES = 16;

  private final Object[] operands;
  private final Class<?> resultElement;
  private final Object[] expected;

  /** Whether the API lets a lane of the result be either neighbour of the real number. */
  private final boolean inexact;

  /** What the latest call allocated, beyond an array that it returned. */
  long allocated;

  /**
   * Draws a row, and asks the reference.
   *
   * @param wild the operand that gets a wild value, or -1
   */
  Row(Case call, Samples samples, int wild, Class<?> resultElement, Kernel reference) {
    this.resultElement = resultElement;
    inexact = call.toString().matches(".*\\b(EXP|LOG)\\b.*");
    operands = new Object[call.operands().size()];
    Object receiver = null;
    for (int slot = 0; slot < operands.length; slot++) {
      Operand operand = call.operands().get(slot);
      if (operand.constant() == null) {
        Object value = samples.draw(operand.type(), operand.role(), slot == wild);
        if (slot > 0 && samples.repeatsReceiver()) {
          value = receiver;
        }
        receiver = slot == 0 ? value : receiver;
        operands[slot] =
            call.boxed() ? box(call.species(), operand.role(), value, slot == wild) : value;
      }
    }
    expected = run(reference);
  }

  boolean throwsException() {
    return expected[operands.length] instanceof String;
  }

  /** Demands the reference's result or exception, and its changes to the operands. */
  void check(Kernel kernel) {
    Object[] actual = run(kernel);
    if (inexact) {
      forgiveLastPlace(expected[operands.length], actual[operands.length]);
    }
    if (!Arrays.deepEquals(expected, actual)) {
      int slot = operands.length;
      while (Arrays.deepEquals(new Object[] {expected[slot]}, new Object[] {actual[slot]})) {
        slot--;
      }
      throw new AssertionError(
          "on %s, %s is %s, but the JDK's is %s"
              .formatted(
                  Arrays.deepToString(operands),
                  slot == operands.length ? "the result" : "operand " + slot,
                  Arrays.deepToString(new Object[] {actual[slot]}),
                  Arrays.deepToString(new Object[] {expected[slot]})));
    }
  }

  /** Gives a lane the reference's value if it has the next one. */
  private static void forgiveLastPlace(Object wanted, Object got) {
    if (wanted instanceof Object[] outer
        && got instanceof Object[] other
        && outer.length == other.length) {
      for (int i = 0; i < outer.length; i++) {
        forgiveLastPlace(outer[i], other[i]);
      }
    } else if (wanted instanceof float[] lanes && got instanceof float[] others) {
      for (int i = 0; i < lanes.length; i++) {
        boolean next = others[i] == Math.nextUp(lanes[i]) || others[i] == Math.nextDown(lanes[i]);
        others[i] = next && Float.isFinite(lanes[i]) ? lanes[i] : others[i];
      }
    } else if (wanted instanceof double[] lanes && got instanceof double[] others) {
      for (int i = 0; i < lanes.length; i++) {
        boolean next = others[i] == Math.nextUp(lanes[i]) || others[i] == Math.nextDown(lanes[i]);
        others[i] = next && Double.isFinite(lanes[i]) ? lanes[i] : others[i];
      }
    }
  }

  /** The slots after a call. All NaNs in them compare alike, since Java leaves their bits open. */
  private Object[] run(Kernel kernel) {
    int count = operands.length;
    Object[] slots = new Object[count + 1];
    for (int slot = 0; slot < count; slot++) {
      slots[slot] = operands[slot] instanceof Memory memory ? memory.open() : copy(operands[slot]);
    }
    slots[count] =
        Array.newInstance(resultElement, resultElement.isPrimitive() ? RESULT_LENGTH : 1);
    long before = THREADS.getCurrentThreadAllocatedBytes();
    try {
      kernel.run(slots);
      allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
    } catch (RuntimeException | AssertionError thrown) {
      slots[count] = thrown.toString();
    }
    if (slots[count] instanceof Object[] result) {
      allocated -= arrayBytes(result[0]);
      result[0] = unbox(result[0]);
    }
    for (int slot = 0; slot < count; slot++) {
      slots[slot] =
          operands[slot] instanceof Memory memory ? memory.snapshot() : unbox(slots[slot]);
    }
    return slots;
  }

  /** A wild box is null, or has another shape. */
  private static Object box(Species own, Role role, Object lanes, boolean wild) {
    if (role != Role.VECTOR && role != Role.MASK && role != Role.SHUFFLE) {
      return lanes;
    }
    Species species = wild ? Species.ALL.get(Species.ALL.indexOf(own) / 5 * 5) : own;
    if (wild && species == own) {
      return null;
    }
    return switch (role) {
      case MASK -> species.value().loadMask((boolean[]) lanes, 0);
      case SHUFFLE -> species.value().shuffleFromArray((int[]) lanes, 0);
      default -> species.value().fromArray(lanes, 0);
    };
  }

  private static Object unbox(Object value) {
    return switch (value) {
      case Vector<?> vector -> new Object[] {value.getClass(), vector.toArray()};
      case VectorMask<?> mask -> new Object[] {value.getClass(), mask.toArray()};
      case VectorShuffle<?> shuffle -> new Object[] {value.getClass(), shuffle.toArray()};
      case null, default -> value;
    };
  }

  private static Object copy(Object value) {
    if (value == null || !value.getClass().isArray()) {
      return value;
    }
    int length = Array.getLength(value);
    Object copy = Array.newInstance(value.getClass().componentType(), length);
    System.arraycopy(value, 0, copy, 0, length);
    return copy;
  }

  private static long arrayBytes(Object value) {
    int elementBytes =
        switch (value) {
          case boolean[] _, byte[] _ -> 1;
          case short[] _ -> 2;
          case int[] _, float[] _ -> 4;
          case long[] _, double[] _ -> 8;
          case null, default -> 0;
        };
    return elementBytes == 0
        ? 0
        : ARRAY_HEADER_BYTES + Math.ceilDiv(elementBytes * Array.getLength(value), 8) * 8L;
  }
}
