package dev.tenon.analysis;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the instructions and parameters that nothing with an effect needs, by mark and sweep, so
 * that dead cycles go too. On the way it learns which values are used outside their own block.
 *
 * <p>The walk goes backwards, and so has seen a value's uses when it gets to the value, unless they
 * come round a cycle. What it finds unused is only doomed, until it is clear that none will.
 */
public final class DeadCode {
  private final boolean[] live;
  private final boolean[] escapes;
  private final boolean[] passedUnused;
  private final List<Value> doomed = new ArrayList<>();

  /** Doomed values that have turned out to be used. */
  private final ArrayDeque<Value> reprieved = new ArrayDeque<>(0);

  private final StateWalk states = new StateWalk();

  private DeadCode(Function function) {
    live = new boolean[function.valueCount()];
    escapes = new boolean[function.valueCount()];
    passedUnused = new boolean[function.valueCount()];
  }

  /** Removes what is dead, and gives what it has learnt of the rest. */
  public static DeadCode remove(Function function) {
    DeadCode pass = new DeadCode(function);
    List<Block> blocks = function.blocks();
    for (int i = blocks.size() - 1; i >= 0; i--) {
      pass.walk(blocks.get(i));
    }
    while (!pass.reprieved.isEmpty()) {
      Value value = pass.reprieved.pop();
      if (value instanceof Instruction instruction) {
        pass.markInputs(instruction);
      } else {
        pass.markInputs((Parameter) value);
      }
    }
    pass.sweep();
    return pass;
  }

  /** Whether only its own block's operands and edges used the value. False for a newer value. */
  public boolean isLocal(Value value) {
    return value.id() < escapes.length && !escapes[value.id()];
  }

  private void walk(Block block) {
    for (Instruction at = block.last(); at != null; at = at.previous()) {
      if (live[at.id()] || !at.effect().isRemovable()) {
        markInputs(at);
      } else {
        doom(at);
      }
    }
    for (int i = block.parameterCount() - 1; i >= 0 && block.predecessorCount() > 0; i--) {
      Parameter parameter = block.parameter(i);
      if (live[parameter.id()]) {
        markInputs(parameter);
      } else {
        doom(parameter);
      }
    }
  }

  private void doom(Value value) {
    passedUnused[value.id()] = true;
    doomed.add(value);
  }

  private void markInputs(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      use(instruction.operand(i), instruction.block());
    }
    FrameState state = instruction.state();
    FrameState marked = state == null ? null : states.advanceTo(state);
    for (; state != null && state != marked; state = state.caller()) {
      for (int i = 0; i < state.slotCount(); i++) {
        Value value = state.slot(i);
        if (value != null) {
          escapes[value.id()] = true;
          mark(value);
        }
      }
    }
  }

  private void markInputs(Parameter parameter) {
    for (int p = 0; p < parameter.block().predecessorCount(); p++) {
      Edge edge = parameter.block().predecessor(p);
      use(edge.argument(parameter.index()), edge.source());
    }
  }

  private void use(Value value, Block user) {
    if (value instanceof Instruction instruction) {
      escapes[value.id()] |= instruction.block() != user;
    } else if (value instanceof Parameter parameter) {
      escapes[value.id()] |= parameter.block() != user;
    }
    mark(value);
  }

  private void mark(Value value) {
    if (!live[value.id()]) {
      live[value.id()] = true;
      if (passedUnused[value.id()]) {
        reprieved.push(value);
      }
    }
  }

  private void sweep() {
    for (int i = 0; i < doomed.size(); i++) {
      Value value = doomed.get(i);
      if (live[value.id()]) {
        continue;
      }
      if (value instanceof Parameter parameter) {
        parameter.block().removeParameter(parameter.index());
      } else {
        ((Instruction) value).remove();
      }
    }
  }
}
