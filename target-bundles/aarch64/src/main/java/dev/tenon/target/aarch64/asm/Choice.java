package dev.tenon.target.aarch64.asm;

/** The first input if a condition holds; else the second, plus one, inverted or negated. */
public enum Choice {
  CSEL(0x1A800000),
  CSINC(0x1A800400),
  CSINV(0x5A800000),
  CSNEG(0x5A800400);

  final int bits;

  Choice(int bits) {
    this.bits = bits;
  }
}
