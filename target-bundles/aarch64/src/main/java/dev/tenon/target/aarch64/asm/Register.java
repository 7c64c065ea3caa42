package dev.tenon.target.aarch64.asm;

import dev.tenon.codegen.link.MachineRegister;
import java.util.List;

/** The general and vector registers. The ordinal is the register's number in machine IR. */
public enum Register implements MachineRegister {
  R0,
  R1,
  R2,
  R3,
  R4,
  R5,
  R6,
  R7,
  R8,
  R9,
  R10,
  R11,
  R12,
  R13,
  R14,
  R15,
  R16,
  R17,
  R18,
  R19,
  R20,
  R21,
  R22,
  R23,
  R24,
  R25,
  R26,
  R27,
  R28,
  R29,
  R30,
  SP,
  V0,
  V1,
  V2,
  V3,
  V4,
  V5,
  V6,
  V7,
  V8,
  V9,
  V10,
  V11,
  V12,
  V13,
  V14,
  V15,
  V16,
  V17,
  V18,
  V19,
  V20,
  V21,
  V22,
  V23,
  V24,
  V25,
  V26,
  V27,
  V28,
  V29,
  V30,
  V31,
  /** Reads as zero and ignores what is written. Machine IR does not know it. */
  ZR;

  /** The frame pointer. */
  public static final Register FP = R29;

  /** The link register, where a call leaves its return address. */
  public static final Register LR = R30;

  /** The size of a vector register. */
  public static final int VECTOR_BYTES = 16;

  private static final Register[] ALL = values();
  private static final int LAST_ENCODING = 31;

  /** The register with this number in machine IR. */
  public static Register of(int number) {
    return ALL[number];
  }

  /** The registers from the first to the last, both included. */
  public static List<Register> range(Register first, Register last) {
    return List.of(ALL).subList(first.ordinal(), last.ordinal() + 1);
  }

  @Override
  public int number() {
    return ordinal();
  }

  /** Whether this is one of the registers for floats and vectors. */
  public boolean isVector() {
    return number() >= V0.number() && this != ZR;
  }

  /** The five bits for a field in which 31 is the zero register. */
  int general() {
    Fields.require(this != SP && !isVector(), "register", this);
    return this == ZR ? LAST_ENCODING : number();
  }

  /** The five bits for a field in which 31 is the stack pointer. */
  int generalOrSp() {
    Fields.require(number() <= SP.number(), "register", this);
    return number();
  }

  /** The five bits for a field that names a vector register. */
  int vector() {
    Fields.require(isVector(), "register", this);
    return number() - V0.number();
  }

  /** The five bits for a register of either class that is loaded or stored. */
  int data() {
    return isVector() ? vector() : general();
  }
}
