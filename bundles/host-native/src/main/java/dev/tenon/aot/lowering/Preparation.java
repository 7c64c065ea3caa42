package dev.tenon.aot.lowering;

import dev.tenon.analysis.DeadCode;
import dev.tenon.aot.model.FileField;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;

/** Removes what only a JVM needs, so that nothing is refused for the sake of dead code. */
final class Preparation {
  private Preparation() {}

  static void run(Function function) {
    for (Instruction each : Instructions.of(function)) {
      if (isNeedless(each)) {
        each.remove();
      } else if (each.op() == Op.FIELD_GET && isCache(each.attribute(FileField.class))) {
        Builder builder = new Builder(function).before(each);
        builder.replace(each, builder.constant(each.kind(), 0));
      }
    }
    DeadCode.remove(function);
  }

  /** No object is published to another thread, and an exception is only its class. */
  private static boolean isNeedless(Instruction instruction) {
    return switch (instruction.op()) {
      case POLL, CHECKPOINT, KEEP_ALIVE -> true;
      case FENCE -> instruction.operandCount() > 0;
      case FIELD_SET -> {
        FileField field = instruction.attribute(FileField.class);
        yield field.holder().isThrowable() || isCache(field);
      }
      default -> false;
    };
  }

  /** A string keeps its hash in its only mutable fields. A constant computes it each time. */
  private static boolean isCache(FileField field) {
    return field.holder().javaClass() == String.class && !field.isFinal();
  }
}
