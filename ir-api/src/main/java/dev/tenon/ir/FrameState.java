package dev.tenon.ir;

import dev.tenon.model.JavaMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An interpreter frame described by values, chained to those of the callers it was inlined into.
 * Immutable and shared.
 *
 * <p>The slots are the locals, then the operand stack, then the locked objects, oldest first. A
 * dead slot is null, and so is the second slot of a long or a double. A subroutine's return address
 * is its bytecode index as an {@code I32}.
 *
 * <p>After the frame's own slots come the entries of the {@link VirtualObject}s that it describes.
 * So a walk over all slots sees every value that the state needs. An object that a state or its
 * callers refer to is described by just one of them, as a rule the innermost, which lets callers
 * stay shared while the object changes. A lock on a virtual object has not really been taken.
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
  private final List<VirtualObject> described;
  private final int frameSize;

  /** A frame that describes no objects. It takes over the array of slots. */
  public FrameState(
      JavaMethod method,
      int bci,
      Mode mode,
      @Nullable Value[] slots,
      int localCount,
      int lockCount,
      @Nullable FrameState caller) {
    this(
        new Position(method, bci, caller == null ? null : caller.position),
        mode,
        slots,
        localCount,
        lockCount,
        caller,
        List.of(),
        slots.length);
  }

  private FrameState(
      Position position,
      Mode mode,
      @Nullable Value[] slots,
      int localCount,
      int lockCount,
      @Nullable FrameState caller,
      List<VirtualObject> described,
      int frameSize) {
    this.position = position;
    this.described = described;
    this.frameSize = frameSize;
    this.mode = mode;
    this.slots = slots;
    this.localCount = localCount;
    this.lockCount = lockCount;
    this.caller = caller;
  }

  /** The method and the bytecode that this frame is at. */
  public Position position() {
    return position;
  }

  /** How the interpreter goes on from the position. */
  public Mode mode() {
    return mode;
  }

  /** The frame into which this one's method was inlined; null for the compiled method's own. */
  public @Nullable FrameState caller() {
    return caller;
  }

  /** How many of the slots are local variables. */
  public int localCount() {
    return localCount;
  }

  /** How many of the slots are the operand stack. */
  public int stackSize() {
    return frameSize - localCount - lockCount;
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

  /** The number of locals, stack slots and locks, which is where the first entry comes. */
  public int frameSize() {
    return frameSize;
  }

  /** The objects whose entries follow the frame's own slots, in that order. */
  public List<VirtualObject> described() {
    return described;
  }

  /** The number of all slots, the entries of described objects included. */
  public int slotCount() {
    return slots.length;
  }

  /** What a slot holds, or null if it holds nothing that is needed. */
  public @Nullable Value slot(int index) {
    Value value = slots[index];
    return value == null ? null : value.current();
  }

  /** A copy of all slots. */
  public @Nullable Value[] slots() {
    @Nullable Value[] copy = new Value[slots.length];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = slot(i);
    }
    return copy;
  }

  /**
   * A new state like this one, with another value for each of its slots, and a caller that is at
   * the same position as its own. This is how to map a state. It takes over the array.
   */
  public FrameState with(@Nullable Value[] changed, @Nullable FrameState changedCaller) {
    if (changed.length != slots.length) {
      throw new IllegalArgumentException("the state has " + slots.length + " slots");
    }
    return new FrameState(
        position, mode, changed, localCount, lockCount, changedCaller, described, frameSize);
  }

  /** A new state that also describes these objects, with the entries of one after another. */
  public FrameState describing(List<VirtualObject> objects, @Nullable Value[] entries) {
    List<VirtualObject> all = new ArrayList<>(described);
    int count = 0;
    for (VirtualObject object : objects) {
      all.add(object);
      count += object.entryCount();
    }
    if (count != entries.length) {
      throw new IllegalArgumentException("the objects have " + count + " entries");
    }
    @Nullable Value[] longer = Value.resized(slots, slots.length + count);
    System.arraycopy(entries, 0, longer, slots.length, count);
    return new FrameState(
        position, mode, longer, localCount, lockCount, caller, List.copyOf(all), frameSize);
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
    return restated(position.bci(), Mode.DURING, stackSize() - argumentSlots, argumentSlots);
  }

  /** The state that throws from here, with the same locals, locks and described objects. */
  public FrameState throwing(Value exception) {
    int stack = stackSize();
    @Nullable Value[] changed = Value.resized(slots, slots.length - stack + 1);
    changed[localCount] = exception;
    int rest = slots.length - localCount - stack;
    System.arraycopy(slots, localCount + stack, changed, localCount + 1, rest);
    int size = frameSize - stack + 1;
    return new FrameState(
        position, Mode.THROWING, changed, localCount, lockCount, caller, described, size);
  }

  /** The same values at another point of the method, less a run of slots of the operand stack. */
  public FrameState restated(int bci, Mode changed, int firstDropped, int dropped) {
    int gap = localCount + firstDropped;
    @Nullable Value[] rest = Value.resized(slots, slots.length - dropped);
    System.arraycopy(slots, gap + dropped, rest, gap, rest.length - gap);
    Position at =
        bci == position.bci() ? position : new Position(position.method(), bci, position.caller());
    return new FrameState(
        at, changed, rest, localCount, lockCount, caller, described, frameSize - dropped);
  }
}
