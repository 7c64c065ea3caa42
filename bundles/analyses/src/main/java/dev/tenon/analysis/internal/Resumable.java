package dev.tenon.analysis.internal;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Trap;
import dev.tenon.model.Bytecode;

/** Which frame states an allocation that has been moved may borrow. */
public final class Resumable {
  private static final int ATHROW = 191;

  private Resumable() {}

  /**
   * Whether the interpreter can start from the instruction's state in any case, up to the next
   * effect. That of a lock holds only after it.
   */
  public static boolean from(Instruction at) {
    boolean unconditional =
        switch (at.op()) {
          case POLL, CHECKPOINT, NEW, NEW_ARRAY, NEW_MULTI_ARRAY, BOX, VECTOR_BOX, INVOKE, LOCK ->
              true;
          case GUARD -> !at.attribute(Trap.class).committed();
          default -> false;
        };
    return unconditional && canWaitAt(at.requiredState());
  }

  /** A frame that waits for memory cannot be resumed before an {@code athrow}. */
  private static boolean canWaitAt(FrameState state) {
    Bytecode code = state.position().method().bytecode();
    return state.mode() == FrameState.Mode.BEFORE
        && (code == null || (code.bytes()[state.position().bci()] & 0xff) != ATHROW);
  }
}
