package dev.tenon.target.aarch64.asm;

/** Moves of 16 bits into a register. The rest becomes zeros, or is kept; MOVN inverts it all. */
public enum Wide {
  MOVN(0x12800000),
  MOVZ(0x52800000),
  MOVK(0x72800000);

  final int bits;

  Wide(int bits) {
    this.bits = bits;
  }
}
