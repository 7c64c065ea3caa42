package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Position;

/** Why a loop stays scalar. It is thrown before anything has changed, and becomes a remark. */
final class Obstacle extends Exception {
  private static final long serialVersionUID = 1;

  /** The reason of a loop that loses nothing by being left alone. */
  static final String VECTORS_ALREADY = "it works on vectors already";

  /** One that an instruction is to blame for, whose line is named if it is known. */
  static Obstacle at(Instruction culprit, String reason) {
    Position position = culprit.position();
    boolean known = position != null && position.method().lineNumber(position.bci()) >= 0;
    return new Obstacle(
        position != null && known
            ? reason + " (" + position.method().sourceLine(position.bci()) + ")"
            : reason);
  }

  boolean isLoss() {
    return !VECTORS_ALREADY.equals(getMessage());
  }

  Obstacle(String reason) {
    super(reason, null, false, false);
  }
}
