package dev.tenon.analysis.internal;

import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Repairs the SSA form after {@link Copying}: a value that is used beyond its fragment now has one
 * definition in each copy.
 *
 * <p>A fragment's <em>region</em> is its preheader, the original, and all that was built for it.
 * Above any use beyond the region, the dominator tree has a last block whose parent is in the
 * region: the use's <em>gate</em>. Every path from the region to the use passes the gate, so a
 * parameter there is all that the use needs. Its arguments are uses in the gate's predecessors. No
 * other block gets a parameter, so what was invariant in a later loop stays so.
 */
final class LiveOuts {
  /** A parameter that stands for an original value, and has no arguments yet. */
  private record Merge(Parameter parameter, Value original) {}

  /** A gate, with the nearest one above it, which is that of an earlier region. */
  private static final class Gate {
    final Block block;
    final Fragment fragment;
    final @Nullable Gate above;
    final IdentityHashMap<Value, Parameter> parameters = new IdentityHashMap<>(4);

    Gate(Block block, Fragment fragment, @Nullable Gate above) {
      this.block = block;
      this.fragment = fragment;
      this.above = above;
    }
  }

  private final Copying copying;
  private final Dominators dominators;

  /** By block id: the nearest gate that dominates it. */
  private final @Nullable Gate[] gates;

  private final ArrayDeque<Merge> unfinished = new ArrayDeque<>();

  LiveOuts(Copying copying, Function function) {
    this.copying = copying;
    dominators = function.dominators();
    gates = new Gate[function.blockCount()];
  }

  void run() {
    for (Block block : dominators.preOrder()) {
      Block parent = dominators.parent(block);
      if (parent != null) {
        Fragment left = copying.regionOf(parent);
        Gate above = gates[parent.id()];
        gates[block.id()] =
            left != null && left != copying.regionOf(block) ? new Gate(block, left, above) : above;
      }
    }
    for (Block block : dominators.preOrder()) {
      if (gates[block.id()] != null) {
        repair(block);
      }
    }
    // First in, first out: each edge gets its arguments in the order of the parameters.
    while (!unfinished.isEmpty()) {
      Merge merge = unfinished.removeFirst();
      Block gate = merge.parameter().block();
      for (int p = 0; p < gate.predecessorCount(); p++) {
        Edge edge = gate.predecessor(p);
        edge.addArgument(valueIn(edge.source(), leaving(edge.source(), merge.original())));
      }
    }
  }

  private void repair(Block block) {
    StateMapping states = null;
    FrameState intact = null;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      for (int i = 0; i < at.operandCount(); i++) {
        at.setOperand(i, valueIn(block, at.operand(i)));
      }
      FrameState state = at.state();
      if (state == null || state == intact) {
        continue;
      }
      if (holdsLiveOut(state, block)) {
        states = states == null ? new StateMapping(value -> valueIn(block, value)) : states;
        at.setState(states.copy(state));
      } else {
        intact = state;
      }
    }
    for (int s = 0; s < block.successorCount(); s++) {
      Edge edge = block.successor(s);
      for (int i = 0; i < edge.argumentCount(); i++) {
        edge.setArgument(i, valueIn(block, edge.argument(i)));
      }
    }
  }

  private boolean holdsLiveOut(FrameState state, Block user) {
    for (Value value : state.variables()) {
      if (isLiveOut(value, user)) {
        return true;
      }
    }
    return false;
  }

  private boolean isLiveOut(Value value, Block user) {
    Fragment owner = copying.ownerOf(value);
    return owner != null && owner != copying.regionOf(user);
  }

  /** What a block has to use for a value. A copy's value may be an earlier fragment's in turn. */
  private Value valueIn(Block user, Value used) {
    Value value = used;
    Block place = user;
    while (isLiveOut(value, place)) {
      Gate gate = Objects.requireNonNull(gates[place.id()]);
      while (gate.fragment != copying.ownerOf(value)) {
        gate = Objects.requireNonNull(gate.above);
      }
      if (gate.block.predecessorCount() > 1) {
        return parameterAt(gate, value);
      }
      place = gate.block.predecessor(0).source();
      value = leaving(place, value);
    }
    return value;
  }

  private Parameter parameterAt(Gate gate, Value original) {
    Parameter parameter = gate.parameters.get(original);
    if (parameter == null) {
      parameter = gate.block.addParameter(original.type());
      gate.parameters.put(original, parameter);
      unfinished.addLast(new Merge(parameter, original));
    }
    return parameter;
  }

  /** The version of a value at a block's end. A block between copies has that of the one above. */
  private Value leaving(Block block, Value original) {
    Fragment owner = Objects.requireNonNull(copying.ownerOf(original));
    Block above = block;
    while (above != null && copying.regionOf(above) == owner && copying.placeOf(above, owner) < 0) {
      Copy copy = copying.copyEnding(above);
      if (copy != null) {
        return copy.of(original);
      }
      above = dominators.parent(above);
    }
    return original;
  }
}
