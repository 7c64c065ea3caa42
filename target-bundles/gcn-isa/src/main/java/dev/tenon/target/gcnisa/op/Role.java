package dev.tenon.target.gcnisa.op;

/** What an operand or result is for, which decides what may fill it and where it is encoded. */
public enum Role {
  /** The main result. */
  RESULT,
  /** The second result of {@code v_swap_b32}, in its source's register. */
  OTHER,
  /** A source of an ALU. */
  SOURCE,
  /** The constant of {@code v_madak} and its kin. */
  LITERAL,
  /** The old value of the main result's register. */
  TIED,
  /** A bit for each lane: a comparison's result, a carry or a choice. Short forms imply vcc. */
  MASK,
  SCC,
  VCC,
  EXEC,
  /** The address, offset or index of each lane, in VGPRs. */
  ADDRESS,
  /** The base address or the buffer's descriptor, in SGPRs. */
  BASE,
  /** An offset for all lanes. */
  SCALAR_OFFSET,
  /** What is stored. */
  DATA;

  /** Whether it is always the register of that name. */
  public boolean isFixed() {
    return this == SCC || this == VCC || this == EXEC;
  }
}
