package dev.tenon.target.x86.asm;

/** Instructions that write a 32- or 64-bit general register from a register or from memory. */
public enum Compute {
  MOVZX_BYTE(0, 0x0FB6),
  MOVZX_WORD(0, 0x0FB7),
  MOVSX_BYTE(0, 0x0FBE),
  MOVSX_WORD(0, 0x0FBF),
  MOVSX_DWORD(0, 0x63),
  LEA(0, 0x8D),
  IMUL(0, 0x0FAF),
  POPCNT(0xF3, 0x0FB8),
  TZCNT(0xF3, 0x0FBC),
  LZCNT(0xF3, 0x0FBD);

  final int prefix;
  final int opcode;

  Compute(int prefix, int opcode) {
    this.prefix = prefix;
    this.opcode = opcode;
  }

  boolean readsByte() {
    return this == MOVZX_BYTE || this == MOVSX_BYTE;
  }
}
