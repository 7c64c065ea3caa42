package dev.tenon.target.x86.asm;

import dev.tenon.codegen.link.MachineRegister;

/** The general and vector registers. The ordinal is the register's number in machine IR. */
public enum Register implements Operand, MachineRegister {
  RAX,
  RCX,
  RDX,
  RBX,
  RSP,
  RBP,
  RSI,
  RDI,
  R8,
  R9,
  R10,
  R11,
  R12,
  R13,
  R14,
  R15,
  XMM0,
  XMM1,
  XMM2,
  XMM3,
  XMM4,
  XMM5,
  XMM6,
  XMM7,
  XMM8,
  XMM9,
  XMM10,
  XMM11,
  XMM12,
  XMM13,
  XMM14,
  XMM15;

  /** The size of a vector register without its upper half. */
  public static final int XMM_BYTES = 16;

  /** The size of a vector register with AVX. */
  public static final int YMM_BYTES = 32;

  private static final Register[] ALL = values();

  /** The register with this number in machine IR. */
  public static Register of(int number) {
    return ALL[number];
  }

  @Override
  public int number() {
    return ordinal();
  }

  /** Whether this is one of the xmm registers. */
  public boolean isVector() {
    return number() >= XMM0.number();
  }

  /** The four bits that name the register in an instruction. */
  int encoding() {
    return number() & 15;
  }
}
