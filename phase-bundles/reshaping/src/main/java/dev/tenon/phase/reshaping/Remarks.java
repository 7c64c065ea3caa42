package dev.tenon.phase.reshaping;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Position;
import dev.tenon.phase.reshaping.vectors.Legalization;
import dev.tenon.plugin.Context;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the user is told. Arithmetic has no position, so that of the last state stands in. */
final class Remarks implements Legalization.Listener {
  private final Context context;
  private @Nullable Position position;

  Remarks(Context context) {
    this.context = context;
  }

  @Override
  public void pass(Instruction instruction) {
    FrameState state = instruction.state();
    if (state != null) {
      position = state.position();
    }
  }

  @Override
  public void about(Instruction instruction, String outcome) {
    if (context.remarking()) {
      context.remark(position, nameOf(instruction) + " " + outcome);
    }
  }

  /** An op on vectors is named with its variant and its vector. */
  private static String nameOf(Instruction instruction) {
    Kind kind = instruction.kind();
    for (int i = 0; !kind.isVector() && i < instruction.operandCount(); i++) {
      kind = instruction.operand(i).kind();
    }
    String name = instruction.op().mnemonic();
    if (!kind.isVector()) {
      return name;
    }
    String variant = instruction.attribute() instanceof Enum<?> how ? "." + how.name() : "";
    return (name + variant + " on " + kind.name()).toLowerCase(Locale.ROOT);
  }

  /** Sums up the changes of one kind in the whole function, if there were any. */
  void count(String what, int times) {
    if (times > 0 && context.remarking()) {
      context.remark(null, what + ": " + times);
    }
  }
}
