package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.link.NativeCallee.Route;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/**
 * The write barriers of G1, Parallel and Serial.
 *
 * <p>All three mark a card for each reference that is stored. G1 filters most of those marks, logs
 * the rest, and while it is marking also logs each reference that is overwritten.
 */
final class Barriers {
  private static final String CARDS = "cards";

  private final Memory memory;
  private final Builder builder;
  private final Layout layout;

  Barriers(Memory memory) {
    this.memory = memory;
    this.builder = memory.builder;
    this.layout = memory.layout;
  }

  /** Logs the reference that a store is about to overwrite. */
  void beforeWrite(Access access, Value base, Value index) {
    if (layout.g1) {
      Join done = whileMarking();
      // No earlier read may stand for this one: another thread may have written since.
      Access plain = Access.plain(access.storage(), access.offset(), Access.ANY);
      log(memory.decode(memory.load(plain, base, index, Type.of(access.storage()))), done);
    }
  }

  /** Makes marking find an object, although the snapshot may hold no strong path to it. */
  void keepAlive(Value object) {
    if (layout.g1) {
      log(object, whileMarking());
    }
  }

  private Join whileMarking() {
    int active = (int) layout.vm.constant("G1ThreadLocalData::satb_mark_queue_active_offset");
    Value marking = memory.load(Storage.BYTE, memory.thread(), active, Memory.THREAD);
    Join done = new Join(builder);
    done.arriveIf(builder.compare(Condition.EQ, marking, 0), 1 - Builder.RARE, null);
    return done;
  }

  private void log(Value object, Join done) {
    memory.call("JVMCIRuntime::write_barrier_pre", Route.OLD_VALUE, Type.VOID, null, object);
    done.arrive(null);
    done.finish();
  }

  /** Marks the card at an offset from an object into which a reference has been stored. */
  void afterWrite(Value base, Value index, int offset, Value stored) {
    if (stored.type().isNull()) {
      return;
    }
    Join done = new Join(builder);
    Value indexed = builder.op(Op.ADD, builder.op(Op.ADDRESS_OF, base), index);
    Value address = builder.op(Op.ADD, indexed, offset);
    if (layout.g1) {
      Value different = builder.op(Op.XOR, address, builder.op(Op.ADDRESS_OF, stored));
      long regionBits = layout.vm.value("G1HeapRegion::LogOfHRGrainBytes");
      Value regions = builder.op(Op.USHR, different, regionBits);
      done.arriveIf(builder.compare(Condition.EQ, regions, 0), 0.6, null);
      done.arriveIf(builder.compare(Condition.EQ, stored, 0), 0.1, null);
    }
    Value table = builder.i64(layout.cardTable);
    Value card = builder.op(Op.USHR, address, layout.cardShift);
    if (layout.g1) {
      skipIfCardIs(layout.vm.constant("G1CardTable::g1_young_gen"), 0.9, table, card, done);
      // Refinement cleans a card and then reads the slot: we must write the slot, then read it.
      builder.opWith(Op.FENCE, Ordering.VOLATILE);
    }
    if (layout.g1 || layout.conditionalCardMark) {
      skipIfCardIs(layout.dirtyCard, 0.99, table, card, done);
    }
    memory.store(Access.plain(Storage.BYTE, 0, CARDS), table, card, builder.i32(layout.dirtyCard));
    if (layout.g1) {
      Value entry = builder.op(Op.ADD, card, table);
      memory.call("JVMCIRuntime::write_barrier_post", Route.CARD, Type.VOID, null, entry);
    }
    done.arrive(null);
    done.finish();
  }

  private void skipIfCardIs(long state, double probability, Value table, Value card, Join done) {
    Value current = memory.load(Storage.BYTE, table, card, 0, CARDS);
    done.arriveIf(builder.compare(Condition.EQ, current, state), probability, null);
  }
}
