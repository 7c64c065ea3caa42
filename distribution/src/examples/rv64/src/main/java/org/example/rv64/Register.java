package org.example.rv64;

import dev.tenon.codegen.link.MachineRegister;
import java.util.Locale;

/** The registers x0 to x31 and f0 to f31. The ordinal is the number in machine IR and in DWARF. */
enum Register implements MachineRegister {
  ZERO,
  RA,
  SP,
  GP,
  TP,
  T0,
  T1,
  T2,
  S0,
  S1,
  A0,
  A1,
  A2,
  A3,
  A4,
  A5,
  A6,
  A7,
  S2,
  S3,
  S4,
  S5,
  S6,
  S7,
  S8,
  S9,
  S10,
  S11,
  T3,
  T4,
  T5,
  T6,
  FT0,
  FT1,
  FT2,
  FT3,
  FT4,
  FT5,
  FT6,
  FT7,
  FS0,
  FS1,
  FA0,
  FA1,
  FA2,
  FA3,
  FA4,
  FA5,
  FA6,
  FA7,
  FS2,
  FS3,
  FS4,
  FS5,
  FS6,
  FS7,
  FS8,
  FS9,
  FS10,
  FS11,
  FT8,
  FT9,
  FT10,
  FT11;

  /** Holds nothing between machine instructions, so each of them and the allocator may use it. */
  static final Register SCRATCH = T6;

  static final Register FLOAT_SCRATCH = FT11;

  /** The assembler's own, for an offset or a jump that one instruction cannot hold. */
  static final Register FAR = T5;

  private static final Register[] ALL = values();

  static Register of(int number) {
    return ALL[number];
  }

  @Override
  public int number() {
    return ordinal();
  }

  boolean isFloat() {
    return compareTo(FT0) >= 0;
  }

  int encoding() {
    return ordinal() % 32;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
