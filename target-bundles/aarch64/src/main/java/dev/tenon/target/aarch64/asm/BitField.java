package dev.tenon.target.aarch64.asm;

/** Moves of a run of bits. The rest is filled with its sign, kept, or cleared. */
public enum BitField {
  /** From a position down to bit zero. */
  SBFX(0x13000000),
  UBFX(0x53000000),
  /** From bit zero up to a position. */
  SBFIZ(0x13000000),
  UBFIZ(0x53000000);

  final int bits;

  BitField(int bits) {
    this.bits = bits;
  }

  boolean extracts() {
    return this == SBFX || this == UBFX;
  }
}
