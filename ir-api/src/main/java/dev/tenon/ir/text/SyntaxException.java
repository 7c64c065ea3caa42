package dev.tenon.ir.text;

/** A text is not in the text form. The message is {@code line:column: reason}. */
public final class SyntaxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;
  private final int column;
  private final String reason;

  SyntaxException(int line, int column, String reason) {
    super(line + ":" + column + ": " + reason);
    this.line = line;
    this.column = column;
    this.reason = reason;
  }

  /** Counted from one. */
  public int line() {
    return line;
  }

  /** Counted from one. */
  public int column() {
    return column;
  }

  /** The message without the line and the column. */
  public String reason() {
    return reason;
  }
}
