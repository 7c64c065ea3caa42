package dev.tenon.target.gcnisa.op;

/** What is true of some opcodes, beyond their format and slots. */
public enum Trait {
  /** Has no VOP3, SDWA or DPP form. */
  SHORT_ONLY,
  /** An integer operation that saturates under clamp. */
  SATURATES,
  /** A VOP3 opcode that honours opsel. */
  OPSEL,
  /** Writes half of a register and keeps the other half, on chips that can. */
  KEEPS_HALF,
  /** Its result, or the data that it stores, is at byte 2. */
  HIGH_HALF,
  /** Works on two values in each operand. */
  PACKED,
  /** Each source is f32, or under opsel_hi the f16 that opsel picks. Its neg_hi means abs. */
  MIX,
  /** Runs on the slow unit for reciprocals, roots, logarithms and sines. */
  TRANSCENDENTAL,
  /** Shifts a pair of VGPRs by its first source. */
  WIDE_SHIFT,
  /** Copies one lane of a VGPR to an SGPR. */
  READS_LANE,
  /** A DS opcode that exchanges values between lanes and touches no memory. */
  CROSS_LANE,
  LOAD,
  STORE,
  ATOMIC,
  /** Accesses two elements, whose offsets count elements, or 64s of them for st64. */
  TWO_OFFSETS,
  /** A SOPP opcode whose immediate means something, and is no branch distance. */
  IMMEDIATE,
  /** Has a block as its target. */
  BRANCH,
  /** Calls, or goes to an address in registers. */
  JUMPS,
  /** The next instruction does not follow it. */
  ENDS
}
