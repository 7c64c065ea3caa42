package dev.tenon.target.aarch64.asm;

/** Other operations on two general registers. The upper halves of products are of 64 bits only. */
public enum Binary {
  UDIV(0x1AC00800),
  SDIV(0x1AC00C00),
  SMULH(0x9B407C00),
  UMULH(0x9BC07C00);

  final int bits;

  Binary(int bits) {
    this.bits = bits;
  }
}
