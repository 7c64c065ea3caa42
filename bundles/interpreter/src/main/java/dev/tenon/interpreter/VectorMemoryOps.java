package dev.tenon.interpreter;

import dev.tenon.ir.Access;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.List;

/** Vectors in memory and in boxes. An access is one of a scalar for each lane, the lowest first. */
final class VectorMemoryOps {
  private VectorMemoryOps() {}

  static void define(Rules rules) {
    for (Op op : Op.values()) {
      if (op.attribute() == FlatAccess.class) {
        continue;
      }
      if (op.isVectorAccess() && op.resultLetter() == 'v') {
        rules.does(op, VectorMemoryOps::write);
      } else if (op.isVectorAccess()) {
        rules.gives(op, VectorMemoryOps::read);
      }
    }
    rules.gives(Op.VECTOR_BOX, VectorMemoryOps::box);
    rules.gives(Op.VECTOR_UNBOX, VectorMemoryOps::unbox);
  }

  private static Datum read(Step step) {
    return Datum.vector(
        step.kind(),
        i -> {
          if (!touches(step, i)) {
            return Datum.of(0);
          }
          Step scalar = scalarAccess(step, i, Datum.NONE);
          return isOfArray(step) ? ArrayOps.get(scalar) : MemoryOps.load(scalar);
        });
  }

  private static void write(Step step) {
    List<Datum> lanes = step.operand(2).eachLane();
    for (int i = 0; i < lanes.size(); i++) {
      if (touches(step, i) && isOfArray(step)) {
        ArrayOps.set(scalarAccess(step, i, lanes.get(i)));
      } else if (touches(step, i)) {
        MemoryOps.store(scalarAccess(step, i, lanes.get(i)), lanes.get(i));
      }
    }
  }

  static boolean touches(Step step, int lane) {
    return step.instruction().mask() == null || step.last().sets(lane);
  }

  private static boolean isOfArray(Step step) {
    return step.instruction().attribute() instanceof Storage;
  }

  /** The step with the operands that an access of this lane alone would have. */
  private static Step scalarAccess(Step step, int lane, Datum value) {
    Datum where = step.operand(1);
    int size = isOfArray(step) ? 1 : step.attribute(Access.class).storage().bytes();
    long index =
        where.kind().isVector()
            ? where.lane(lane).bits() * size
            : where.bits() + (long) lane * size;
    Stop.unless(!isOfArray(step) || index == (int) index, "the index is out of range");
    List<Datum> operands = List.of(step.operand(0), Datum.of(index), value);
    return new Step(step.run(), step.instruction(), operands);
  }

  /** The cell in which a box keeps its lanes. */
  static Cell lanes(Kind kind) {
    return new Cell("lanes", Type.of(kind), true, null);
  }

  private static Datum box(Step step) {
    step.trace().promise(step.state());
    Instance box = step.heap().allocate(step.attribute(JavaClass.class), -1);
    step.heap().write(box, lanes(step.last().kind()), step.last());
    return Datum.reference(box);
  }

  private static Datum unbox(Step step) {
    JavaClass type = step.attribute(JavaClass.class);
    Instance box = step.object(0);
    Stop.unless(box.type().is(type), "the object is of another class");
    return lanesOf(box, step.kind(), step.heap());
  }

  /** A box that was there before the run holds any lanes, or any mask if its class is a mask's. */
  static Datum lanesOf(Instance box, Kind kind, Heap heap) {
    Datum vector = heap.read(box, lanes(kind));
    return box.isAllocated() || !box.type().named().name().endsWith("Mask")
        ? vector
        : Datum.vector(kind, i -> Datum.of(-(vector.lane(i).bits() & 1)));
  }
}
