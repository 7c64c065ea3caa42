package dev.tenon.phase.reshaping;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Leaves guards that only test, and no refinements.
 *
 * <p>A guard that stands for a branch on a boolean has that boolean in its state, where it would
 * take a register and the instructions to fill it. On failure its value is known, so the guard is
 * committed to that:
 *
 * <pre>guard c [from_bool c]   =>   committed guard c [0]</pre>
 */
final class Guards {
  private static final int UNKNOWN = -1;

  private Guards() {}

  /** Strips an instruction, after all those that dominate it. */
  static void strip(Instruction instruction, Builder builder) {
    Value refined = instruction.refined();
    if (instruction.op() == Op.GUARD) {
      Value condition = instruction.operand(0);
      Trap trap = instruction.attribute(Trap.class);
      FrameState state = onFailure(instruction.requiredState(), condition, builder);
      if (state != instruction.state()) {
        trap = new Trap(trap.reason(), trap.speculation(), true);
      } else if (refined == null) {
        return;
      }
      builder.before(instruction).append(Op.GUARD, Type.VOID, trap, state, condition);
      builder.replace(instruction, refined);
    } else if (refined != null) {
      builder.before(instruction).replace(instruction, refined);
    }
  }

  /** The state, with a constant for the top of its stack if the condition decides that. */
  private static FrameState onFailure(FrameState state, Value condition, Builder builder) {
    Value top =
        state.stackSize() == 0 ? null : state.slot(state.localCount() + state.stackSize() - 1);
    Instruction flag = top == null ? null : Match.as(Op.FROM_BOOL, top);
    int known = flag == null ? UNKNOWN : whenFalse(condition, flag.operand(0));
    if (known == UNKNOWN) {
      return state;
    }
    @Nullable Value[] slots = state.slots();
    for (int i = 0; i < slots.length; i++) {
      slots[i] = slots[i] == top ? builder.i32(known) : slots[i];
    }
    return state.with(slots, state.caller());
  }

  /** What a truth value is when the condition is false: one, zero or unknown. */
  private static int whenFalse(Value condition, Value truth) {
    if (truth == condition) {
      return 0;
    }
    if (negates(truth, condition) || negates(condition, truth)) {
      return 1;
    }
    Instruction first = Match.as(Op.CMP, condition);
    Instruction second = Match.as(Op.CMP, truth);
    if (first == null
        || second == null
        || first.operand(0) != second.operand(0)
        || first.operand(1) != second.operand(1)) {
      return UNKNOWN;
    }
    Condition tested = first.attribute(Condition.class);
    if (second.attribute() == tested) {
      return 0;
    }
    return second.attribute() == tested.negated(first.operand(0).kind()) ? 1 : UNKNOWN;
  }

  private static boolean negates(Value truth, Value other) {
    Instruction not = Match.negation(truth);
    return not != null && not.operand(0) == other;
  }
}
