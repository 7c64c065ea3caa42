package dev.tenon.phase.reshaping;

import dev.tenon.explain.Remark;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Position;
import dev.tenon.phase.reshaping.vectors.Legalization;
import dev.tenon.plugin.Context;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the user is told. For an instruction with no position, that of the last state stands in. */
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
  public void legalized(Instruction instruction, String outcome, boolean slowly) {
    if (slowly) {
      String message = nameOf(instruction) + " " + outcome;
      context.remark(Remark.Kind.SLOW_OPERATION, placeOf(instruction), message);
    } else {
      about(instruction, outcome);
    }
  }

  /** A detail, for compiler engineers. */
  void about(Instruction instruction, String outcome) {
    if (context.detailing()) {
      context.remark(Remark.Kind.DETAIL, placeOf(instruction), nameOf(instruction) + " " + outcome);
    }
  }

  private @Nullable Position placeOf(Instruction instruction) {
    return instruction.position() == null ? position : instruction.position();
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
    if (times > 0 && context.detailing()) {
      context.remark(Remark.Kind.DETAIL, null, what + ": " + times);
    }
  }
}
