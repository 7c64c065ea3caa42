package dev.tenon.target.aarch64.asm;

import static dev.tenon.target.aarch64.asm.Neon.Form.ACROSS;
import static dev.tenon.target.aarch64.asm.Neon.Form.BINARY;
import static dev.tenon.target.aarch64.asm.Neon.Form.LEFT;
import static dev.tenon.target.aarch64.asm.Neon.Form.LONG;
import static dev.tenon.target.aarch64.asm.Neon.Form.NARROW;
import static dev.tenon.target.aarch64.asm.Neon.Form.PAIRS;
import static dev.tenon.target.aarch64.asm.Neon.Form.RIGHT;
import static dev.tenon.target.aarch64.asm.Neon.Form.UNARY;
import static dev.tenon.target.aarch64.asm.Neon.Form.WIDEN;
import static dev.tenon.target.aarch64.asm.Neon.Form.WIDEN_LEFT;
import static dev.tenon.target.aarch64.asm.Neon.Form.WIDE_SUM;

/**
 * Instructions on vectors. Each has a letter for the lanes that it takes: b, h, s and d for
 * integers, and H, S and D for floats.
 */
public enum Neon {
  ADD(BINARY, "bhsd", 0x0E208400),
  SUB(BINARY, "bhsd", 0x2E208400),
  MUL(BINARY, "bhs", 0x0E209C00),
  MLA(BINARY, "bhs", 0x0E209400),
  MLS(BINARY, "bhs", 0x2E209400),
  SMIN(BINARY, "bhs", 0x0E206C00),
  SMAX(BINARY, "bhs", 0x0E206400),
  UMIN(BINARY, "bhs", 0x2E206C00),
  UMAX(BINARY, "bhs", 0x2E206400),
  /** The magnitude of the difference. */
  SABD(BINARY, "bhs", 0x0E207400),
  UABD(BINARY, "bhs", 0x2E207400),
  /** Half the sum, rounded up. */
  URHADD(BINARY, "bhs", 0x2E201400),
  SQADD(BINARY, "bhsd", 0x0E200C00),
  UQADD(BINARY, "bhsd", 0x2E200C00),
  SQSUB(BINARY, "bhsd", 0x0E202C00),
  UQSUB(BINARY, "bhsd", 0x2E202C00),
  /** Shifts by each lane's low byte: to the left, or to the right if that is negative. */
  SSHL(BINARY, "bhsd", 0x0E204400),
  USHL(BINARY, "bhsd", 0x2E204400),
  CMEQ(BINARY, "bhsd", 0x2E208C00),
  CMGT(BINARY, "bhsd", 0x0E203400),
  CMGE(BINARY, "bhsd", 0x0E203C00),
  CMHI(BINARY, "bhsd", 0x2E203400),
  CMHS(BINARY, "bhsd", 0x2E203C00),
  /** Combine neighbouring lanes, of the first input and then of the second. */
  ADDP(BINARY, "bhsd", 0x0E20BC00),
  SMINP(BINARY, "bhs", 0x0E20AC00),
  SMAXP(BINARY, "bhs", 0x0E20A400),
  UMINP(BINARY, "bhs", 0x2E20AC00),
  UMAXP(BINARY, "bhs", 0x2E20A400),
  /** Interleaves the lower halves. */
  ZIP1(BINARY, "bhsd", 0x0E003800),
  ZIP2(BINARY, "bhsd", 0x0E007800),
  /** The even lanes, of the first input and then of the second. */
  UZP1(BINARY, "bhsd", 0x0E001800),
  UZP2(BINARY, "bhsd", 0x0E005800),
  AND(BINARY, "b", 0x0E201C00),
  BIC(BINARY, "b", 0x0E601C00),
  ORR(BINARY, "b", 0x0EA01C00),
  ORN(BINARY, "b", 0x0EE01C00),
  EOR(BINARY, "b", 0x2E201C00),
  /** Chooses between the inputs by the bits that are in the result's register. */
  BSL(BINARY, "b", 0x2E601C00),
  /** Inserts the first input's bits where the second's are true, or false. */
  BIT(BINARY, "b", 0x2EA01C00),
  BIF(BINARY, "b", 0x2EE01C00),
  /** Picks from all 16 bytes of the first input. An index beyond them gives zero. */
  TBL(BINARY, "b", 0x0E000000),
  FADD(BINARY, "SD", 0x0E20D400),
  FSUB(BINARY, "SD", 0x0EA0D400),
  FMUL(BINARY, "SD", 0x2E20DC00),
  FDIV(BINARY, "SD", 0x2E20FC00),
  FMAX(BINARY, "SD", 0x0E20F400),
  FMIN(BINARY, "SD", 0x0EA0F400),
  FMLA(BINARY, "SD", 0x0E20CC00),
  FCMEQ(BINARY, "SD", 0x0E20E400),
  FCMGE(BINARY, "SD", 0x2E20E400),
  FCMGT(BINARY, "SD", 0x2EA0E400),

