package dev.tenon.phase.canonicalizer;

import dev.tenon.analysis.internal.StateMapping;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes some blocks keep their values to themselves, so that they can be copied freely.
 *
 * <p>A use beyond such a block lies below exactly one of its children in the dominator tree: the
 * use's <em>gate</em>. The gate gets a parameter for the value, whose arguments are uses in turn.
 * No edge changes, so one dominator tree serves for all blocks.
 */
final class Enclosure {
  /** A gate, with the nearest one above it. */
  private record Gate(
      Block block, Block enclosed, @Nullable Gate above, IdentityHashMap<Value, Value> passed) {}

  /** A parameter that stands for a value, and has no arguments yet. */
  private record Opening(Parameter parameter, Value value) {}

  /** These are by block id. A block's gate is the nearest that dominates it. */
  private final boolean[] enclosed;

  private final @Nullable Gate[] gates;
  private final ArrayDeque<Opening> unfinished = new ArrayDeque<>();

  /** The callers' states that were found to need no change. */
  private final IdentityHashMap<FrameState, FrameState> intact = new IdentityHashMap<>();

  private Enclosure(int blockCount) {
    enclosed = new boolean[blockCount];
    gates = new Gate[blockCount];
  }

  static void enclose(List<Block> blocks, Dominators dominators) {
    Enclosure enclosure = new Enclosure(blocks.getFirst().function().blockCount());
    for (Block block : blocks) {
      enclosure.enclosed[block.id()] = true;
    }
    enclosure.run(dominators);
  }

  private void run(Dominators dominators) {
    for (Block block : dominators.preOrder()) {
      Block parent = dominators.parent(block);
      if (parent != null) {
        Gate above = gates[parent.id()];
        gates[block.id()] =
            enclosed[parent.id()]
                ? new Gate(block, parent, above, new IdentityHashMap<>(4))
                : above;
      }
    }
    for (Block block : dominators.preOrder()) {
      if (gates[block.id()] != null) {
        repair(block);
      }
    }
    // First in, first out: each edge gets its arguments in the order of the parameters.
    while (!unfinished.isEmpty()) {
      Opening opening = unfinished.removeFirst();
      Block gate = opening.parameter.block();
      for (int p = 0; p < gate.predecessorCount(); p++) {
        Edge edge = gate.predecessor(p);
        edge.addArgument(valueIn(edge.source(), opening.value));
      }
    }
  }

  private void repair(Block block) {
    StateMapping states = null;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      for (int i = 0; i < at.operandCount(); i++) {
        at.setOperand(i, valueIn(block, at.operand(i)));
      }
      FrameState state = at.state();
      if (state != null && holdsEnclosed(state)) {
        states = states == null ? new StateMapping(value -> valueIn(block, value)) : states;
        at.setState(states.copy(state));
      }
    }
    for (int s = 0; s < block.successorCount(); s++) {
      Edge edge = block.successor(s);
      for (int i = 0; i < edge.argumentCount(); i++) {
        edge.setArgument(i, valueIn(block, edge.argument(i)));
      }
    }
  }

  private boolean holdsEnclosed(FrameState innermost) {
    FrameState caller = innermost.caller();
    for (FrameState frame = innermost; frame != null; frame = frame.caller()) {
      if (frame != innermost && intact.containsKey(frame)) {
        break;
      }
      for (int i = 0; i < frame.slotCount(); i++) {
        Block home = homeOf(frame.slot(i));
        if (home != null && enclosed[home.id()]) {
          return true;
        }
      }
    }
    if (caller != null) {
      intact.put(caller, caller);
    }
    return false;
  }

  /** What a block has to use for a value. A gate may be enclosed itself. */
  private Value valueIn(Block user, Value used) {
    Value value = used;
    for (Block home = homeOf(value); home != null && home != user && enclosed[home.id()]; ) {
      Gate gate = gates[user.id()];
      while (gate != null && gate.enclosed != home) {
        gate = gate.above;
      }
      if (gate == null) {
        throw new IllegalStateException(value + " does not dominate its use in " + user);
      }
      value = passedThrough(gate, value);
      home = gate.block;
    }
    return value;
  }

  private Value passedThrough(Gate gate, Value value) {
    Value passed = gate.passed.get(value);
    if (passed == null) {
      Parameter parameter = gate.block.addParameter(value.type());
      unfinished.addLast(new Opening(parameter, value));
      gate.passed.put(value, parameter);
      passed = parameter;
    }
    return passed;
  }

  private static @Nullable Block homeOf(@Nullable Value value) {
    return value instanceof Parameter parameter
        ? parameter.block()
        : value instanceof Instruction instruction ? instruction.block() : null;
  }
}
