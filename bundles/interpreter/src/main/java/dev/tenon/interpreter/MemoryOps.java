package dev.tenon.interpreter;

import dev.tenon.ir.Access;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.model.JavaClass;
import java.util.function.UnaryOperator;

/** Accesses by address, which are the same for {@code Unsafe} and for lowered code. */
final class MemoryOps {
  private MemoryOps() {}

  static void define(Rules rules) {
    both(rules, Op.UNSAFE_GET, Op.LOAD, MemoryOps::load);
    both(rules, Op.UNSAFE_SET, Op.STORE, step -> store(step, step.last()));
    both(rules, Op.UNSAFE_CAS, Op.CAS, MemoryOps::compareAndExchange);
    both(rules, Op.UNSAFE_SWAP, Op.SWAP, step -> update(step, _ -> step.last()));
    both(
        rules,
        Op.UNSAFE_ADD,
        Op.FETCH_ADD,
        step -> update(step, found -> step.result(found.bits() + step.last().bits())));

    rules.gives(Op.COMPRESS, step -> step.operand(0).as(Kind.NARROW));
    rules.gives(Op.DECOMPRESS, step -> step.operand(0).as(Kind.REF));
    rules.gives(
        Op.ADDRESS_OF, step -> step.result(memory(step).addressOf(step.operand(0).object())));
    rules.gives(Op.OBJECT_AT, MemoryOps::objectAt);
    rules.gives(Op.THREAD, step -> step.result(memory(step).addressFor("the thread")));
    rules.gives(
        Op.FRAME_ADDRESS,
        step -> step.result(memory(step).addressFor(step.attribute(FrameArea.class).toString())));
  }

  private static void both(Rules rules, Op unsafe, Op low, Rules.Rule rule) {
    rules.gives(unsafe, rule);
    rules.gives(low, rule);
  }

  private static RawMemory memory(Step step) {
    return step.run().memory;
  }

  static Datum load(Step step) {
    Access access = step.attribute(Access.class);
    ThreadOps.beforeRead(step, access.ordering(), place(step), holder(step));
    return memory(step).load(access, step.operand(0), step.bits(1));
  }

  static Datum store(Step step, Datum value) {
    Access access = step.attribute(Access.class);
    Datum kept = value.storedAs(access.storage());
    ThreadOps.beforeWrite(step, access.ordering(), place(step), holder(step), kept);
    memory(step).store(access, step.operand(0), step.bits(1), kept);
    return Datum.NONE;
  }

  private static Datum update(Step step, UnaryOperator<Datum> change) {
    Datum found = load(step);
    store(step, change.apply(found));
    return found;
  }

  private static Datum compareAndExchange(Step step) {
    Datum found = load(step);
    if (found.equals(step.operand(2))) {
      store(step, step.operand(3));
    }
    return found;
  }

  /** For {@code Unsafe}, a null base makes the offset an address. */
  private static Instance holder(Step step) {
    Datum base = step.operand(0);
    boolean unsafe = step.instruction().op().level() == Op.Level.JAVA;
    return base.kind() == Kind.I64 || (unsafe && base.object() == null)
        ? step.world().rawMemory
        : step.object(0);
  }

  private static String place(Step step) {
    Access access = step.attribute(Access.class);
    long offset = step.bits(0) + step.bits(1) + access.offset();
    return access.storage().bytes() + " bytes at " + offset;
  }

  /** The class is in the header, which has no meaning here. So the type's word is taken for it. */
  private static Datum objectAt(Step step) {
    if (step.bits(0) == 0) {
      return Datum.reference(null);
    }
    JavaClass bound = step.instruction().type().bound();
    JavaClass type = bound == null ? step.world().wellKnown("java.lang.Object") : bound;
    return Datum.reference(memory(step).objectAt(step.bits(0), type));
  }
}
