package dev.tenon.phase.vectorboxes;

import dev.tenon.ir.Block;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts a virtual object in the place of each box that is not kept, in every frame state. The
 * innermost frame describes them all, so callers stay shared.
 */
final class States {
  /** A frame and its callers with virtual objects in their slots, and the boxes they stand for. */
  private record Mapped(FrameState state, List<Boxed> boxes) {}

  private final Function function;
  private final Boxes boxes;
  private final IdentityHashMap<Boxed, VirtualObject> objects = new IdentityHashMap<>();
  private final IdentityHashMap<FrameState, Mapped> mapped = new IdentityHashMap<>();

  /** What was shared stays so. */
  private final IdentityHashMap<FrameState, FrameState> finished = new IdentityHashMap<>();

  States(Function function, Boxes boxes) {
    this.function = function;
    this.boxes = boxes;
  }

  void describe() {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        FrameState state = at.state();
        if (state != null) {
          if (!finished.containsKey(state)) {
            finished.put(state, describe(map(state)));
          }
          at.setState(Objects.requireNonNull(finished.get(state)));
        }
      }
    }
  }

  private FrameState describe(Mapped frames) {
    if (frames.boxes().isEmpty()) {
      return frames.state();
    }
    List<VirtualObject> described = new ArrayList<>();
    Value[] entries = new Value[frames.boxes().size()];
    for (Boxed boxed : frames.boxes()) {
      entries[described.size()] = boxed.lanes();
      described.add(objectFor(boxed));
    }
    return frames.state().describing(described, entries);
  }

  private Mapped map(FrameState innermost) {
    ArrayDeque<FrameState> missing = new ArrayDeque<>(4);
    FrameState known = innermost;
    for (; known != null && !mapped.containsKey(known); known = known.caller()) {
      missing.push(known);
    }
    Mapped result = known == null ? null : mapped.get(known);
    for (FrameState frame : missing) {
      result = map(frame, result);
      mapped.put(frame, result);
    }
    return Objects.requireNonNull(result);
  }

  private Mapped map(FrameState frame, @Nullable Mapped caller) {
    List<Boxed> found = caller == null ? new ArrayList<>(0) : new ArrayList<>(caller.boxes());
    @Nullable Value[] slots = frame.slots();
    for (int i = 0; i < slots.length; i++) {
      Boxed boxed = boxes.of(slots[i]);
      if (boxed != null && boxed.kept == null) {
        slots[i] = function.constant(Kind.REF, objectFor(boxed));
        if (!found.contains(boxed)) {
          found.add(boxed);
        }
      }
    }
    return new Mapped(
        found.isEmpty() ? frame : frame.with(slots, caller == null ? null : caller.state()), found);
  }

  private VirtualObject objectFor(Boxed boxed) {
    VirtualObject object = objects.get(boxed);
    if (object == null) {
      object = VirtualObject.vector(boxed.type, boxed.kind, VirtualObject.Form.VECTOR);
      objects.put(boxed, object);
    }
    return object;
  }
}
