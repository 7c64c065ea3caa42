package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/**
 * Locks on an object that was once waited on or fought over. Its mark word then is a tagged pointer
 * to a monitor, which holds the number of its owner and a count of recursions.
 *
 * <p>The VM frees no monitor before every thread has passed a safepoint, and none lies between the
 * read of a mark and its use. A monitor that is being retired has an owner, so the swap fails.
 */
final class InflatedMonitors {
  private final Memory memory;
  private final Builder builder;
  private final HotSpotVm vm;
  private final long tag;

  InflatedMonitors(Memory memory) {
    this.memory = memory;
    this.builder = memory.builder;
    this.vm = memory.layout.vm;
    this.tag = vm.constant("markWord::monitor_value");
  }

  /** Whether a mark points at a monitor. */
  Value isInflated(Value mark) {
    return builder.compare(Condition.NE, builder.op(Op.AND, mark, tag), 0);
  }

  /** Takes a monitor that is free or this thread's. Every path ends at one of the two places. */
  void enter(Value mark, Join done, Block slow) {
    Value self = self();
    Value zero = builder.i64(0);
    Value owner =
        builder.opWith(Op.CAS, field("_owner", Ordering.VOLATILE), mark, zero, zero, self);
    done.arriveIf(builder.compare(Condition.EQ, owner, 0), 0.9, null);
    builder.leaveIf(builder.compare(Condition.NE, owner, self), 0.5, slow);
    setRecursions(mark, builder.op(Op.ADD, read(mark, "_recursions"), 1));
    done.arrive(null);
  }

  /**
   * Releases a monitor, and leaves for the slow path only to wake a thread. The VM then finds the
   * monitor in the thread, and knows by this that it has been released.
   */
  void exit(Value mark, Join done, Block slow) {
    builder.leaveIf(
        builder.compare(Condition.NE, read(mark, "_owner"), self()), Builder.RARE, slow);
    Value recursions = read(mark, "_recursions");
    Block nested = builder.function().newBlock();
    builder.leaveIf(builder.compare(Condition.NE, recursions, 0), 0.1, nested);
    memory.store(field("_owner", Ordering.RELEASE), mark, builder.i64(0), builder.i64(0));
    // A thread that queues up looks at the owner afterwards, so one of us sees the other.
    builder.opWith(Op.FENCE, Ordering.VOLATILE);
    done.arriveIf(builder.compare(Condition.EQ, read(mark, "_entry_list"), 0), 0.95, null);
    // A successor is awake already, and will try for itself.
    done.arriveIf(builder.compare(Condition.NE, read(mark, "_succ"), 0), 0.5, null);
    int released = vm.offset("JavaThread::_unlocked_inflated_monitor");
    Value monitor = builder.op(Op.ADD, mark, -tag);
    memory.store(Storage.LONG, memory.thread(), released, Memory.THREAD, monitor);
    builder.jump(slow);
    builder.at(nested);
    setRecursions(mark, builder.op(Op.ADD, recursions, -1));
    done.arrive(null);
  }

  /** The number by which monitors know the running thread, which may be a virtual one. */
  private Value self() {
    int offset = vm.offset("JavaThread::_monitor_owner_id");
    return memory.load(Storage.LONG, memory.thread(), offset, Memory.THREAD);
  }

  private Value read(Value mark, String name) {
    return memory.load(field(name, Ordering.OPAQUE), mark, builder.i64(0), Type.I64);
  }

  private void setRecursions(Value mark, Value count) {
    memory.store(field("_recursions", Ordering.OPAQUE), mark, builder.i64(0), count);
  }

  /** A field of the monitor, as seen from the mark. */
  private Access field(String name, Ordering ordering) {
    int offset = vm.offset("ObjectMonitor::".concat(name)) - (int) tag;
    return new Access(Storage.LONG, offset, Memory.MARK, ordering);
  }
}
