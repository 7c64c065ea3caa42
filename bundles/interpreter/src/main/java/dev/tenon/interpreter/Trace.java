package dev.tenon.interpreter;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Records what a run shows to the world outside.
 *
 * <p>Plain loads, plain stores and allocations are no effects. They count only by what the heap
 * holds when somebody may look at it: at an effect that publishes, in a frame state, and at the
 * end.
 */
final class Trace {
  /** What a value of the function is just now. */
  interface Values {
    Datum of(Value value);
  }

  final List<String> effects = new ArrayList<>();
  final Set<Outcome.Resumption> passed = new HashSet<>();
  final List<Outcome.Resumption> promised = new ArrayList<>();
  boolean arbitrary;

  private final Heap heap;
  private final Values values;

  Trace(Heap heap, Values values) {
    this.heap = heap;
    this.values = values;
  }

  /** An effect that orders no memory. */
  void note(String what, List<Datum> operands) {
    Snapshot snapshot = Snapshot.looking(heap);
    effects.add(what + snapshot.names(operands) + snapshot.reached());
  }

  /** An effect at which others see the operands and all shared memory, and what those reach. */
  void publish(String what, List<Datum> operands, @Nullable FrameState state) {
    Snapshot shown = Snapshot.publishing(heap);
    String effect = what + shown.names(operands) + shown.sharedAndReached();
    if (state != null) {
      Snapshot kept = Snapshot.looking(heap);
      try (Rebuilt rebuilt = new Rebuilt(state, heap, values)) {
        effect += " from " + frames(state, rebuilt, kept) + kept.reached();
      }
    }
    effects.add(effect);
  }

  /** Notes that the JVM's interpreter could rightly go on from here in this state. */
  Outcome.Resumption pass(FrameState state) {
    Snapshot snapshot = Snapshot.looking(heap);
    String description;
    try (Rebuilt rebuilt = new Rebuilt(state, heap, values)) {
      description = frames(state, rebuilt, snapshot) + snapshot.sharedAndReached();
    }
    Outcome.Resumption point = new Outcome.Resumption(effects.size(), description);
    passed.add(point);
    return point;
  }

  /** Notes that it may have to, whatever the inputs are. */
  void promise(FrameState state) {
    promised.add(pass(state));
  }

  Stop deoptimize(Trap trap, FrameState state) {
    promise(state);
    String description = "deoptimizes to " + promised.getLast().state();
    return new Stop(new Outcome.End(Outcome.Ending.DEOPTIMIZES, Datum.NONE, description, trap));
  }

  /** The function returns or throws this value. */
  Stop leave(Outcome.Ending ending, Datum value) {
    Stop.unless(!heap.holdsLock(), "the function is left with a lock held");
    Snapshot snapshot = Snapshot.looking(heap);
    String verb = ending == Outcome.Ending.RETURNS ? "returns " : "throws ";
    String description = verb + snapshot.name(value) + snapshot.sharedAndReached();
    return new Stop(new Outcome.End(ending, value, description, null));
  }

  private static String frames(FrameState state, Values values, Snapshot snapshot) {
    StringJoiner frames = new StringJoiner(" in ");
    for (FrameState frame = state; frame != null; frame = frame.caller()) {
      int stack = frame.localCount();
      int locks = stack + frame.stackSize();
      frames.add(
          frame.mode().name().toLowerCase(Locale.ROOT)
              + " "
              + frame.position()
              + slots(" locals(", frame, 0, stack, values, snapshot)
              + slots(" stack(", frame, stack, locks, values, snapshot)
              + slots(" locks(", frame, locks, frame.frameSize(), values, snapshot));
    }
    return frames.toString();
  }

  private static String slots(
      String opening, FrameState frame, int start, int end, Values values, Snapshot snapshot) {
    StringJoiner slots = new StringJoiner(", ", opening, ")").setEmptyValue("");
    for (int i = start; i < end; i++) {
      Value value = frame.slot(i);
      slots.add(value == null ? "_" : snapshot.name(values.of(value)));
    }
    return slots.toString();
  }
}
