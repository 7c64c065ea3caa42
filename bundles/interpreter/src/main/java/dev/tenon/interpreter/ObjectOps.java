package dev.tenon.interpreter;

import dev.tenon.ir.Box;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Making objects, and reading and writing their fields. */
final class ObjectOps {
  private ObjectOps() {}

  static void define(Rules rules) {
    rules.gives(Op.NEW, ObjectOps::allocate);
    rules.gives(Op.BOX, ObjectOps::box);
    rules.gives(Op.NEW_FAILURE, ObjectOps::failure);
    rules.gives(Op.FIELD_GET, ObjectOps::get);
    rules.does(Op.FIELD_SET, ObjectOps::set);
    rules.gives(Op.PEEK_HASH, ObjectOps::peekHash);
    rules.does(Op.KEEP_ALIVE, ObjectOps::keepAlive);
  }

  /** Memory never runs out here, but it might: the state must be one to go on from. */
  private static Datum allocate(Step step) {
    JavaClass type = step.attribute(JavaClass.class);
    Stop.unless(type.isInstantiable(), "the class can have no instances");
    step.trace().promise(step.state());
    return Datum.reference(step.heap().allocate(type, -1));
  }

  private static Datum box(Step step) {
    JavaClass type = step.attribute(JavaClass.class);
    Stop.unless(step.last().isOf(Type.of(Box.field(type).storage())), "the number does not fit");
    step.trace().promise(step.state());
    return Datum.reference(step.heap().box(type, step.last()));
  }

  /** The exception holds the operands, which stand for its message. */
  private static Datum failure(Step step) {
    String name =
        switch (step.attribute(Trap.Reason.class)) {
          case NULL_CHECK -> "NullPointerException";
          case RANGE_CHECK -> "ArrayIndexOutOfBoundsException";
          case CAST_CHECK -> "ClassCastException";
          case STORE_CHECK -> "ArrayStoreException";
          case ZERO_CHECK, INTRINSIC -> "ArithmeticException";
          case SIZE_CHECK -> "NegativeArraySizeException";
          default -> throw Stop.undefined("no bytecode throws for this reason");
        };
    step.trace().promise(step.state());
    Instance exception = step.heap().allocate(step.world().wellKnown("java.lang." + name), -1);
    for (int i = 0; i < step.operands().size(); i++) {
      Cell detail = new Cell("detail " + i, Type.of(step.operand(i).kind()), true, null);
      step.heap().write(exception, detail, step.operand(i));
    }
    return Datum.reference(exception);
  }

  private static Datum get(Step step) {
    JavaField field = step.attribute(JavaField.class);
    Instance holder = holder(step, field);
    Cell cell = cell(field, holder);
    if (field.isVolatile()) {
      ThreadOps.beforeRead(step, Ordering.VOLATILE, cell.name(), holder);
    }
    Datum boxed = holder.boxed();
    return boxed == null ? step.heap().read(holder, cell) : boxed;
  }

  private static void set(Step step) {
    JavaField field = step.attribute(JavaField.class);
    Instance holder = holder(step, field);
    Cell cell = cell(field, holder);
    Datum value = step.last().storedAs(field.storage());
    Stop.unless(value.isOf(cell.type()), "the field cannot hold the value");
    if (field.isVolatile()) {
      ThreadOps.beforeWrite(step, Ordering.VOLATILE, cell.name(), holder, value);
    }
    step.heap().write(holder, cell, value);
  }

  private static Instance holder(Step step, JavaField field) {
    if (field.isStatic()) {
      return step.world().statics;
    }
    Instance object = step.object(0);
    Stop.unless(object.type().isSubtypeOf(field.holder()), "the object has no such field");
    return object;
  }

  /** A final instance field is not immutable: a constructor that is called sets it. */
  static Cell cell(JavaField field, Instance holder) {
    boolean known = field.isStatic() || holder.known() != null;
    return new Cell(
        field.holder().name() + "::" + field.name(),
        Type.declared(field.storage(), field.type()),
        field.isStatic() && field.isFinal(),
        known ? field.constantValue(holder.known()) : null);
  }

  /** Nobody has asked for a local object's hash. Another's is at hand in some epochs. */
  private static Datum peekHash(Step step) {
    Instance object = step.object(0);
    Heap heap = step.heap();
    String topic = "hash of " + heap.name(object);
    boolean atHand = !heap.isLocal(object) && heap.current(Type.I1, topic).bits() == 1;
    return step.result(atHand ? heap.dice(topic).nextInt(1, Integer.MAX_VALUE) : 0);
  }

  /** Nobody can tell how long an object lives that nobody else sees, but for what it holds. */
  private static void keepAlive(Step step) {
    List<Instance> reached = new ArrayList<>();
    for (Datum operand : step.operands()) {
      if (operand.kind().isReference()) {
        reach(operand, reached);
      } else {
        step.trace().note("keeps alive", List.of(operand));
      }
    }
    List<Datum> visible = new ArrayList<>();
    for (int i = 0; i < reached.size(); i++) {
      if (Snapshot.isVisible(step.heap(), reached.get(i))) {
        visible.add(Datum.reference(reached.get(i)));
      } else {
        step.heap().changes(reached.get(i)).values().forEach(held -> reach(held, reached));
      }
    }
    visible.sort(Comparator.comparing(object -> Snapshot.looking(step.heap()).name(object)));
    visible.forEach(object -> step.trace().note("keeps alive", List.of(object)));
  }

  private static void reach(Datum value, List<Instance> reached) {
    Instance object = value.object();
    if (object != null && !reached.contains(object)) {
      reached.add(object);
    }
  }
}
