package dev.tenon.target.x86.asm;

/** Shifts and rotations in place, by a constant or by cl. */
public enum Shift {
  ROL(0),
  ROR(1),
  SHL(4),
  SHR(5),
  SAR(7);

  final int extension;

  Shift(int extension) {
    this.extension = extension;
  }
}
