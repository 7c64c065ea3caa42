package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The changes that a trial calls for, in the order of its walk. So a stand-in is replaced before
 * anything is built on it. Instructions and parameters go last, since edits find their way by them.
 */
final class Edits {
  /** Builds code where the builder stands, and leaves it where that code goes on. */
  interface Code {
    void build(Builder builder);
  }

  /** An object is of either kind only where the virtual one is common enough to pay for that. */
  private static final double VIRTUAL_PROBABILITY = 0.875;

  private final Function function;
  private final List<Runnable> steps = new ArrayList<>();
  private final List<Instruction> removed = new ArrayList<>();
  private final List<Parameter> removedParameters = new ArrayList<>();

  /** For each caller's frame, its latest copy, which the next state may well share. */
  private final IdentityHashMap<FrameState, FrameState> copies = new IdentityHashMap<>(0);

  private @Nullable Builder builder;
  private boolean addsStores;

  Edits(Function function) {
    this.function = function;
  }

  void add(Runnable step) {
    steps.add(step);
  }

  void build(Place place, Code code) {
    steps.add(
        () -> {
          Builder placed = Objects.requireNonNull(builder).before(place.next());
          code.build(placed);
          placed.resume();
        });
  }

  void remove(Instruction instruction) {
    removed.add(instruction);
  }

  void remove(Parameter parameter) {
    removedParameters.add(parameter);
  }

  void noteStores() {
    addsStores = true;
  }

  /** A caller's frame with these slots and this caller, shared with the last one if they agree. */
  FrameState callerWith(FrameState frame, @Nullable Value[] slots, @Nullable FrameState caller) {
    FrameState last = copies.getOrDefault(frame, frame);
    if (last.caller() != caller || !Arrays.equals(last.slots(), slots)) {
      last = frame.with(slots, caller);
      copies.put(frame, last);
    }
    return last;
  }

  void apply() {
    if (addsStores) {
      partStates();
    }
    builder = new Builder(function);
    for (Runnable step : steps) {
      step.run();
    }
    for (Instruction instruction : removed) {
      instruction.remove();
    }
    for (Parameter parameter : removedParameters.reversed()) {
      parameter.block().removeParameter(parameter.index());
    }
  }

  /**
   * The stores that fill a new object may come between two uses of one state. They are no effect
   * that the interpreter could repeat, but the verifier would take them for one.
   */
  private void partStates() {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        FrameState state = at.state();
        if (state != null) {
          at.setState(state.with(state.slots(), state.caller()));
        }
      }
    }
  }

  /** A reference for a use that relies on what its type says, which holds from here on. */
  static Value pinned(Builder builder, Value reference, Type wanted) {
    Value value = reference.current();
    return value.type().isWithin(wanted)
        ? value
        : builder.append(Op.REFINE, value.type().intersection(wanted), null, null, value);
  }

  /**
   * Branches on an object's flag. The builder goes on with the virtual one, and gives the other.
   */
  static Block ifVirtual(Builder builder, Value flag) {
    Function function = builder.function();
    Block virtual = function.newBlock();
    Block real = function.newBlock();
    Value isVirtual =
        builder.append(Op.CMP, Type.I1, Condition.NE, null, flag.current(), builder.i32(0));
    builder.branch(
        isVirtual, new Edge(virtual, VIRTUAL_PROBABILITY), new Edge(real, 1 - VIRTUAL_PROBABILITY));
    builder.at(virtual);
    return real;
  }
}
