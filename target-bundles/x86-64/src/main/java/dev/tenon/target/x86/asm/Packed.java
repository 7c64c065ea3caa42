package dev.tenon.target.x86.asm;

/**
 * Instructions on whole vectors, and on single lanes of them. As in {@link Sse}, one row serves the
 * SSE and the VEX encoding, and the latter at 128 and at 256 bits. A row whose name starts with V
 * exists only with VEX.
 */
public enum Packed {
  // Moves.
  MOVDQU_LOAD(0xF3, 0x0F6F, 0, Form.UNARY),
  MOVDQU_STORE(0xF3, 0x0F7F, 0, Form.STORE),
  MOVAPS(0, 0x0F28, 0, Form.UNARY),
  MOVD_LOAD(0x66, 0x0F6E, 0, Form.UNARY),
  MOVQ_LOAD(0x66, 0x0F6E, 1, Form.UNARY),
  MOVD_STORE(0x66, 0x0F7E, 0, Form.STORE),
  MOVQ_STORE(0x66, 0x0F7E, 1, Form.STORE),
  MOVSD_LOAD(0xF2, 0x0F10, 0, Form.UNARY),
  MOVSD_STORE(0xF2, 0x0F11, 0, Form.STORE),
  VMASKMOVPS_LOAD(0x66, 0x0F382C, 0, Form.BINARY),
  VMASKMOVPD_LOAD(0x66, 0x0F382D, 0, Form.BINARY),
  VMASKMOVPS_STORE(0x66, 0x0F382E, 0, Form.MASKED_STORE),
  VMASKMOVPD_STORE(0x66, 0x0F382F, 0, Form.MASKED_STORE),
  VPGATHERDD(0x66, 0x0F3890, 0, Form.GATHER),
  VPGATHERDQ(0x66, 0x0F3890, 1, Form.GATHER),

  // Integer arithmetic.
  PADDB(0x66, 0x0FFC, 0, Form.BINARY),
  PADDW(0x66, 0x0FFD, 0, Form.BINARY),
  PADDD(0x66, 0x0FFE, 0, Form.BINARY),
  PADDQ(0x66, 0x0FD4, 0, Form.BINARY),
  PSUBB(0x66, 0x0FF8, 0, Form.BINARY),
  PSUBW(0x66, 0x0FF9, 0, Form.BINARY),
  PSUBD(0x66, 0x0FFA, 0, Form.BINARY),
  PSUBQ(0x66, 0x0FFB, 0, Form.BINARY),
  PADDSB(0x66, 0x0FEC, 0, Form.BINARY),
  PADDSW(0x66, 0x0FED, 0, Form.BINARY),
  PADDUSB(0x66, 0x0FDC, 0, Form.BINARY),
  PADDUSW(0x66, 0x0FDD, 0, Form.BINARY),
  PSUBSB(0x66, 0x0FE8, 0, Form.BINARY),
  PSUBSW(0x66, 0x0FE9, 0, Form.BINARY),
  PSUBUSB(0x66, 0x0FD8, 0, Form.BINARY),
  PSUBUSW(0x66, 0x0FD9, 0, Form.BINARY),
  PMULLW(0x66, 0x0FD5, 0, Form.BINARY),
  PMULLD(0x66, 0x0F3840, 0, Form.BINARY),
  PMULDQ(0x66, 0x0F3828, 0, Form.BINARY),
  PMULUDQ(0x66, 0x0FF4, 0, Form.BINARY),
  PMADDWD(0x66, 0x0FF5, 0, Form.BINARY),
  PMULHW(0x66, 0x0FE5, 0, Form.BINARY),
  PAVGB(0x66, 0x0FE0, 0, Form.BINARY),
  PAVGW(0x66, 0x0FE3, 0, Form.BINARY),
  PSADBW(0x66, 0x0FF6, 0, Form.BINARY),
  PMINSB(0x66, 0x0F3838, 0, Form.BINARY),
  PMINSW(0x66, 0x0FEA, 0, Form.BINARY),
  PMINSD(0x66, 0x0F3839, 0, Form.BINARY),
  PMINUB(0x66, 0x0FDA, 0, Form.BINARY),
  PMINUW(0x66, 0x0F383A, 0, Form.BINARY),
  PMINUD(0x66, 0x0F383B, 0, Form.BINARY),
  PMAXSB(0x66, 0x0F383C, 0, Form.BINARY),
  PMAXSW(0x66, 0x0FEE, 0, Form.BINARY),
  PMAXSD(0x66, 0x0F383D, 0, Form.BINARY),
  PMAXUB(0x66, 0x0FDE, 0, Form.BINARY),
  PMAXUW(0x66, 0x0F383E, 0, Form.BINARY),
  PMAXUD(0x66, 0x0F383F, 0, Form.BINARY),
  PABSB(0x66, 0x0F381C, 0, Form.UNARY),
  PABSW(0x66, 0x0F381D, 0, Form.UNARY),
  PABSD(0x66, 0x0F381E, 0, Form.UNARY),
  PAND(0x66, 0x0FDB, 0, Form.BINARY),
  PANDN(0x66, 0x0FDF, 0, Form.BINARY),
  POR(0x66, 0x0FEB, 0, Form.BINARY),
  PXOR(0x66, 0x0FEF, 0, Form.BINARY),
  PCMPEQB(0x66, 0x0F74, 0, Form.BINARY),
  PCMPEQW(0x66, 0x0F75, 0, Form.BINARY),
  PCMPEQD(0x66, 0x0F76, 0, Form.BINARY),
  PCMPEQQ(0x66, 0x0F3829, 0, Form.BINARY),
  PCMPGTB(0x66, 0x0F64, 0, Form.BINARY),
  PCMPGTW(0x66, 0x0F65, 0, Form.BINARY),
  PCMPGTD(0x66, 0x0F66, 0, Form.BINARY),
  PCMPGTQ(0x66, 0x0F3837, 0, Form.BINARY),

