package dev.tenon.target.x86.asm;

/**
 * Instructions on the vector registers. One row serves the SSE and the VEX encoding: it gives the
 * mandatory prefix, the opcode with its escape bytes, the W bit and the operands' shape.
 */
public enum Sse {
  MOVSS_LOAD(0xF3, 0x0F10, 0, Shape.LOAD),
  MOVSD_LOAD(0xF2, 0x0F10, 0, Shape.LOAD),
  MOVSS_STORE(0xF3, 0x0F11, 0, Shape.STORE),
  MOVSD_STORE(0xF2, 0x0F11, 0, Shape.STORE),
  MOVAPS(0, 0x0F28, 0, Shape.UNARY),
  MOVD_TO_VECTOR(0x66, 0x0F6E, 0, Shape.UNARY),
  MOVQ_TO_VECTOR(0x66, 0x0F6E, 1, Shape.UNARY),
  MOVD_FROM_VECTOR(0x66, 0x0F7E, 0, Shape.EXTRACT),
  MOVQ_FROM_VECTOR(0x66, 0x0F7E, 1, Shape.EXTRACT),
  ADDSS(0xF3, 0x0F58, 0, Shape.BINARY),
  ADDSD(0xF2, 0x0F58, 0, Shape.BINARY),
  MULSS(0xF3, 0x0F59, 0, Shape.BINARY),
  MULSD(0xF2, 0x0F59, 0, Shape.BINARY),
  SUBSS(0xF3, 0x0F5C, 0, Shape.BINARY),
  SUBSD(0xF2, 0x0F5C, 0, Shape.BINARY),
  DIVSS(0xF3, 0x0F5E, 0, Shape.BINARY),
  DIVSD(0xF2, 0x0F5E, 0, Shape.BINARY),
  MINSS(0xF3, 0x0F5D, 0, Shape.BINARY),
  MINSD(0xF2, 0x0F5D, 0, Shape.BINARY),
  MAXSS(0xF3, 0x0F5F, 0, Shape.BINARY),
  MAXSD(0xF2, 0x0F5F, 0, Shape.BINARY),
  SQRTSS(0xF3, 0x0F51, 0, Shape.BINARY),
  SQRTSD(0xF2, 0x0F51, 0, Shape.BINARY),
  ANDPS(0, 0x0F54, 0, Shape.BINARY),
  ORPS(0, 0x0F56, 0, Shape.BINARY),
  XORPS(0, 0x0F57, 0, Shape.BINARY),
  UCOMISS(0, 0x0F2E, 0, Shape.UNARY),
  UCOMISD(0x66, 0x0F2E, 0, Shape.UNARY),
  CVTSS2SD(0xF3, 0x0F5A, 0, Shape.BINARY),
  CVTSD2SS(0xF2, 0x0F5A, 0, Shape.BINARY),
  CVTSI2SS_DWORD(0xF3, 0x0F2A, 0, Shape.BINARY),
  CVTSI2SS_QWORD(0xF3, 0x0F2A, 1, Shape.BINARY),
  CVTSI2SD_DWORD(0xF2, 0x0F2A, 0, Shape.BINARY),
  CVTSI2SD_QWORD(0xF2, 0x0F2A, 1, Shape.BINARY),
  CVTTSS2SI_DWORD(0xF3, 0x0F2C, 0, Shape.UNARY),
  CVTTSS2SI_QWORD(0xF3, 0x0F2C, 1, Shape.UNARY),
  CVTTSD2SI_DWORD(0xF2, 0x0F2C, 0, Shape.UNARY),
  CVTTSD2SI_QWORD(0xF2, 0x0F2C, 1, Shape.UNARY),
  ROUNDSS(0x66, 0x0F3A0A, 0, Shape.BINARY_IMMEDIATE),
  ROUNDSD(0x66, 0x0F3A0B, 0, Shape.BINARY_IMMEDIATE),
  FMADD231SS(0x66, 0x0F38B9, 0, Shape.TERNARY),
  FMADD231SD(0x66, 0x0F38B9, 1, Shape.TERNARY);

  /** The operands that an instruction takes. */
  public enum Shape {
    /** A register and a memory source. */
    LOAD,
    /** A memory destination and a register. */
    STORE,
    /** A register and a source in a register or in memory. */
    UNARY,
    /** A destination in a general register or in memory, and a register. */
    EXTRACT,
    /** A destination and two sources. Without VEX the first source is the destination. */
    BINARY,
    /** As {@link #BINARY}, followed by one byte. */
    BINARY_IMMEDIATE,
    /** Three sources, of which the first is overwritten. Exists only with VEX. */
    TERNARY
  }

  final int prefix;
  final int opcode;
  final boolean wide;
  private final Shape shape;

  Sse(int prefix, int opcode, int wide, Shape shape) {
    this.prefix = prefix;
    this.opcode = opcode;
    this.wide = wide == 1;
    this.shape = shape;
  }

  /** The operands that this instruction takes. */
  public Shape shape() {
    return shape;
  }
}
