package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;

import dev.tenon.target.gcnisa.Chips;

/** Scalar comparisons. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Sopc implements Opcode {
  S_CMP_EQ_I32(0, ALL, "scc = i32 i32"),
  S_CMP_LG_I32(1, ALL, "scc = i32 i32"),
  S_CMP_GT_I32(2, ALL, "scc = i32 i32"),
  S_CMP_GE_I32(3, ALL, "scc = i32 i32"),
  S_CMP_LT_I32(4, ALL, "scc = i32 i32"),
  S_CMP_LE_I32(5, ALL, "scc = i32 i32"),
  S_CMP_EQ_U32(6, ALL, "scc = u32 u32"),
  S_CMP_LG_U32(7, ALL, "scc = u32 u32"),
  S_CMP_GT_U32(8, ALL, "scc = u32 u32"),
  S_CMP_GE_U32(9, ALL, "scc = u32 u32"),
  S_CMP_LT_U32(10, ALL, "scc = u32 u32"),
  S_CMP_LE_U32(11, ALL, "scc = u32 u32"),
  S_BITCMP0_B32(12, ALL, "scc = u32 u32"),
  S_BITCMP1_B32(13, ALL, "scc = u32 u32"),
  S_BITCMP0_B64(14, ALL, "scc = u64 u32"),
  S_BITCMP1_B64(15, ALL, "scc = u64 u32"),
  S_CMP_EQ_U64(18, ALL, "scc = u64 u64"),
  S_CMP_LG_U64(19, ALL, "scc = u64 u64");

  private final Row row;

  Sopc(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.SOPC, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
