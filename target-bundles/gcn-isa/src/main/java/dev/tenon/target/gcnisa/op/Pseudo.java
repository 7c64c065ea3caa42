package dev.tenon.target.gcnisa.op;

import dev.tenon.target.gcnisa.Chips;

/**
 * Instructions that lowering replaces. One that becomes scalar arithmetic may have scc as a further
 * result, after those named here.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum Pseudo implements Opcode {
  /**
   * {@code results... =}. The kernel's first instruction, which names the registers it is given.
   */
  P_START,
  /** {@code value = inputs...}, one for each logical predecessor. The result is in VGPRs. */
  P_PHI,
  /** {@code value = inputs...}, one for each linear predecessor. All are linear. */
  P_LINEAR_PHI,
  /** Opens the part of a block that runs for the lanes which logically reached it. */
  P_LOGICAL_START,
  /** Closes that part. The copies for logical phis go here. */
  P_LOGICAL_END,
  /** {@code results... = operands...}, all at once. */
  P_PARALLEL_COPY,
  /** {@code vector = parts...}, lowest first. */
  P_CREATE_VECTOR,
  /** {@code parts... = vector}. */
  P_SPLIT_VECTOR,
  /** {@code part = vector, index}, where the index counts parts of the result's size. */
  P_EXTRACT_VECTOR,
  /** {@code sgprs = value}, for a value that all active lanes agree on. */
  P_AS_UNIFORM,
  /** {@code value = data, index, bits, signed}: a field of 8 or 16 bits, extended. */
  P_EXTRACT,
  /** {@code value = data, index, bits}: the low bits in that field, with zeros around. */
  P_INSERT,
  /** {@code linear VGPRs = parts...}, or with no operands for ones that are not yet filled. */
  P_START_LINEAR_VGPR,
  /** {@code = linear VGPRs...}, which live until here. */
  P_END_LINEAR_VGPR,
  /** {@code = value, slot}, with a constant for the slot. */
  P_SPILL,
  /** {@code value = slot}. */
  P_RELOAD,
  /** {@code address, scc =}, of the table that is the instruction's symbol. */
  P_CONSTANT_ADDRESS,
  /** {@code value = address, bytes, signed}: from the lane's private memory, with an offset. */
  P_LOAD_PRIVATE,
  /** {@code = address, bytes, value}: to the same. */
  P_STORE_PRIVATE,
  /** {@code = values...}, which live until here. It becomes nothing. */
  P_USE;

  private final Row row = Row.of(name(), Format.PSEUDO, ordinal(), Chips.ALL, "=");

  @Override
  public Row row() {
    return row;
  }
}
