package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Objects;

/**
 * Keeps safepoints from having the state before an {@code athrow}.
 *
 * <p>After a trap, the interpreter runs that bytecode like any other. But if the frame is
 * deoptimized while it waits at a safepoint, HotSpot ignores the operand stack and throws whatever
 * is in the result register. So each such safepoint gets another state with the same meaning.
 */
final class ThrowStates {
  private static final int ATHROW = 191;

  private ThrowStates() {}

  static boolean isBeforeThrow(FrameState state) {
    Position at = state.position();
    return state.mode() == FrameState.Mode.BEFORE
        && (Objects.requireNonNull(at.method().bytecode()).bytes()[at.bci()] & 0xff) == ATHROW;
  }

  /** For a call that leaves an exception pending, which is thrown before anything goes on. */
  static FrameState forFailure(FrameState state) {
    return isBeforeThrow(state) ? state.duringCall(1) : state;
  }

  /** For a lock, whose state follows a {@code monitorenter}: the interpreter waits for that. */
  static FrameState forLock(FrameState state) {
    return isBeforeThrow(state)
        ? state.restated(state.position().bci() - 1, FrameState.Mode.DURING, 0, 0)
        : state;
  }

  /** Replaces a poll by one at which the exception is being thrown. Null takes a trap instead. */
  static void poll(Builder builder, Instruction poll) {
    FrameState state = poll.requiredState();
    int below = state.stackSize() - 1;
    Value exception = Objects.requireNonNull(state.slot(state.localCount() + below));
    builder.before(poll);
    Trap trap = new Trap(Trap.Reason.NULL_CHECK, null);
    if (!exception.type().isNonNull()) {
      builder.guard(builder.compare(Condition.NE, exception, 0), trap, state);
    }
    FrameState throwing =
        state.restated(state.position().bci(), FrameState.Mode.THROWING, 0, below);
    builder.append(Op.POLL, Type.VOID, null, throwing);
    builder.replace(poll, null);
  }
}
