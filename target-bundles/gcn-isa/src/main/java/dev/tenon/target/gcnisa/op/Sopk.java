package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX900;
import static dev.tenon.target.gcnisa.op.Trait.JUMPS;

import dev.tenon.target.gcnisa.Chips;

/** Scalar operations with a 16-bit immediate. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Sopk implements Opcode {
  S_MOVK_I32(0, ALL, "i32 ="),
  S_CMOVK_I32(1, ALL, "i32 = tied:i32 scc"),
  S_CMPK_EQ_I32(2, ALL, "scc = i32"),
  S_CMPK_LG_I32(3, ALL, "scc = i32"),
  S_CMPK_GT_I32(4, ALL, "scc = i32"),
  S_CMPK_GE_I32(5, ALL, "scc = i32"),
  S_CMPK_LT_I32(6, ALL, "scc = i32"),
  S_CMPK_LE_I32(7, ALL, "scc = i32"),
  S_CMPK_EQ_U32(8, ALL, "scc = u32"),
  S_CMPK_LG_U32(9, ALL, "scc = u32"),
  S_CMPK_GT_U32(10, ALL, "scc = u32"),
  S_CMPK_GE_U32(11, ALL, "scc = u32"),
  S_CMPK_LT_U32(12, ALL, "scc = u32"),
  S_CMPK_LE_U32(13, ALL, "scc = u32"),
  S_ADDK_I32(14, ALL, "i32 scc = tied:i32"),
  S_MULK_I32(15, ALL, "i32 = tied:i32"),
  S_GETREG_B32(17, ALL, "u32 ="),
  S_SETREG_B32(18, ALL, "= u32"),
  S_SETREG_IMM32_B32(20, ALL, "= k:u32"),
  S_CALL_B64(21, FROM_GFX900, "u64 =", JUMPS);

  private final Row row;

  Sopk(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.SOPK, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
