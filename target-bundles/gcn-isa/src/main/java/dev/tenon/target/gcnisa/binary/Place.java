package dev.tenon.target.gcnisa.binary;

/**
 * Where an operand or result is encoded, and how.
 *
 * @param flag a further bit, whose meaning the coding gives
 */
record Place(Coding coding, Field field, Field flag) {
  static final Place IMPLIED = new Place(Coding.IMPLIED, Field.NONE, Field.NONE);
  static final Place LITERAL = new Place(Coding.LITERAL, Field.NONE, Field.NONE);

  /** How a field's number names an operand. */
  enum Coding {
    /** It has no bits: a fixed register, vcc, or the register of another operand. */
    IMPLIED,
    /** The dword after the instruction. */
    LITERAL,
    /** A scalar register or a constant; with nine bits also a VGPR. */
    SOURCE,
    /** An accumulator, with the bit that makes a source a VGPR. */
    ACCUMULATOR_SOURCE,
    /** A scalar register. */
    SGPR,
    /** Half the number of an SGPR. */
    SGPR_PAIR,
    /** A quarter of the number of an SGPR. */
    SGPR_QUAD,
    /** A scalar register, or all ones for none. */
    OPTIONAL_SGPR,
    /** A VGPR, or with the flag an accumulator. */
    VGPR,
    ACCUMULATOR,
    /** A VGPR, or with the flag a scalar source. */
    SDWA_SOURCE,
    /** With the flag a scalar register, and else vcc. */
    SDWA_MASK,
    /** The SGPR offset of SMEM, which shares its bits with the immediate one. */
    SMEM_OFFSET
  }

  static Place of(Coding coding, int shift, int width) {
    return new Place(coding, new Field(shift, width), Field.NONE);
  }

  Place flagged(Field bit) {
    return new Place(coding, field, bit);
  }
}