  NEG(UNARY, "bhsd", 0x2E20B800),
  ABS(UNARY, "bhsd", 0x0E20B800),
  CNT(UNARY, "b", 0x0E205800),
  NOT(UNARY, "b", 0x2E205800),
  RBIT(UNARY, "b", 0x2E605800),
  CLZ(UNARY, "bhs", 0x2E204800),
  /** Reverse the lanes within each 16, 32 or 64 bits. */
  REV16(UNARY, "b", 0x0E201800),
  REV32(UNARY, "bh", 0x2E200800),
  REV64(UNARY, "bhs", 0x0E200800),
  FABS(UNARY, "SD", 0x0EA0F800),
  FNEG(UNARY, "SD", 0x2EA0F800),
  FSQRT(UNARY, "SD", 0x2EA1F800),
  FRINTN(UNARY, "SD", 0x0E218800),
  FRINTM(UNARY, "SD", 0x0E219800),
  FRINTP(UNARY, "SD", 0x0EA18800),
  SCVTF(UNARY, "SD", 0x0E21D800),
  FCVTZS(UNARY, "SD", 0x0EA1B800),

  XTN(NARROW, "bhs", 0x0E212800),
  SQXTN(NARROW, "bhs", 0x0E214800),
  FCVTN(NARROW, "HS", 0x0E216800),
  FCVTL(WIDEN, "HS", 0x0E217800),
  SADDLP(PAIRS, "bhs", 0x0E202800),
  UADDLP(PAIRS, "bhs", 0x2E202800),
  /** Adds the sums of pairs to the result's register. */
  SADALP(PAIRS, "bhs", 0x0E206800),
  UADALP(PAIRS, "bhs", 0x2E206800),
  SADDL(LONG, "bhs", 0x0E200000),
  UADDL(LONG, "bhs", 0x2E200000),
  SSUBL(LONG, "bhs", 0x0E202000),
  USUBL(LONG, "bhs", 0x2E202000),
  /** The magnitude of the difference. */
  SABDL(LONG, "bhs", 0x0E207000),
  UABDL(LONG, "bhs", 0x2E207000),
  SMULL(LONG, "bhs", 0x0E20C000),
  UMULL(LONG, "bhs", 0x2E20C000),
  SMLAL(LONG, "bhs", 0x0E208000),
  UMLAL(LONG, "bhs", 0x2E208000),
  SADDW(WIDE_SUM, "bhs", 0x0E201000),
  UADDW(WIDE_SUM, "bhs", 0x2E201000),
  ADDV(ACROSS, "bhs", 0x0E31B800),
  SMAXV(ACROSS, "bhs", 0x0E30A800),
  SMINV(ACROSS, "bhs", 0x0E31A800),
  UMAXV(ACROSS, "bhs", 0x2E30A800),
  UMINV(ACROSS, "bhs", 0x2E31A800),

  SHL(LEFT, "bhsd", 0x0F005400),
  /** Shifts left, and keeps the result's bits that the shift would clear. */
  SLI(LEFT, "bhsd", 0x2F005400),
  SSHR(RIGHT, "bhsd", 0x0F000400),
  USHR(RIGHT, "bhsd", 0x2F000400),
  SSHLL(WIDEN_LEFT, "bhs", 0x0F00A400),
  USHLL(WIDEN_LEFT, "bhs", 0x2F00A400);

  /** An instruction's operands. */
  public enum Form {
    BINARY,
    /** Two narrow inputs and a wide result. */
    LONG,
    /** A wide input, a narrow one and a wide result. */
    WIDE_SUM,
    UNARY,
    NARROW,
    WIDEN,
    /** Each two lanes become a wide one. */
    PAIRS,
    /** At least four lanes become one. */
    ACROSS,
    /** Shifts by a constant: to the left from zero, and to the right from one. */
    LEFT,
    RIGHT,
    WIDEN_LEFT;

    /** Whether it has a constant distance. */
    public boolean shifts() {
      return compareTo(LEFT) >= 0;
    }
  }

  private static final String INTEGERS = "bhsd";
  private static final String FLOATS = "-HSD";

  private final Form form;
  private final String lanes;
  final int bits;

  Neon(Form form, String lanes, int bits) {
    this.form = form;
    this.lanes = lanes;
    this.bits = bits;
  }

  /** Which operands it takes. */
  public Form form() {
    return form;
  }

  /** Whether it has a form for such lanes. */
  public boolean takes(Size lane) {
    return lane != Size.QUAD
        && lanes.indexOf((isFloat() ? FLOATS : INTEGERS).charAt(lane.shift())) >= 0;
  }

  /** Whether it has a form for the arrangement. */
  public boolean takes(Arrangement shape) {
    Size widest = form == ACROSS ? Size.HALF : Size.WORD;
    return takes(shape.lane()) && (shape.full() || shape.lane().compareTo(widest) <= 0);
  }

  /** The bits that name the lanes, for an instruction that is no shift. */
  int laneBits(Size lane) {
    return (isFloat() ? lane.shift() - FLOATS.indexOf(lanes.charAt(0)) : lane.shift()) << 22;
  }

  private boolean isFloat() {
    return Character.isUpperCase(lanes.charAt(0));
  }
}
