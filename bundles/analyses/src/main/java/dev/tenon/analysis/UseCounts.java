package dev.tenon.analysis;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;

/**
 * How often each value was used in the reachable blocks when they were counted.
 *
 * <p>A use is an operand, an edge's argument, or a slot of a frame state. A frame counts once for
 * each run of neighbouring states that share it. A value made since has no uses.
 */
public final class UseCounts {
  private final int[] uses;
  private final int[] stateUses;

  /** Counts, in one walk over the function. */
  public UseCounts(Function function) {
    uses = new int[function.valueCount()];
    stateUses = new int[function.valueCount()];
    StateWalk states = new StateWalk();
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        for (int operand = 0; operand < i.operandCount(); operand++) {
          uses[i.operand(operand).id()]++;
        }
        FrameState state = i.state();
        FrameState counted = state == null ? null : states.advanceTo(state);
        for (; state != null && state != counted; state = state.caller()) {
          countSlots(state);
        }
      }
      for (int s = 0; s < block.successorCount(); s++) {
        Edge edge = block.successor(s);
        for (int argument = 0; argument < edge.argumentCount(); argument++) {
          uses[edge.argument(argument).id()]++;
        }
      }
    }
  }

  private void countSlots(FrameState state) {
    for (int slot = 0; slot < state.slotCount(); slot++) {
      Value value = state.slot(slot);
      if (value != null) {
        uses[value.id()]++;
        stateUses[value.id()]++;
      }
    }
  }

  /** All uses of the value. */
  public int of(Value value) {
    return value.id() < uses.length ? uses[value.id()] : 0;
  }

  /** Those of its uses that are slots of frame states. */
  public int inStates(Value value) {
    return value.id() < uses.length ? stateUses[value.id()] : 0;
  }
}
