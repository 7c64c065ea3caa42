package dev.tenon.analysis;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Removes the instructions and parameters that nothing with an effect needs, by mark and sweep, so
 * that dead cycles go too. On the way it learns which values are used outside their own block.
 */
public final class DeadCode {
  private final boolean[] live;
  private final boolean[] escapes;
  private final ArrayDeque<Value> pending = new ArrayDeque<>();
  private final IdentityHashMap<FrameState, FrameState> markedCallers = new IdentityHashMap<>();
  private @Nullable FrameState lastState;

  private DeadCode(Function function) {
    live = new boolean[function.valueCount()];
    escapes = new boolean[function.valueCount()];
  }

  /** Cleans the function, and gives what was learnt on the way. */
  public static DeadCode remove(Function function) {
    DeadCode pass = new DeadCode(function);
    List<Block> blocks = function.blocks();
    for (Block block : blocks) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (!at.effect().isRemovable()) {
          pass.use(at, block);
          pass.markPending();
        }
      }
    }
    for (Block block : blocks) {
      pass.sweep(block);
    }
    return pass;
  }

  /** Whether only its own block's operands and edges used the value. False for a newer value. */
  public boolean isLocal(Value value) {
    return value.id() < escapes.length && !escapes[value.id()];
  }

  private void markPending() {
    while (!pending.isEmpty()) {
      Value value = pending.pop();
      if (value instanceof Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
          use(instruction.operand(i), instruction.block());
        }
        markState(instruction.state());
      } else if (value instanceof Parameter parameter) {
        for (int p = 0; p < parameter.block().predecessorCount(); p++) {
          Edge edge = parameter.block().predecessor(p);
          use(edge.argument(parameter.index()), edge.source());
        }
      }
    }
  }

  /** An innermost state is mostly shared by neighbours only, so just its callers are looked up. */
  private void markState(@Nullable FrameState innermost) {
    if (innermost == null || innermost == lastState) {
      return;
    }
    FrameState lastCaller = lastState == null ? null : lastState.caller();
    lastState = innermost;
    FrameState state = innermost;
    do {
      for (int i = 0; i < state.slotCount(); i++) {
        Value value = state.slot(i);
        if (value != null) {
          use(value, null);
        }
      }
      state = state.caller();
    } while (state != null && state != lastCaller && markedCallers.put(state, state) == null);
  }

  private void use(Value value, @Nullable Block user) {
    if (value instanceof Constant) {
      return;
    }
    Block home =
        value instanceof Parameter parameter ? parameter.block() : ((Instruction) value).block();
    escapes[value.id()] |= home != user;
    if (!live[value.id()]) {
      live[value.id()] = true;
      pending.push(value);
    }
  }

  private void sweep(Block block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (!live[at.id()]) {
        at.remove();
      }
    }
    for (int i = block.parameterCount() - 1; i >= 0 && block.predecessorCount() > 0; i--) {
      if (!live[block.parameter(i).id()]) {
        block.removeParameter(i);
      }
    }
  }
}
