package dev.tenon.interpreter;

import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import dev.tenon.plugin.ValueLayouts;

/**
 * Flat arrays and class words. An array has a cell for each field of each element and for each byte
 * of padding, and a vector is put together from the bytes of those.
 */
final class FlatOps {
  /** A byte of a cell, by the bits below it. */
  private record Part(Cell cell, Storage storage, int shift) {}

  private FlatOps() {}

  static void define(Rules rules) {
    rules.gives(Op.ARRAY_IS, FlatOps::arrayIs);
    rules.gives(Op.FLAT_GET, step -> step.heap().read(step.object(0), byteAt(step, 0).cell));
    rules.does(Op.FLAT_SET, FlatOps::set);
    rules.gives(Op.VECTOR_FLAT_GET, step -> Datum.vector(step.kind(), i -> readLane(step, i)));
    rules.does(Op.VECTOR_FLAT_SET, FlatOps::writeLanes);
    rules.gives(Op.WORD_IS, FlatOps::wordIs);
    rules.gives(Op.WORD_CLASS, FlatOps::wordClass);
    rules.gives(
        Op.CLASS_ID,
        step -> step.result(step.world().layouts().classId(step.attribute(JavaClass.class))));
  }

  private static Datum arrayIs(Step step) {
    Instance object = step.operand(0).object();
    return Datum.truth(object != null && object.is(step.attribute(ArrayProperty.class)));
  }

  private static void set(Step step) {
    Part field = byteAt(step, 0);
    step.heap().write(step.object(0), field.cell, step.last().storedAs(field.storage));
  }

  private static Datum readLane(Step step, int lane) {
    int size = step.attribute(FlatAccess.class).storage().bytes();
    long bits = 0;
    for (int i = size - 1; i >= 0 && VectorMemoryOps.touches(step, lane); i--) {
      Part part = byteAt(step, lane * size + i);
      long whole = step.heap().read(step.object(0), part.cell).bits();
      bits = (bits << Byte.SIZE) | ((whole >> part.shift) & 0xff);
    }
    return Datum.of(Kind.I64, bits);
  }

  private static void writeLanes(Step step) {
    int size = step.attribute(FlatAccess.class).storage().bytes();
    Datum vector = step.operand(2);
    for (int i = 0; i < vector.kind().lanes() * size; i++) {
      if (VectorMemoryOps.touches(step, i / size)) {
        Part part = byteAt(step, i);
        long bits = (vector.lane(i / size).bits() >> (i % size * Byte.SIZE)) & 0xff;
        Datum old = step.heap().read(step.object(0), part.cell);
        long changed = (old.bits() & ~(0xffL << part.shift)) | (bits << part.shift);
        step.heap()
            .write(step.object(0), part.cell, Datum.of(old.kind(), changed).storedAs(part.storage));
      }
    }
  }

  /** The byte at this distance from where the access begins. */
  private static Part byteAt(Step step, int distance) {
    FlatAccess access = step.attribute(FlatAccess.class);
    FlatLayout layout = access.layout();
    Instance array = step.object(0);
    Stop.unless(array.is(ArrayProperty.FLAT), "the array is not flat");
    Stop.unless(array.type().is(layout.type().array()), "the array has other elements");
    long place = (long) step.asInt(1) * layout.bytes() + access.offset() + distance;
    Stop.unless(
        place >= 0 && place < (long) array.length() * layout.bytes(), "the index is out of range");
    String element = "[" + place / layout.bytes() + "].";
    int offset = (int) (place % layout.bytes());
    FlatLayout.Leaf leaf = layout.leafAt(offset);
    if (leaf == null) {
      leaf = new FlatLayout.Leaf("padding " + offset, Storage.BYTE, offset);
    }
    Cell cell = new Cell(element + leaf.name(), Type.of(leaf.storage()), false, null);
    return new Part(cell, leaf.storage(), (offset - leaf.offset()) * Byte.SIZE);
  }

  private static Datum wordIs(Step step) {
    long bits = step.world().layouts().bits(step.attribute(ArrayProperty.class));
    return Datum.truth((step.bits(0) & bits) != 0);
  }

  private static Datum wordClass(Step step) {
    ValueLayouts layouts = step.world().layouts();
    long id = step.bits(0);
    for (ArrayProperty property : ArrayProperty.values()) {
      id &= ~layouts.bits(property);
    }
    for (JavaClass type : step.world().classes()) {
      Stop.unless(
          id == step.bits(0)
              || id != layouts.classId(type)
              || layouts.mayHaveProperties(Type.exactly(type)),
          "a class word has a property that its class cannot have");
    }
    return step.result(id);
  }
}
