package org.example.rv64;

import java.util.Locale;

/** The instructions, each with its bits when all of its operands are zero. */
enum Opcode {
  // RV64I
  ADD(0x00000033, Format.BINARY),
  ADDW(0x0000003B, Format.BINARY),
  SUB(0x40000033, Format.BINARY),
  SUBW(0x4000003B, Format.BINARY),
  SLL(0x00001033, Format.BINARY),
  SLLW(0x0000103B, Format.BINARY),
  SRL(0x00005033, Format.BINARY),
  SRLW(0x0000503B, Format.BINARY),
  SRA(0x40005033, Format.BINARY),
  SRAW(0x4000503B, Format.BINARY),
  SLT(0x00002033, Format.BINARY),
  SLTU(0x00003033, Format.BINARY),
  XOR(0x00004033, Format.BINARY),
  OR(0x00006033, Format.BINARY),
  AND(0x00007033, Format.BINARY),
  ADDI(0x00000013, Format.IMMEDIATE),
  ADDIW(0x0000001B, Format.IMMEDIATE),
  SLTIU(0x00003013, Format.IMMEDIATE),
  XORI(0x00004013, Format.IMMEDIATE),
  ORI(0x00006013, Format.IMMEDIATE),
  ANDI(0x00007013, Format.IMMEDIATE),
  SLLI(0x00001013, Format.IMMEDIATE),
  SLLIW(0x0000101B, Format.IMMEDIATE),
  SRLI(0x00005013, Format.IMMEDIATE),
  SRLIW(0x0000501B, Format.IMMEDIATE),
  SRAI(0x40005013, Format.IMMEDIATE),
  SRAIW(0x4000501B, Format.IMMEDIATE),
  LUI(0x00000037, Format.UPPER),
  AUIPC(0x00000017, Format.UPPER),
  JALR(0x00000067, Format.LOAD),
  LB(0x00000003, Format.LOAD),
  LH(0x00001003, Format.LOAD),
  LW(0x00002003, Format.LOAD),
  LD(0x00003003, Format.LOAD),
  LBU(0x00004003, Format.LOAD),
  LHU(0x00005003, Format.LOAD),
  SB(0x00000023, Format.STORE),
  SH(0x00001023, Format.STORE),
  SW(0x00002023, Format.STORE),
  SD(0x00003023, Format.STORE),
  BEQ(0x00000063, Format.BRANCH),
  BNE(0x00001063, Format.BRANCH),
  BLT(0x00004063, Format.BRANCH),
  BGE(0x00005063, Format.BRANCH),
  BLTU(0x00006063, Format.BRANCH),
  BGEU(0x00007063, Format.BRANCH),

  // M
  MULH(0x02001033, Format.BINARY),
  MULHU(0x02003033, Format.BINARY),
  MUL(0x02000033, Format.BINARY),
  MULW(0x0200003B, Format.BINARY),
  DIV(0x02004033, Format.BINARY),
  DIVW(0x0200403B, Format.BINARY),
  DIVU(0x02005033, Format.BINARY),
  DIVUW(0x0200503B, Format.BINARY),
  REM(0x02006033, Format.BINARY),
  REMW(0x0200603B, Format.BINARY),
  REMU(0x02007033, Format.BINARY),
  REMUW(0x0200703B, Format.BINARY),

  // F and D. A row that rounds does so to nearest, or towards zero if it gives an integer.
  FLW(0x00002007, Format.LOAD),
  FLD(0x00003007, Format.LOAD),
  FSW(0x00002027, Format.STORE),
  FSD(0x00003027, Format.STORE),
  FADD_S(0x00000053, Format.BINARY),
  FADD_D(0x02000053, Format.BINARY),
  FSUB_S(0x08000053, Format.BINARY),
  FSUB_D(0x0A000053, Format.BINARY),
  FMUL_S(0x10000053, Format.BINARY),
  FMUL_D(0x12000053, Format.BINARY),
  FDIV_S(0x18000053, Format.BINARY),
  FDIV_D(0x1A000053, Format.BINARY),
  FSQRT_S(0x58000053, Format.UNARY),
  FSQRT_D(0x5A000053, Format.UNARY),
  FSGNJ_D(0x22000053, Format.BINARY),
  FEQ_S(0xA0002053, Format.BINARY),
  FEQ_D(0xA2002053, Format.BINARY),
  FLT_S(0xA0001053, Format.BINARY),
  FLT_D(0xA2001053, Format.BINARY),
  FLE_S(0xA0000053, Format.BINARY),
  FLE_D(0xA2000053, Format.BINARY),
  FMADD_S(0x00000043, Format.TERNARY),
  FMADD_D(0x02000043, Format.TERNARY),
  FCVT_W_S(0xC0001053, Format.UNARY),
  FCVT_S_W(0xD0000053, Format.UNARY),
  FCVT_L_S(0xC0201053, Format.UNARY),
  FCVT_S_L(0xD0200053, Format.UNARY),
  FCVT_W_D(0xC2001053, Format.UNARY),
  FCVT_D_W(0xD2000053, Format.UNARY),
  FCVT_L_D(0xC2201053, Format.UNARY),
  FCVT_D_L(0xD2200053, Format.UNARY),
  FCVT_S_D(0x40100053, Format.UNARY),
  FCVT_D_S(0x42000053, Format.UNARY),
  FMV_X_W(0xE0000053, Format.UNARY),
  FMV_X_D(0xE2000053, Format.UNARY),
  FMV_W_X(0xF0000053, Format.UNARY),
  FMV_D_X(0xF2000053, Format.UNARY),

  // Zbb
  MIN(0x0A004033, Format.BINARY),
  MAX(0x0A006033, Format.BINARY),
  CLZ(0x60001013, Format.UNARY),
  CLZW(0x6000101B, Format.UNARY),
  CTZ(0x60101013, Format.UNARY),
  CTZW(0x6010101B, Format.UNARY),
  CPOP(0x60201013, Format.UNARY),
  CPOPW(0x6020101B, Format.UNARY);

  /** The operands that an instruction takes. */
  enum Format {
    UNARY,
    BINARY,
    TERNARY,
    IMMEDIATE,
    UPPER,
    LOAD,
    STORE,
    BRANCH
  }

  final int bits;
  final Format format;

  Opcode(int bits, Format format) {
    this.bits = bits;
    this.format = format;
  }

  /** The rounding mode, as an assembler takes it after the operands. */
  String rounding() {
    if (name().matches("FCVT_[WL]_.")) {
      return ", rtz";
    }
    return name().matches("F(ADD|SUB|MUL|DIV|SQRT|MADD)_.|FCVT_(S_.|D_L)") ? ", rne" : "";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}
