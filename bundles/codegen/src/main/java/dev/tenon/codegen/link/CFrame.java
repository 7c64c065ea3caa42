package dev.tenon.codegen.link;

import dev.tenon.code.ObjectFormat;
import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Trap;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The frame of a C function on any machine, with its unwind rules. A linkage adds the instructions.
 *
 * <pre>
 * incoming stack arguments
 * the return address, if a call pushes it
 * the caller's registers that the code writes, eight bytes of each
 * padding to 16 bytes
 * the body's {@link Frame}                      &lt;- stack pointer
 * </pre>
 *
 * <p>A leaf that needs none of this has no frame. A large one is entered in steps, each of which
 * touches the stack, so that it cannot jump over a guard page. Registers are named by their numbers
 * in machine IR.
 */
@ConsumerType
public abstract class CFrame implements FrameCode {
  /** The stack pointer never moves further at once. It is less than any page. */
  public static final int LONGEST_STEP = 2032;

  /** Registers are saved at offsets below this one. */
  public static final int SAVES_WITHIN = 512;

  private static final int ALIGNMENT = 16;

  private final Assembly assembly;
  private final int pushed;
  private final int[] saved;
  private final int size;

  /** The size after the first step, which is where registers are saved. */
  private final int top;

  /**
   * Lays out the frame, and has the assembly keep notes for a listing.
   *
   * @param savedIfCalling the registers that a call itself destroys and a return needs: the link
   *     register, or none
   */
  protected CFrame(Frame body, long savedIfCalling, ObjectFormat format, Assembly assembly) {
    this.assembly = assembly;
    pushed = format.pushedBytes();
    long registers = body.saved() | (body.isLeaf() ? 0 : savedIfCalling);
    saved = BitSet.valueOf(new long[] {registers}).stream().toArray();
    int above = pushed + Long.BYTES * saved.length;
    boolean bare = body.isLeaf() && saved.length == 0 && body.size() == 0;
    size = bare ? pushed : aligned(above + body.size());
    top = size <= SAVES_WITHIN ? size : aligned(above);
    assembly.code().keepNotes();
  }

  /** Adds to the stack pointer, in one instruction. */
  protected abstract void moveStack(int bytes);

  /** Stores eight bytes of a register at a distance from the stack pointer. */
  protected abstract void store(int register, int offset);

  /** Loads what {@link #store} has stored. */
  protected abstract void load(int register, int offset);

  /** Stores two registers in neighbouring words, the first at the offset. */
  protected void storePair(int first, int second, int offset) {
    store(first, offset);
    store(second, offset + Long.BYTES);
  }

  /** Loads what {@link #storePair} has stored. */
  protected void loadPair(int first, int second, int offset) {
    load(first, offset);
    load(second, offset + Long.BYTES);
  }

  /** Returns to the caller. */
  protected abstract void ret();

  /** Calls a function that may be in another library. */
  protected abstract void callSymbol(String symbol);

  /** Puts the address of one of the object's own symbols in a register. */
  protected abstract void addressSymbol(int register, String symbol);

  /** A register's number in DWARF. */
  protected abstract int dwarfNumber(int register);

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final void enter() {
    step(pushed, top, Map.of());
    int next = 0;
    for (; next + 1 < saved.length; next += 2) {
      storePair(saved[next], saved[next + 1], top - depth(next));
    }
    if (next < saved.length) {
      store(saved[next], top - depth(next));
    }
    assembly.unwind(top, savedDepths());
    for (int reached = top; reached < size; reached += LONGEST_STEP) {
      step(reached, Math.min(size, reached + LONGEST_STEP), savedDepths());
      if (size > LONGEST_STEP) {
        store(0, 0); // Any register will do.
      }
    }
  }

  @Override
  public final void leave() {
    for (int reached = size; reached > top; reached -= LONGEST_STEP) {
      step(reached, Math.max(top, reached - LONGEST_STEP), savedDepths());
    }
    int next = 0;
    for (; next + 1 < saved.length; next += 2) {
      loadPair(saved[next], saved[next + 1], top - depth(next));
    }
    if (next < saved.length) {
      load(saved[next], top - depth(next));
    }
    step(top, pushed, Map.of());
    ret();
    assembly.unwind(size, savedDepths()); // For the blocks that follow.
  }

  @Override
  public final void call(Instruction call, @Nullable Safepoint safepoint, @Nullable Label handler) {
    if (safepoint != null || handler != null) {
      throw needsVirtualMachine("a call with a state or a handler");
    }
    callSymbol(call.attribute(Callee.class).name());
  }

  @Override
  public final boolean address(MachineRegister register, Constant object) {
    addressSymbol(register.number(), Objects.requireNonNull(object.object()).name());
    return true;
  }

  @Override
  public final void unwind() {
    throw needsVirtualMachine("an exception");
  }

  @Override
  public final void poll(Safepoint safepoint) {
    throw needsVirtualMachine("a poll");
  }

  @Override
  public final void trap(Trap trap, Safepoint safepoint) {
    throw needsVirtualMachine("a deoptimization");
  }

  private void step(int from, int to, Map<Integer, Integer> depths) {
    if (from != to) {
      moveStack(from - to);
      assembly.unwind(to, depths);
    }
  }

  /** How far below the incoming arguments a saved register lies. */
  private int depth(int index) {
    return pushed + Long.BYTES * (saved.length - index);
  }

  private Map<Integer, Integer> savedDepths() {
    Map<Integer, Integer> depths = new HashMap<>();
    for (int i = 0; i < saved.length; i++) {
      depths.put(dwarfNumber(saved[i]), depth(i));
    }
    return depths;
  }

  private static int aligned(int bytes) {
    return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
  }

  private static IllegalArgumentException needsVirtualMachine(String what) {
    return new IllegalArgumentException("code that is linked as C cannot have " + what);
  }
}
