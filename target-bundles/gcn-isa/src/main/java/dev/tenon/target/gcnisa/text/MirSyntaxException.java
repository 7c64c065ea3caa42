package dev.tenon.target.gcnisa.text;

/** A text is not machine IR. The message is {@code line:column: reason}. */
public final class MirSyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String place;
  private final String reason;

  MirSyntaxException(int line, int column, String reason) {
    super(line + ":" + column + ": " + reason);
    place = line + ":" + column;
    this.reason = reason;
  }

  /** The line and column, both counted from one. */
  public String place() {
    return place;
  }

  public String reason() {
    return reason;
  }
}
