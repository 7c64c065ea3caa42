package dev.tenon.interpreter;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import dev.tenon.model.Storage;
import java.util.IdentityHashMap;
import java.util.Objects;

/**
 * The values of a frame state, with its virtual objects made and locked as deoptimization would
 * make them. They are in the heap until this is closed.
 */
final class Rebuilt implements Trace.Values, AutoCloseable {
  private final Heap heap;
  private final Trace.Values values;
  private final IdentityHashMap<VirtualObject, Instance> objects = new IdentityHashMap<>(0);

  Rebuilt(FrameState state, Heap heap, Trace.Values values) {
    this.heap = heap;
    this.values = values;
    for (FrameState frame = state; frame != null; frame = frame.caller()) {
      int slot = frame.frameSize();
      for (VirtualObject object : frame.described()) {
        objects.put(
            object,
            object.isBox()
                ? heap.box(object.type(), at(frame, slot))
                : heap.allocate(object.type(), object.length()));
        slot += object.entryCount();
      }
    }
    for (FrameState frame = state; frame != null && !objects.isEmpty(); frame = frame.caller()) {
      fill(frame);
      for (int i = frame.frameSize() - frame.lockCount(); i < frame.frameSize(); i++) {
        Instance locked = objects.get(VirtualObject.of(frame.slot(i)));
        if (locked != null) {
          heap.addHolds(locked, 1);
        }
      }
    }
  }

  private void fill(FrameState frame) {
    int slot = frame.frameSize();
    for (VirtualObject object : frame.described()) {
      Instance made = Objects.requireNonNull(objects.get(object));
      if (object.form() != null) {
        heap.write(made, VectorMemoryOps.lanes(object.vectorKind()), vector(object, frame, slot));
      }
      for (int i = 0; i < object.entryCount() && !object.isBox() && object.form() == null; i++) {
        Cell cell =
            object.length() < 0
                ? ObjectOps.cell(object.fields().get(i), made)
                : ArrayOps.element(made, i);
        heap.write(made, cell, at(frame, slot + i).storedAs(object.storage(i)));
      }
      slot += object.entryCount();
    }
  }

  /** A lane of a stored mask is 1 where that of the mask is -1. */
  private Datum vector(VirtualObject object, FrameState frame, int first) {
    boolean negated = object.storage(0) == Storage.BOOLEAN && !object.isUnstoredMask();
    return Datum.vector(
        object.vectorKind(),
        i -> {
          Datum lane = lane(object, frame, first, i);
          return negated ? Datum.of(Kind.I64, -lane.bits()) : lane;
        });
  }

  private Datum lane(VirtualObject object, FrameState frame, int first, int lane) {
    return switch (Objects.requireNonNull(object.form())) {
      case VECTOR, STORED -> at(frame, first).lane(lane);
      case LANES -> at(frame, first + lane);
      case AREA -> {
        long address = at(frame, first).bits() + (long) lane * object.storage(0).bytes();
        Stop.unless(heap.described.containsKey(address), "a state's area lacks a lane");
        yield Objects.requireNonNull(heap.described.get(address));
      }
    };
  }

  private Datum at(FrameState frame, int slot) {
    return of(Objects.requireNonNull(frame.slot(slot)));
  }

  @Override
  public Datum of(Value value) {
    Instance made = objects.get(VirtualObject.of(value));
    return made == null ? values.of(value) : Datum.reference(made);
  }

  @Override
  public void close() {
    objects.values().forEach(heap::discard);
  }
}
