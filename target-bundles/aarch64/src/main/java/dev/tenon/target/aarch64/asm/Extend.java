package dev.tenon.target.aarch64.asm;

/** Which low part of a register is taken, and whether with its sign. UXTX takes all of it. */
public enum Extend {
  UXTB,
  UXTH,
  UXTW,
  UXTX,
  SXTB,
  SXTH,
  SXTW;

  int encoding() {
    return ordinal();
  }
}
