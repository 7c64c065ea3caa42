package dev.tenon.phase.reshaping;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Position;
import dev.tenon.plugin.Context;
import org.jspecify.annotations.Nullable;

/** What the user is told. Arithmetic has no position, so that of the last state stands in. */
final class Remarks {
  private final Context context;
  private @Nullable Position position;

  Remarks(Context context) {
    this.context = context;
  }

  /** The walk has come to this instruction. */
  void pass(Instruction instruction) {
    FrameState state = instruction.state();
    if (state != null) {
      position = state.position();
    }
  }

  /** Says what became of an instruction, and why. */
  void about(Instruction instruction, String outcome) {
    if (context.remarking()) {
      context.remark(position, instruction.op().mnemonic() + " " + outcome);
    }
  }

  /** Sums up the changes of one kind in the whole function, if there were any. */
  void count(String what, int times) {
    if (times > 0 && context.remarking()) {
      context.remark(null, what + ": " + times);
    }
  }
}
