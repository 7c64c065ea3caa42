package dev.tenon.interpreter;

import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;

/** Making, reading, writing and copying arrays. */
final class ArrayOps {
  private ArrayOps() {}

  static void define(Rules rules) {
    rules.gives(Op.NEW_ARRAY, ArrayOps::allocate);
    rules.gives(Op.NEW_MULTI_ARRAY, ArrayOps::allocate);
    rules.gives(Op.ARRAY_LENGTH, step -> step.result(array(step).length()));
    rules.gives(Op.ARRAY_PLACE, ArrayOps::place);
    rules.gives(Op.ARRAY_GET, ArrayOps::get);
    rules.does(Op.ARRAY_SET, ArrayOps::set);
    rules.gives(Op.CAN_STORE, ArrayOps::canStore);
    rules.gives(Op.ARRAY_COPY, step -> Datum.truth(copy(step)));
  }

  private static Datum allocate(Step step) {
    step.operands().forEach(length -> Stop.unless(length.bits() >= 0, "a length is negative"));
    step.trace().promise(step.state());
    return allocate(step, step.attribute(JavaClass.class), 0);
  }

  private static Datum allocate(Step step, JavaClass type, int dimension) {
    Instance array = step.heap().allocate(type, step.asInt(dimension));
    if (dimension + 1 < step.operands().size()) {
      step.run().burn(array.length());
      for (int i = 0; i < array.length(); i++) {
        Datum inner = allocate(step, array.type().component().named(), dimension + 1);
        step.heap().write(array, element(array, i), inner);
      }
    }
    return Datum.reference(array);
  }

  /** Any number would do. This one differs among arrays and among elements. */
  private static Datum place(Step step) {
    return step.result(
        (array(step).length() + step.asInt(1)) * (long) step.attribute(Storage.class).bytes());
  }

  static Datum get(Step step) {
    Datum value = step.heap().read(array(step), accessed(step));
    return value.storedAs(step.attribute(Storage.class));
  }

  static void set(Step step) {
    Instance array = array(step);
    Cell cell = accessed(step);
    Stop.unless(canHold(array, step.last()), "the array cannot hold the value");
    Stop.unless(
        step.last().isOf(cell.type()) || !array.is(ArrayProperty.NULL_FREE),
        "the array is null-free");
    step.heap().write(array, cell, step.last().storedAs(storage(array)));
  }

  private static Datum canStore(Step step) {
    Stop.unless(storage(array(step)) == Storage.REF, "the array does not hold references");
    return Datum.truth(canHold(array(step), step.last()));
  }

  /** Copies all, as if through a temporary array, or gives up with nothing changed. */
  private static boolean copy(Step step) {
    Instance source = step.operand(0).object();
    Instance target = step.operand(2).object();
    int from = step.asInt(1);
    int to = step.asInt(3);
    int count = step.asInt(4);
    if (source == null
        || target == null
        || !hasRange(source, from, count)
        || !hasRange(target, to, count)
        || source.is(ArrayProperty.FLAT)
        || target.is(ArrayProperty.NULL_FREE)
        || storage(source) != storage(target)) {
      return false;
    }
    step.run().burn(count);
    List<Datum> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      values.add(step.heap().read(source, element(source, from + i)));
    }
    if (!values.stream().allMatch(value -> canHold(target, value))) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      step.heap().write(target, element(target, to + i), values.get(i));
    }
    return true;
  }

  private static boolean hasRange(Instance object, int start, int count) {
    return start >= 0 && count >= 0 && (long) start + count <= object.length();
  }

  private static boolean canHold(Instance array, Datum value) {
    Instance object = value.object();
    return object == null || array.type().component().accepts(object.type());
  }

  private static Instance array(Step step) {
    Instance object = step.object(0);
    Stop.unless(object.type().isArray(), "the object is no array");
    return object;
  }

  private static Storage storage(Instance array) {
    return array.type().component().named().storage();
  }

  private static Cell accessed(Step step) {
    Instance array = array(step);
    Storage wanted = step.attribute(Storage.class);
    Stop.unless(
        storage(array) == wanted || (storage(array) == Storage.BOOLEAN && wanted == Storage.BYTE),
        "the array has other elements");
    Stop.unless(!array.is(ArrayProperty.FLAT), "the array is flat");
    Stop.unless(hasRange(array, step.asInt(1), 1), "the index is out of range");
    return element(array, step.asInt(1));
  }

  static Cell element(Instance array, int index) {
    ExactClass component = array.type().component();
    Type.Nullness nullness =
        array.is(ArrayProperty.NULL_FREE) ? Type.Nullness.NEVER : Type.Nullness.MAYBE;
    Type type =
        storage(array) != Storage.REF
            ? Type.of(storage(array))
            : component.derived() ? Type.NULL : Type.object(component.named(), false, nullness);
    HeapObject known = array.known();
    return new Cell(
        "[" + index + "]", type, false, known == null ? null : known.constantElement(index));
  }
}
