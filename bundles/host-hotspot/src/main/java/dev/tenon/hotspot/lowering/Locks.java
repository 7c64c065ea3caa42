package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.hotspot.vm.Sites;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/**
 * The mark word: uncontended locking, and the identity hash.
 *
 * <p>A thread locks an object by clearing the mark's "unlocked" bit and pushing the object on its
 * own lock stack; pushing it again on top of itself is a recursive lock. An object may have an
 * {@linkplain InflatedMonitors inflated monitor} instead. Contention, a full lock stack, monitors
 * in a table and the older locking modes are left to the VM.
 */
final class Locks {
  /** How likely a lock is to have a monitor. */
  private static final double INFLATED = 0.01;

  private final Memory memory;
  private final Detours detours;
  private final Builder builder;
  private final Layout layout;
  private final HotSpotVm vm;

  Locks(Memory memory, Detours detours) {
    this.memory = memory;
    this.detours = detours;
    this.builder = memory.builder;
    this.layout = memory.layout;
    this.vm = layout.vm;
  }

  void lock(Value object, FrameState state) {
    FrameArea box = Sites.lockArea(state.lockDepth() - 1);
    if (!marksHoldMonitors()) {
      // The VM caches an inflated monitor here.
      memory.store(
          Storage.LONG, builder.opWith(Op.FRAME_ADDRESS, box), 0, Memory.FRAME, builder.i64(0));
    }
    Join done = new Join(builder);
    if (hasLockStack() && vm.flag("DiagnoseSyncOnValueBasedClasses") == 0) {
      Block slow = builder.function().newBlock();
      detours.mayLeaveFor(slow);
      InflatedMonitors monitors = new InflatedMonitors(memory);
      Value mark = mark(object);
      Block inflated = marksHoldMonitors() ? builder.function().newBlock() : slow;
      builder.leaveIf(monitors.isInflated(mark), INFLATED, inflated);
      Value top = top();
      Value full = builder.compare(Condition.UGE, top, vm.constant("LockStack::_end_offset"));
      builder.leaveIf(full, Builder.RARE, slow);
      Join owned = new Join(builder);
      owned.arriveIf(isEntry(top, 1, object), 0.1, null);
      Value unlocked = builder.op(Op.OR, locked(mark), unlockedBit());
      changeMark(object, unlocked, slow);
      owned.arrive(null);
      owned.finish();
      Access entry = Access.plain(Storage.REF, 0, Memory.THREAD);
      memory.store(entry, memory.thread(), builder.op(Op.ZEXT, top), object);
      setTop(builder.op(Op.ADD, top, Long.BYTES));
      done.arrive(null);
      if (inflated != slow) {
        builder.at(inflated);
        monitors.enter(mark, done, slow);
      }
      builder.at(slow);
    }
    Value address = builder.opWith(Op.FRAME_ADDRESS, box);
    memory.call(
        "JVMCIRuntime::monitorenter",
        NativeCallee.Route.RUNTIME,
        Type.VOID,
        state,
        object,
        address);
    done.arrive(null);
    done.finish();
  }

  /**
   * The lock that at once takes again what an unlock releases, so that both can go; or null. No
   * frame state may lie between them, since it would say that the lock is free.
   */
  static @Nullable Instruction retaking(Instruction unlock) {
    for (Instruction at = unlock.next(); at != null; at = at.next()) {
      if (at.state() != null || at.op() == Op.UNLOCK) {
        boolean same =
            at.op() == Op.LOCK
                && at.operand(0).unrefined() == unlock.operand(0).unrefined()
                && at.requiredState().lockDepth() == unlock.attribute(Integer.class) + 1;
        return same ? at : null;
      }
    }
    return null;
  }

