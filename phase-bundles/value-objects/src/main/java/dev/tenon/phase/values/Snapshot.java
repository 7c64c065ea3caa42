package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A frame state, with the contents that its tracked objects had at one point. It becomes one state
 * for each way that the flags of those which are {@link Form#EITHER} can be set.
 */
final class Snapshot {
  /** The most flags that code is built for. Each doubles it. */
  private static final int MOST_FLAGS = 2;

  /** The most entries in one state, each of which takes a register or a stack slot. */
  private static final int MOST_ENTRIES = 256;

  /** Never changed. */
  private static final IdentityHashMap<Tracked, Contents> NO_CONTENTS = new IdentityHashMap<>(0);

  /** The objects that are {@link Form#EITHER}. */
  final List<Tracked> undecided;

  /** Their different flags, up to one too many. */
  private final List<Value> flags;

  private final Trial trial;
  private final FrameState state;
  private final List<Tracked> objects;
  private final IdentityHashMap<Tracked, Contents> contents;

  Snapshot(FrameState state, Path path) {
    this.trial = path.trial;
    this.state = state;
    Value[] roots = trial.flow.candidatesIn(state);
    if (roots.length == 0) {
      objects = List.of();
      undecided = List.of();
      flags = List.of();
      contents = NO_CONTENTS;
      return;
    }
    objects = new ArrayList<>(0);
    undecided = new ArrayList<>(0);
    flags = new ArrayList<>(0);
    contents = new IdentityHashMap<>(4);
    path.collect(roots, objects, contents);
    int entries = 0;
    for (Tracked object : objects) {
      Contents own = contentsOf(object);
      if (own.form == Form.EITHER) {
        undecided.add(object);
        if (canEmit() && !flags.contains(own.flag())) {
          flags.add(own.flag());
        }
      }
      entries += own.size();
      if (entries > MOST_ENTRIES && own.form != Form.REAL) {
        object.setBack(Origin.Setback.CROWDED);
      }
    }
  }

  /** Whether the state can stay as it is. */
  boolean isEmpty() {
    return objects.isEmpty();
  }

  /** Whether it has few enough flags for {@link #emit}. */
  boolean canEmit() {
    return flags.size() <= MOST_FLAGS;
  }

  private Contents contentsOf(Tracked object) {
    return Objects.requireNonNull(contents.get(object));
  }

  /** Counts the tests that {@link #emit} makes at a place. */
  void countTests(Place place) {
    for (Tracked object : undecided) {
      object.countTest(place.frequency);
      if (!canEmit()) {
        object.setBack(Origin.Setback.UNDECIDED);
      }
    }
  }

  /** The one state, if nothing is undecided. Only for edits. */
  FrameState state() {
    return state(0);
  }

  /** Builds an instruction with this state, behind tests of the flags, and gives its result. */
  @Nullable Value emit(
      Builder builder, Op op, Type type, @Nullable Object attribute, Value... operands) {
    if (undecided.isEmpty() && op != Op.DEOPTIMIZE) {
      return builder.append(op, type, attribute, state(), operands);
    }
    // The block at each index is reached if just the flags with those bits say "real".
    List<Block> cases = new ArrayList<>(List.of(builder.leave()));
    for (Value flag : flags) {
      for (int i = 0, count = cases.size(); i < count; i++) {
        cases.add(Edits.ifVirtual(builder.at(cases.get(i)), flag));
        cases.set(i, builder.leave());
      }
    }
    Join join = new Join(builder);
    for (int real = 0; real < cases.size(); real++) {
      builder.at(cases.get(real));
      if (op == Op.DEOPTIMIZE) {
        builder.terminate(op, attribute, state(real), operands);
      } else {
        Value result = builder.append(op, type, attribute, state(real), operands.clone());
        join.arrive(type.kind() == Kind.VOID ? null : result);
      }
    }
    return join.finish();
  }

  /** The state for when the flags with these bits say "real", and the others "virtual". */
  private FrameState state(int real) {
    ArrayDeque<FrameState> callers = new ArrayDeque<>();
    FrameState caller = state.caller();
    for (; caller != null && !isEmpty(); caller = caller.caller()) {
      callers.push(caller);
    }
    for (FrameState frame : callers) {
      caller = trial.edits.callerWith(frame, slots(frame, real), caller);
    }
    List<VirtualObject> described = new ArrayList<>();
    List<Value> entries = new ArrayList<>();
    for (Tracked object : objects) {
      if (isVirtual(object, real)) {
        described.add(object.description());
        for (int i = 0; i < object.shape.size(); i++) {
          entries.add(slot(contentsOf(object).entry(i), real));
        }
      }
    }
    return state
        .with(slots(state, real), caller)
        .describing(described, entries.toArray(new Value[0]));
  }

  private @Nullable Value[] slots(FrameState frame, int real) {
    @Nullable Value[] slots = frame.slots();
    for (int i = 0; i < slots.length; i++) {
      Value value = slots[i];
      slots[i] = value == null ? null : slot(value, real);
    }
    return slots;
  }

  private Value slot(Value value, int real) {
    Tracked object = trial.objectOf(value);
    if (object == null) {
      return value.current();
    }
    return isVirtual(object, real)
        ? trial.function.constant(Kind.REF, object.description())
        : contentsOf(object).reference().current();
  }

  private boolean isVirtual(Tracked object, int real) {
    Form form = contentsOf(object).form;
    return form == Form.EITHER
        ? (real >> flags.indexOf(contentsOf(object).flag()) & 1) == 0
        : form == Form.VIRTUAL;
  }
}
