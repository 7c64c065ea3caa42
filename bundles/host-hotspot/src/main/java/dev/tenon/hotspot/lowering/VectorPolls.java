package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import dev.tenon.model.Storage;
import dev.tenon.plugin.VectorUnit;

/**
 * Takes a poll off the hot path if its state takes work to build: a mask's stored form, or a vector
 * that no register holds. That work is then done only when the VM has asked the thread to stop.
 *
 * <pre>poll !state   =>   if (thread.pollingWord is armed) poll !state</pre>
 */
final class VectorPolls {
  /** The bit of the polling word that is set whenever the polling page is protected. */
  private static final int ARMED = 1;

  private final Memory memory;
  private final VectorUnit unit;

  VectorPolls(Memory memory, VectorUnit unit) {
    this.memory = memory;
    this.unit = unit;
  }

  boolean isCostly(FrameState state) {
    for (FrameState frame = state; frame != null; frame = frame.caller()) {
      for (int i = 0; i < frame.described().size(); i++) {
        VirtualObject object = frame.described().get(i);
        if (object.isWholeVector() && (object.isUnstoredMask() || !staysWhole(object))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean staysWhole(VirtualObject vector) {
    return unit.holds(vector.vectorKind())
        && memory.builder.function().compilation().rebuildsWholeVectors();
  }

  void lower(Instruction poll) {
    Builder builder = memory.builder.before(poll);
    int offset =
        memory.layout.vm.offset("Thread::_poll_data")
            + memory.layout.vm.offset("SafepointMechanism::ThreadData::_polling_word");
    Access access = new Access(Storage.LONG, offset, Memory.THREAD, Ordering.OPAQUE);
    Value word = memory.load(access, memory.thread(), builder.i64(0), Type.I64);
    Value idle = builder.compare(Condition.EQ, builder.op(Op.AND, word, ARMED), 0);
    Join done = new Join(builder);
    done.arriveIf(idle, 1 - Builder.RARE, null);
    builder.append(Op.POLL, Type.VOID, null, poll.requiredState());
    done.arrive(null);
    done.finish();
    builder.replace(poll, null);
  }
}