  void unlock(Value object, int depth) {
    Join done = new Join(builder);
    if (hasLockStack()) {
      Block slow = builder.function().newBlock();
      Value top = top();
      Block inflated = marksHoldMonitors() ? builder.function().newBlock() : slow;
      builder.leaveIf(builder.not(isEntry(top, 1, object)), INFLATED, inflated);
      Join released = new Join(builder);
      released.arriveIf(isEntry(top, 2, object), 0.1, null);
      changeMark(object, locked(mark(object)), slow);
      released.arrive(null);
      released.finish();
      setTop(builder.op(Op.ADD, top, -Long.BYTES));
      done.arrive(null);
      if (inflated != slow) {
        builder.at(inflated);
        InflatedMonitors monitors = new InflatedMonitors(memory);
        Value mark = mark(object);
        builder.leaveIf(builder.not(monitors.isInflated(mark)), Builder.RARE, slow);
        monitors.exit(mark, done, slow);
      }
      builder.at(slow);
    }
    Value box = builder.opWith(Op.FRAME_ADDRESS, Sites.lockArea(depth));
    memory.callLeaf("JVMCIRuntime::monitorexit", Type.VOID, memory.thread(), object, box);
    done.arrive(null);
    done.finish();
  }

  Value peekHash(Value object) {
    Value mark = mark(object);
    Value shifted = builder.op(Op.USHR, mark, vm.constant("markWord::hash_shift"));
    Value hash =
        builder.op(Op.AND, builder.op(Op.TRUNC, shifted), vm.constant("markWord::hash_mask"));
    if (!marksHoldMonitors()) {
      return hash;
    }
    // The mark is a pointer once the monitor is inflated, and in the older modes whenever locked.
    long inflated = vm.constant("markWord::monitor_value");
    Value bits = builder.op(Op.AND, mark, hasLockStack() ? inflated : inflated | unlockedBit());
    Value inPlace = builder.compare(Condition.EQ, bits, hasLockStack() ? 0 : unlockedBit());
    return builder.op(Op.SELECT, inPlace, hash, builder.i32(0));
  }

  private boolean hasLockStack() {
    return vm.flag("LockingMode") == vm.constant("LockingMode::LM_LIGHTWEIGHT");
  }

  private long unlockedBit() {
    return vm.constant("markWord::unlocked_value");
  }

  private boolean marksHoldMonitors() {
    return !vm.isSet("UseObjectMonitorTable");
  }

  private Value mark(Value object) {
    return memory.load(Storage.LONG, object, 0, Memory.MARK);
  }

  /** The mark as it is while locked. An inflated mark differs, so swapping it fails. */
  private Value locked(Value mark) {
    return builder.op(Op.AND, mark, ~vm.constant("markWord::lock_mask_in_place"));
  }

  /** Flips the "unlocked" bit if the mark is as expected, and leaves for the slow path if not. */
  private void changeMark(Value object, Value expected, Block slow) {
    Access mark = new Access(Storage.LONG, 0, Memory.MARK, Ordering.VOLATILE);
    Value flipped = builder.op(Op.XOR, expected, unlockedBit());
    Value found = builder.opWith(Op.CAS, mark, object, builder.i64(0), expected, flipped);
    builder.leaveIf(builder.compare(Condition.NE, found, expected), Builder.RARE, slow);
  }

  /** The offset, from the thread, of the lock stack's first free entry. */
  private Value top() {
    return memory.load(Storage.INT, memory.thread(), layout.lockStackTop, Memory.THREAD);
  }

  private void setTop(Value top) {
    memory.store(Storage.INT, memory.thread(), layout.lockStackTop, Memory.THREAD, top);
  }

  /** Compares as raw words, because below the first entry lies a sentinel that is no object. */
  private Value isEntry(Value top, int fromTop, Value object) {
    Value index = builder.op(Op.ZEXT, top);
    Value entry =
        memory.load(Storage.LONG, memory.thread(), index, -fromTop * Long.BYTES, Memory.THREAD);
    return builder.compare(Condition.EQ, entry, builder.op(Op.ADDRESS_OF, object));
  }
}
