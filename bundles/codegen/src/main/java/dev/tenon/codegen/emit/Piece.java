package dev.tenon.codegen.emit;

import org.osgi.annotation.versioning.ConsumerType;

/** Code whose bytes depend on the final layout: a jump, padding, or a distance between labels. */
@ConsumerType
public interface Piece {
  /** The number of bytes that the piece takes if it starts at {@code offset}. */
  int size(int offset);

  /**
   * Changes to a longer form if the present one cannot reach its label from {@code offset}. A piece
   * never shrinks again, which is why layout ends.
   *
   * @return whether the form changed
   */
  default boolean grow(int offset) {
    return false;
  }

  /** Appends exactly {@code size(offset)} plain bytes to {@code out}. */
  void write(CodeBuffer out, int offset);
}
