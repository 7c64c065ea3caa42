package dev.tenon.aot.program;

import dev.tenon.aot.model.FileClass;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Declined;

/** Words a refusal: the program's own line, the reason, and the calls that lead there. */
final class Refusals {
  private Refusals() {}

  /** The position's callers go all the way to a root. */
  static Declined at(Position position, String reason) {
    Position own = position;
    while (!isOwn((FileClass) own.method().holder()) && own.caller() != null) {
      own = own.caller();
    }
    StringBuilder text = new StringBuilder(own.method().sourceLine(own.bci()) + ": " + reason);
    for (Position frame = position; frame != null; frame = frame.caller()) {
      JavaMethod method = frame.method();
      text.append(frame.depth() == position.depth() ? "\n  in " : "\n  called from ")
          .append(method.holder().name() + "::" + method.name())
          .append(" (" + method.sourceLine(frame.bci()) + ")");
    }
    return Declined.explained("needs a JVM", text.toString());
  }

  /** The library for kernels is on the program's class path too. */
  private static boolean isOwn(FileClass type) {
    return type.isOfProgram() && !type.name().startsWith("dev.tenon.gpu.");
  }
}