  // Shifts: by the low word of a register, by an immediate, and lane by lane.
  PSLLW(0x66, 0x0FF1, 0, Form.BINARY),
  PSLLD(0x66, 0x0FF2, 0, Form.BINARY),
  PSLLQ(0x66, 0x0FF3, 0, Form.BINARY),
  PSRLW(0x66, 0x0FD1, 0, Form.BINARY),
  PSRLD(0x66, 0x0FD2, 0, Form.BINARY),
  PSRLQ(0x66, 0x0FD3, 0, Form.BINARY),
  PSRAW(0x66, 0x0FE1, 0, Form.BINARY),
  PSRAD(0x66, 0x0FE2, 0, Form.BINARY),
  PSLLW_IMMEDIATE(0x0F71, 6),
  PSLLD_IMMEDIATE(0x0F72, 6),
  PSLLQ_IMMEDIATE(0x0F73, 6),
  PSRLW_IMMEDIATE(0x0F71, 2),
  PSRLD_IMMEDIATE(0x0F72, 2),
  PSRLQ_IMMEDIATE(0x0F73, 2),
  PSRAW_IMMEDIATE(0x0F71, 4),
  PSRAD_IMMEDIATE(0x0F72, 4),
  PSRLDQ(0x0F73, 3),
  PSLLDQ(0x0F73, 7),
  VPSLLVD(0x66, 0x0F3847, 0, Form.BINARY),
  VPSLLVQ(0x66, 0x0F3847, 1, Form.BINARY),
  VPSRLVD(0x66, 0x0F3845, 0, Form.BINARY),
  VPSRLVQ(0x66, 0x0F3845, 1, Form.BINARY),
  VPSRAVD(0x66, 0x0F3846, 0, Form.BINARY),

