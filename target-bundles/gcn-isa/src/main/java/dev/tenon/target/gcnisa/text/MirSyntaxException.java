package dev.tenon.target.gcnisa.text;

/** A text is not machine IR. The message is {@code line:column: reason}. */
public final class MirSyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  MirSyntaxException(int line, int column, String reason) {
    super(line + ":" + column + ": " + reason);
  }
}
