package dev.tenon.target.aarch64.asm;

/**
 * How an instruction cuts a vector register into lanes. For one that widens or narrows, these are
 * the narrow lanes, and with {@code full} it takes those of the upper half.
 *
 * @param full whether it works on all 16 bytes. If not, it clears the upper 8 of its result.
 */
public record Arrangement(Size lane, boolean full) {
  /** All 16 bytes. */
  public static final Arrangement BYTES = new Arrangement(Size.BYTE, true);

  /** The least one that covers a vector of this many bytes. Double words come only in twos. */
  public static Arrangement of(Size lane, int bytes) {
    return new Arrangement(lane, bytes > Long.BYTES || lane == Size.DOUBLE);
  }

  /** As many bytes, in other lanes. */
  public Arrangement with(Size other) {
    return new Arrangement(other, full || other == Size.DOUBLE);
  }

  int fullBit() {
    return full ? 1 << 30 : 0;
  }
}