  // Floating point.
  ADDPS(0, 0x0F58, 0, Form.BINARY),
  ADDPD(0x66, 0x0F58, 0, Form.BINARY),
  MULPS(0, 0x0F59, 0, Form.BINARY),
  MULPD(0x66, 0x0F59, 0, Form.BINARY),
  SUBPS(0, 0x0F5C, 0, Form.BINARY),
  SUBPD(0x66, 0x0F5C, 0, Form.BINARY),
  DIVPS(0, 0x0F5E, 0, Form.BINARY),
  DIVPD(0x66, 0x0F5E, 0, Form.BINARY),
  MINPS(0, 0x0F5D, 0, Form.BINARY),
  MINPD(0x66, 0x0F5D, 0, Form.BINARY),
  MAXPS(0, 0x0F5F, 0, Form.BINARY),
  MAXPD(0x66, 0x0F5F, 0, Form.BINARY),
  SQRTPS(0, 0x0F51, 0, Form.UNARY),
  SQRTPD(0x66, 0x0F51, 0, Form.UNARY),
  ANDPS(0, 0x0F54, 0, Form.BINARY),
  ANDNPS(0, 0x0F55, 0, Form.BINARY),
  ORPS(0, 0x0F56, 0, Form.BINARY),
  XORPS(0, 0x0F57, 0, Form.BINARY),
  CMPPS(0, 0x0FC2, 0, Form.BINARY_IMMEDIATE),
  CMPPD(0x66, 0x0FC2, 0, Form.BINARY_IMMEDIATE),
  ROUNDPS(0x66, 0x0F3A08, 0, Form.UNARY_IMMEDIATE),
  ROUNDPD(0x66, 0x0F3A09, 0, Form.UNARY_IMMEDIATE),
  VFMADD213PS(0x66, 0x0F38A8, 0, Form.TERNARY),
  VFMADD213PD(0x66, 0x0F38A8, 1, Form.TERNARY),
  VFMADD231PS(0x66, 0x0F38B8, 0, Form.TERNARY),
  VFMADD231PD(0x66, 0x0F38B8, 1, Form.TERNARY),

  // Conversions.
  CVTDQ2PS(0, 0x0F5B, 0, Form.UNARY),
  CVTDQ2PD(0xF3, 0x0FE6, 0, Form.UNARY),
  CVTTPS2DQ(0xF3, 0x0F5B, 0, Form.UNARY),
  CVTTPD2DQ(0x66, 0x0FE6, 0, Form.UNARY),
  CVTPS2PD(0, 0x0F5A, 0, Form.UNARY),
  CVTPD2PS(0x66, 0x0F5A, 0, Form.UNARY),
  VCVTPH2PS(0x66, 0x0F3813, 0, Form.UNARY),
  VCVTPS2PH(0x66, 0x0F3A1D, 0, Form.EXTRACT),
  PMOVSXBW(0x66, 0x0F3820, 0, Form.UNARY),
  PMOVSXBD(0x66, 0x0F3821, 0, Form.UNARY),
  PMOVSXBQ(0x66, 0x0F3822, 0, Form.UNARY),
  PMOVSXWD(0x66, 0x0F3823, 0, Form.UNARY),
  PMOVSXWQ(0x66, 0x0F3824, 0, Form.UNARY),
  PMOVSXDQ(0x66, 0x0F3825, 0, Form.UNARY),
  PMOVZXBW(0x66, 0x0F3830, 0, Form.UNARY),
  PMOVZXBD(0x66, 0x0F3831, 0, Form.UNARY),
  PMOVZXBQ(0x66, 0x0F3832, 0, Form.UNARY),
  PMOVZXWD(0x66, 0x0F3833, 0, Form.UNARY),
  PMOVZXWQ(0x66, 0x0F3834, 0, Form.UNARY),
  PMOVZXDQ(0x66, 0x0F3835, 0, Form.UNARY),
  PACKSSWB(0x66, 0x0F63, 0, Form.BINARY),
  PACKUSWB(0x66, 0x0F67, 0, Form.BINARY),
  PACKSSDW(0x66, 0x0F6B, 0, Form.BINARY),

