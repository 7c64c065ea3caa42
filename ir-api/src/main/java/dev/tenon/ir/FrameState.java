package dev.tenon.ir;

import dev.tenon.model.JavaMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An interpreter frame described by values, chained to those of the callers it was inlined into.
 * Immutable and shared.
 *
 * <p>The slots are the locals, then the operand stack, then the locked objects, oldest first. A
 * dead slot is null, and so is the second slot of a long or a double. A subroutine's return address
 * is its bytecode index as an {@code I32}.
 */
public final class FrameState {
  /** How the interpreter goes on. */
  public enum Mode {
    /** It runs the instruction at the index, whose operands are on the stack. */
    BEFORE,
    /** It waits for the call at the index, whose arguments are popped. Callers are like this. */
    DURING,
    /** It throws the only value on the stack from the instruction at the index. */
    THROWING
  }

  private final Position position;
  private final Mode mode;
  private final @Nullable Value[] slots;
  private final int localCount;
  private final int lockCount;
  private final @Nullable FrameState caller;

  /** Takes over the array of slots. */
  public FrameState(
      JavaMethod method,
      int bci,
      Mode mode,
      @Nullable Value[] slots,
      int localCount,
      int lockCount,
      @Nullable FrameState caller) {
    this.position = new Position(method, bci, caller == null ? null : caller.position);
    this.mode = mode;
    this.slots = slots;
    this.localCount = localCount;
    this.lockCount = lockCount;
    this.caller = caller;
  }

  public Position position() {
    return position;
  }

  public Mode mode() {
    return mode;
  }

  public @Nullable FrameState caller() {
    return caller;
  }

  public int localCount() {
    return localCount;
  }

  public int stackSize() {
    return slots.length - localCount - lockCount;
  }

  /** The locks of this frame alone. */
  public int lockCount() {
    return lockCount;
  }

  /** The locks of this frame and its callers together. */
  public int lockDepth() {
    int depth = 0;
    for (FrameState frame = this; frame != null; frame = frame.caller) {
      depth += frame.lockCount;
    }
    return depth;
  }

  public int slotCount() {
    return slots.length;
  }

  public @Nullable Value slot(int index) {
    Value value = slots[index];
    return value == null ? null : value.current();
  }

  /**
   * The values that need a location: those of all slots that are neither dead nor constant, in slot
   * order, this frame's first and the outermost caller's last. A value in two slots comes twice.
   */
  public List<Value> variables() {
    List<Value> variables = new ArrayList<>();
    for (FrameState frame = this; frame != null; frame = frame.caller) {
      for (int i = 0; i < frame.slots.length; i++) {
        Value value = frame.slot(i);
        if (value != null && !(value instanceof Constant)) {
          variables.add(value);
        }
      }
    }
    return variables;
  }

  /** From the state before an invoke instruction, the one while its callee runs. */
  public FrameState duringCall(int argumentSlots) {
    @Nullable Value[] rest = Arrays.copyOf(slots, slots.length - argumentSlots);
    System.arraycopy(slots, slots.length - lockCount, rest, rest.length - lockCount, lockCount);
    return new FrameState(
        position.method(), position.bci(), Mode.DURING, rest, localCount, lockCount, caller);
  }
}
