package dev.tenon.analysis.internal;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Copies frame states with other values in them. What was shared is shared among the copies. */
public final class StateMapping {
  private final UnaryOperator<Value> values;
  private final IdentityHashMap<FrameState, FrameState> copies = new IdentityHashMap<>(4);

  public StateMapping(UnaryOperator<Value> values) {
    this.values = values;
  }

  /** Never the state itself: the verifier takes two uses of one state for one point of a run. */
  public FrameState copy(FrameState innermost) {
    ArrayDeque<FrameState> missing = new ArrayDeque<>(4);
    FrameState known = innermost;
    while (known != null && !copies.containsKey(known)) {
      missing.push(known);
      known = known.caller();
    }
    FrameState copy = known == null ? null : copies.get(known);
    for (FrameState frame : missing) {
      @Nullable Value[] slots = new Value[frame.slotCount()];
      for (int i = 0; i < slots.length; i++) {
        Value value = frame.slot(i);
        slots[i] = value == null ? null : values.apply(value);
      }
      copy = frame.with(slots, copy);
      copies.put(frame, copy);
    }
    return Objects.requireNonNull(copy);
  }
}