  // Shuffles and blends.
  PSHUFB(0x66, 0x0F3800, 0, Form.BINARY),
  PSHUFD(0x66, 0x0F70, 0, Form.UNARY_IMMEDIATE),
  PALIGNR(0x66, 0x0F3A0F, 0, Form.BINARY_IMMEDIATE),
  PUNPCKLBW(0x66, 0x0F60, 0, Form.BINARY),
  PUNPCKLWD(0x66, 0x0F61, 0, Form.BINARY),
  PUNPCKLDQ(0x66, 0x0F62, 0, Form.BINARY),
  PUNPCKLQDQ(0x66, 0x0F6C, 0, Form.BINARY),
  VPERMILPS(0x66, 0x0F380C, 0, Form.BINARY),
  VPERMD(0x66, 0x0F3836, 0, Form.BINARY),
  VPERMQ(0x66, 0x0F3A00, 1, Form.UNARY_IMMEDIATE),
  VPERM2I128(0x66, 0x0F3A46, 0, Form.BINARY_IMMEDIATE),
  VINSERTI128(0x66, 0x0F3A38, 0, Form.BINARY_IMMEDIATE),
  VEXTRACTI128(0x66, 0x0F3A39, 0, Form.EXTRACT),
  VPBROADCASTB(0x66, 0x0F3878, 0, Form.UNARY),
  VPBROADCASTW(0x66, 0x0F3879, 0, Form.UNARY),
  VPBROADCASTD(0x66, 0x0F3858, 0, Form.UNARY),
  VPBROADCASTQ(0x66, 0x0F3859, 0, Form.UNARY),
  PBLENDW(0x66, 0x0F3A0E, 0, Form.BINARY_IMMEDIATE),
  BLENDPS(0x66, 0x0F3A0C, 0, Form.BINARY_IMMEDIATE),
  VPBLENDD(0x66, 0x0F3A02, 0, Form.BINARY_IMMEDIATE),
  VPBLENDVB(0x66, 0x0F3A4C, 0, Form.BLEND),
  VBLENDVPS(0x66, 0x0F3A4A, 0, Form.BLEND),
  VBLENDVPD(0x66, 0x0F3A4B, 0, Form.BLEND),

  // Single lanes, and masks.
  PINSRB(0x66, 0x0F3A20, 0, Form.BINARY_IMMEDIATE),
  PINSRW(0x66, 0x0FC4, 0, Form.BINARY_IMMEDIATE),
  PINSRD(0x66, 0x0F3A22, 0, Form.BINARY_IMMEDIATE),
  PINSRQ(0x66, 0x0F3A22, 1, Form.BINARY_IMMEDIATE),
  INSERTPS(0x66, 0x0F3A21, 0, Form.BINARY_IMMEDIATE),
  PEXTRB(0x66, 0x0F3A14, 0, Form.EXTRACT),
  PEXTRW(0x66, 0x0F3A15, 0, Form.EXTRACT),
  PEXTRD(0x66, 0x0F3A16, 0, Form.EXTRACT),
  PEXTRQ(0x66, 0x0F3A16, 1, Form.EXTRACT),
  PMOVMSKB(0x66, 0x0FD7, 0, Form.UNARY),
  MOVMSKPS(0, 0x0F50, 0, Form.UNARY),
  MOVMSKPD(0x66, 0x0F50, 0, Form.UNARY),
  PTEST(0x66, 0x0F3817, 0, Form.UNARY),

