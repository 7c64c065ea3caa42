package dev.tenon.codegen.emit;

/** A place in a {@link CodeBuffer}. It has an offset only once the buffer has been finished. */
public final class Label {
  private static final int UNKNOWN = -1;

  /** How many plain bytes and how many pieces come before this place. */
  int bytesBefore = UNKNOWN;

  int piecesBefore;
  int offset = UNKNOWN;

  /** Whether the label has been given its place. */
  public boolean isBound() {
    return bytesBefore != UNKNOWN;
  }

  /** The distance from the start of the code. */
  public int offset() {
    if (offset == UNKNOWN) {
      throw new IllegalStateException(
          isBound() ? "the code has not been laid out yet" : "a label is used but never bound");
    }
    return offset;
  }
}
