package dev.tenon.aot.program;

import dev.tenon.aot.model.FileClass;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Declined;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Words a refusal: the program's own line, the reason, and the calls that lead there. */
final class Refusals {
  private Refusals() {}

  /** The position's callers go all the way to a root. */
  static Declined at(Position position, String reason) {
    List<Position> frames =
        Stream.iterate(position, Objects::nonNull, Position::caller)
            .filter(frame -> !frame.method().isGlue() || frame.caller() == null)
            .toList();
    Position own =
        frames.stream()
            .filter(frame -> isOwn((FileClass) frame.method().holder()))
            .findFirst()
            .orElse(frames.getLast());
    StringBuilder text = new StringBuilder(own.method().sourceLine(own.bci()) + ": " + reason);
    String relation = "in";
    for (Position frame : frames) {
      JavaMethod method = frame.method();
      text.append("\n  %s %s::%s".formatted(relation, method.holder().name(), method.name()))
          .append(" (" + method.sourceLine(frame.bci()) + ")");
      relation = "called from";
    }
    return Declined.explained("needs a JVM", text.toString());
  }

  /** The library for kernels is on the program's class path too. */
  private static boolean isOwn(FileClass type) {
    return type.isOfProgram() && !type.name().startsWith("dev.tenon.gpu.");
  }
}
