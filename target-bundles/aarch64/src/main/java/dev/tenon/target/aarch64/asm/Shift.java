package dev.tenon.target.aarch64.asm;

/** How a register is shifted, by a constant or by another register. */
public enum Shift {
  LSL,
  LSR,
  ASR,
  ROR;

  int encoding() {
    return ordinal();
  }
}
