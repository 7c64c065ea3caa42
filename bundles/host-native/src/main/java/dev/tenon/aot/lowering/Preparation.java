package dev.tenon.aot.lowering;

import dev.tenon.analysis.DeadCode;
import dev.tenon.aot.model.FileField;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;

/** Removes what only a JVM needs, so that nothing is refused for the sake of dead code. */
final class Preparation {
  private Preparation() {}

  static void run(Function function) {
    for (Instruction each : Instructions.of(function)) {
      if (isNeedless(each)) {
        each.remove();
      }
    }
    DeadCode.remove(function);
  }

  /** No object is published to another thread, and an exception is only its class. */
  private static boolean isNeedless(Instruction instruction) {
    return switch (instruction.op()) {
      case POLL, CHECKPOINT, KEEP_ALIVE -> true;
      case FENCE -> instruction.operandCount() > 0;
      case FIELD_SET -> instruction.attribute(FileField.class).holder().isThrowable();
      default -> false;
    };
  }
}