  // From here on: AVX-512, at 128 and 256 bits and with no mask register.
  VPTERNLOGD(0x66, 0x0F3A25, 0, Form.TERNARY_IMMEDIATE),
  VPMULLQ(0x66, 0x0F3840, 1, Form.BINARY),
  VPABSQ(0x66, 0x0F381F, 1, Form.UNARY),
  VPMINSQ(0x66, 0x0F3839, 1, Form.BINARY),
  VPMINUQ(0x66, 0x0F383B, 1, Form.BINARY),
  VPMAXSQ(0x66, 0x0F383D, 1, Form.BINARY),
  VPMAXUQ(0x66, 0x0F383F, 1, Form.BINARY),
  VPSRAQ(0x66, 0x0FE2, 1, Form.BINARY),
  VPSRAVQ(0x66, 0x0F3846, 1, Form.BINARY),
  VPSRLVW(0x66, 0x0F3810, 1, Form.BINARY),
  VPSRAVW(0x66, 0x0F3811, 1, Form.BINARY),
  VPSLLVW(0x66, 0x0F3812, 1, Form.BINARY),
  VPROLVD(0x66, 0x0F3815, 0, Form.BINARY),
  VPROLVQ(0x66, 0x0F3815, 1, Form.BINARY),
  VPOPCNTB(0x66, 0x0F3854, 0, Form.UNARY),
  VPOPCNTW(0x66, 0x0F3854, 1, Form.UNARY),
  VPOPCNTD(0x66, 0x0F3855, 0, Form.UNARY),
  VPOPCNTQ(0x66, 0x0F3855, 1, Form.UNARY),
  VPLZCNTD(0x66, 0x0F3844, 0, Form.UNARY),
  VPLZCNTQ(0x66, 0x0F3844, 1, Form.UNARY),
  VCVTQQ2PD(0xF3, 0x0FE6, 1, Form.UNARY),
  VCVTTPD2QQ(0x66, 0x0F7A, 1, Form.UNARY),
  VPERMB(0x66, 0x0F388D, 0, Form.BINARY),
  VPERMW(0x66, 0x0F388D, 1, Form.BINARY),
  VPSRAQ_IMMEDIATE(0x66, 0x0F72, 1, Form.SHIFT, 4),
  VPROLD_IMMEDIATE(0x66, 0x0F72, 0, Form.SHIFT, 1),
  VPROLQ_IMMEDIATE(0x66, 0x0F72, 1, Form.SHIFT, 1);

  /**
   * The operands that an instruction takes, in Intel's order. Only the one called "operand" can be
   * in memory. Without VEX, "first" must be the register that is written.
   */
  public enum Form {
    /** {@code register, operand}. */
    UNARY,
    /** {@code register, operand, immediate}. */
    UNARY_IMMEDIATE,
    /** {@code register, first, operand}. */
    BINARY,
    /** {@code register, first, operand, immediate}. */
    BINARY_IMMEDIATE,
    /** {@code register, first, operand}, of which all three are read. */
    TERNARY,
    /** {@code register, first, operand, immediate}, of which all are read. */
    TERNARY_IMMEDIATE,
    /** {@code register, first, operand, mask}. */
    BLEND,
    /** {@code register, operand, immediate}. The operand is a register, the same without VEX. */
    SHIFT,
    /** {@code operand, register}. */
    STORE,
    /** {@code operand, register, immediate}. */
    EXTRACT,
    /** {@code operand, mask, register}. */
    MASKED_STORE,
    /** {@code register, operand, mask}. The index is a vector, and the mask is cleared. */
    GATHER
  }

  final int prefix;
  final int opcode;
  final boolean wide;

  /** What a shift has in ModRM.reg. */
  final int extension;

  private final Form form;

  Packed(int prefix, int opcode, int wide, Form form) {
    this(prefix, opcode, wide, form, 0);
  }

  Packed(int opcode, int extension) {
    this(0x66, opcode, 0, Form.SHIFT, extension);
  }

  Packed(int prefix, int opcode, int wide, Form form, int extension) {
    this.prefix = prefix;
    this.opcode = opcode;
    this.wide = wide == 1;
    this.form = form;
    this.extension = extension;
  }

  /** The operands that this instruction takes. */
  public Form form() {
    return form;
  }

  /** Whether SSE2 has the instruction on registers. The later ones have longer opcodes. */
  public boolean isInSse2() {
    return opcode <= 0xFFFF && !needsVex();
  }

  /** Whether the instruction has only the encoding of AVX-512. */
  public boolean needsEvex() {
    return compareTo(VPTERNLOGD) >= 0;
  }

  /** Whether the instruction has no SSE encoding. */
  public boolean needsVex() {
    return name().charAt(0) == 'V';
  }
}
