package dev.tenon.phase.reshaping;

import dev.tenon.ir.Block;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Removes the instructions and block parameters on which no effect depends, cycles of them too.
 * What must stay is marked, then all that it uses; a parameter uses its arguments.
 */
final class DeadCode {
  private final boolean[] live;
  private final ArrayDeque<Value> pending = new ArrayDeque<>();
  private final Set<FrameState> liveStates = Collections.newSetFromMap(new IdentityHashMap<>());

  private DeadCode(Function function) {
    live = new boolean[function.valueCount()];
  }

  static void remove(Function function) {
    DeadCode marks = new DeadCode(function);
    List<Block> blocks = function.blocks();
    for (Block block : blocks) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (!at.effect().isRemovable()) {
          marks.mark(at);
        }
      }
    }
    marks.propagate();
    for (Block block : blocks) {
      marks.sweep(block, block != function.entry());
    }
  }

  private void mark(@Nullable Value value) {
    if (value != null && !live[value.id()]) {
      live[value.id()] = true;
      pending.push(value);
    }
  }

  private void propagate() {
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (value instanceof Parameter parameter) {
        for (int i = 0; i < parameter.block().predecessorCount(); i++) {
          mark(parameter.block().predecessor(i).argument(parameter.index()));
        }
      } else if (value instanceof Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          mark(instruction.operand(i));
        }
        for (FrameState at = instruction.state();
            at != null && liveStates.add(at);
            at = at.caller()) {
          for (int i = 0; i < at.slotCount(); i++) {
            mark(at.slot(i));
          }
        }
      }
    }
  }

  private void sweep(Block block, boolean ownsParameters) {
    for (int i = block.parameterCount() - 1; ownsParameters && i >= 0; i--) {
      if (!live[block.parameter(i).id()]) {
        block.removeParameter(i);
      }
    }
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (!live[at.id()]) {
        at.remove();
      }
    }
  }
}
