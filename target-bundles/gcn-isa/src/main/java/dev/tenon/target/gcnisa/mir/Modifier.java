package dev.tenon.target.gcnisa.mir;

import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.Locale;

/**
 * The fields of an instruction that are no operands. Each holds what the hardware's field holds.
 */
public enum Modifier {
  /** A bit for each source. In VOP3P, for the low halves. */
  NEG,
  /** A bit for each source. */
  ABS,
  /** A bit for each source of SDWA, whose selection is then sign-extended. */
  SEXT,
  /** A bit for each source that is the high half. In VOP3, bit 3 is for the result. */
  OPSEL,
  /** A bit for each source of VOP3P. Packed opcodes start with all set. */
  OPSEL_HI,
  NEG_HI,
  CLAMP,
  /** 1 doubles the result, 2 quadruples it and 3 halves it. */
  OMOD,
  /** A {@link Selection}'s ordinal. It counts from the operand's first byte, wherever that is. */
  SRC0_SEL(Selection.DWORD.ordinal()),
  SRC1_SEL(Selection.DWORD.ordinal()),
  DST_SEL(Selection.DWORD.ordinal()),
  /** {@link Selection#PAD}, {@link Selection#SIGN_EXTEND} or {@link Selection#PRESERVE}. */
  DST_UNUSED,
  /** Which lane each lane reads. It starts as the identity. */
  DPP_CTRL(0xE4),
  ROW_MASK(0xF),
  BANK_MASK(0xF),
  BOUND_CTRL,
  /**
   * The 16 bits of SOPK and SOPP. A branch with no target block has its distance in dwords here.
   */
  IMM,
  /** Added to an address, in bytes. Signed where the hardware's is. */
  OFFSET,
  /** The second of DS's two offsets. */
  OFFSET1,
  /** A scalar load with an SGPR offset is encoded with an immediate one too, even if that is 0. */
  SOE,
  /** Called sc0 on gfx942. */
  GLC,
  /** Called nt on gfx942. */
  SLC,
  /** Called scc on gfx90a. */
  SC1,
  /** A buffer's address operand has an offset. */
  OFFEN,
  /** A buffer's address operand has an index, before any offset. */
  IDXEN;

  private final int initial;

  Modifier() {
    this(0);
  }

  Modifier(int initial) {
    this.initial = initial;
  }

  /** Its value in a new instruction. */
  public int initial(Opcode opcode) {
    return this == OPSEL_HI && opcode.has(Trait.PACKED) ? (1 << opcode.sources()) - 1 : initial;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
