package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import java.util.Objects;

/** Puts a checkpoint in the place of the poll of a loop that is certain to end soon. */
record PollRemoval(CanonicalLoop loop) implements Transformation {
  @Override
  public int copies() {
    return 0;
  }

  @Override
  public String outcome() {
    return "rid of its safepoint poll, since it is short";
  }

  @Override
  public void apply(Copying copying, Builder builder) {
    remove(loop, builder);
  }

  static void remove(CanonicalLoop loop, Builder builder) {
    Instruction poll = Objects.requireNonNull(loop.resumePoint());
    builder.before(poll).append(Op.CHECKPOINT, Type.VOID, null, poll.requiredState());
    builder.replace(poll, null);
  }
}
