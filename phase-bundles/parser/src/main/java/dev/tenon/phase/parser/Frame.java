package dev.tenon.phase.parser;

import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaMethod;
import dev.tenon.phase.parser.flow.Node;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values in an interpreter's frame on one path. The slots are the locals, the locked objects
 * and the operand stack, in that order. Upper halves are null, and so are dead locals, unless they
 * are kept for a debugger.
 */
final class Frame {
  private final int localCount;
  private final boolean keepsDead;
  private @Nullable Value[] slots;
  private int lockCount;
  private int size;

  Frame(int localCount, int maxStack, boolean keepsDead) {
    this.keepsDead = keepsDead;
    this.localCount = localCount;
    // One more, since an exception passes through even a method that has no stack.
    this.slots = new Value[localCount + maxStack + 1];
    this.size = localCount;
  }

  private Frame(Frame other) {
    localCount = other.localCount;
    keepsDead = other.keepsDead;
    slots = new Value[other.slots.length];
    System.arraycopy(other.slots, 0, slots, 0, other.size);
    lockCount = other.lockCount;
    size = other.size;
  }

  Frame copy() {
    return new Frame(this);
  }

  /** A copy with nothing on the stack but an exception. */
  Frame throwing(Value exception) {
    Frame copy = copy();
    copy.size = localCount + lockCount;
    copy.push(exception);
    return copy;
  }

  int size() {
    return size;
  }

  int localCount() {
    return localCount;
  }

  int lockCount() {
    return lockCount;
  }

  @Nullable Value slot(int index) {
    Value value = slots[index];
    return value == null ? null : value.current();
  }

  void setSlot(int index, @Nullable Value value) {
    slots[index] = value;
  }

  /** Writes a local, which ends any value that shares a slot with it. */
  void setLocal(int local, Value value) {
    Value below = local == 0 ? null : slots[local - 1];
    if (below != null && width(below.kind()) == 2) {
      slots[local - 1] = null;
    }
    slots[local] = value;
    if (width(value.kind()) == 2) {
      slots[local + 1] = null;
    }
  }

  /** Forgets a local that has died. */
  void forget(int local) {
    if (!keepsDead) {
      slots[local] = null;
    }
  }

  /** Forgets the locals that are dead at the start of a node. */
  void prune(Node node) {
    for (int i = 0; i < localCount; i++) {
      if (slots[i] != null && !node.isLive(i)) {
        forget(i);
      }
    }
  }

  static int width(Kind kind) {
    return kind == Kind.I64 || kind == Kind.F64 ? 2 : 1;
  }

  void push(Value value) {
    slots[size++] = value;
    if (width(value.kind()) == 2) {
      slots[size++] = null;
    }
  }

  /** Takes the top value, of either width. */
  Value pop() {
    size -= slots[size - 1] == null ? 2 : 1;
    return Objects.requireNonNull(slot(size));
  }

  /** The value that starts so many slots down; 1 is the top slot. */
  Value peek(int depth) {
    return Objects.requireNonNull(slot(size - depth));
  }

  void drop(int count) {
    size -= count;
  }

  /** Copies the top slots to below themselves and so many more. */
  void duplicate(int count, int below) {
    int start = size - count - below;
    System.arraycopy(slots, start, slots, start + count, count + below);
    System.arraycopy(slots, size, slots, start, count);
    size += count;
  }

  void pushLock(Value object) {
    int index = localCount + lockCount++;
    slots = Arrays.copyOf(slots, slots.length + 1);
    System.arraycopy(slots, index, slots, index + 1, size++ - index);
    slots[index] = object;
  }

  Value popLock() {
    int index = localCount + --lockCount;
    Value object = Objects.requireNonNull(slot(index));
    System.arraycopy(slots, index + 1, slots, index, --size - index);
    return object;
  }

  /** The best known form of a value in any slot, or null if none holds it. */
  @Nullable Value find(Value value) {
    Value origin = value.unrefined();
    Value best = null;
    for (int i = 0; i < size; i++) {
      Value held = slot(i);
      if (held != null
          && held.unrefined() == origin
          && (best == null || held.type().isWithin(best.type()))) {
        best = held;
      }
    }
    return best;
  }

  /**
   * Puts a refinement in each slot that holds its source, or another form of the same value that
   * knows no more. A type has one bound, so a test for an interface may cost what was known before.
   */
  void sharpen(Value source, Value refined) {
    Value origin = refined.unrefined();
    if (origin == refined || origin instanceof Constant) {
      return;
    }
    for (int i = 0; i < size; i++) {
      Value held = slot(i);
      if (held == source
          || (held != null && held.unrefined() == origin && refined.type().isWithin(held.type()))) {
        slots[i] = refined;
      }
    }
  }

  /** Puts a refinement in place of the operand that starts so many slots down, and its copies. */
  void sharpen(int depth, Value refined) {
    Value old = peek(depth);
    if (old != refined) {
      for (int i = 0; i < size && !(old instanceof Constant || refined instanceof Constant); i++) {
        if (slot(i) == old) {
          slots[i] = refined;
        }
      }
      slots[size - depth] = refined;
    }
  }

  FrameState state(JavaMethod method, int bci, FrameState.Mode mode, @Nullable FrameState caller) {
    @Nullable Value[] described = new Value[size];
    int stack = localCount + lockCount;
    System.arraycopy(slots, 0, described, 0, localCount);
    System.arraycopy(slots, stack, described, localCount, size - stack);
    System.arraycopy(slots, localCount, described, size - lockCount, lockCount);
    return new FrameState(method, bci, mode, described, localCount, lockCount, caller);
  }
}
