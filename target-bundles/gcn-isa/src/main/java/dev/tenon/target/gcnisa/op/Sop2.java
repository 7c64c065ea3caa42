package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX900;

import dev.tenon.target.gcnisa.Chips;

/** Scalar operations on two sources. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Sop2 implements Opcode {
  S_ADD_U32(0, ALL, "u32 scc = u32 u32"),
  S_SUB_U32(1, ALL, "u32 scc = u32 u32"),
  S_ADD_I32(2, ALL, "i32 scc = i32 i32"),
  S_SUB_I32(3, ALL, "i32 scc = i32 i32"),
  S_ADDC_U32(4, ALL, "u32 scc = u32 u32 scc"),
  S_SUBB_U32(5, ALL, "u32 scc = u32 u32 scc"),
  S_MIN_I32(6, ALL, "i32 scc = i32 i32"),
  S_MIN_U32(7, ALL, "u32 scc = u32 u32"),
  S_MAX_I32(8, ALL, "i32 scc = i32 i32"),
  S_MAX_U32(9, ALL, "u32 scc = u32 u32"),
  S_CSELECT_B32(10, ALL, "u32 = u32 u32 scc"),
  S_CSELECT_B64(11, ALL, "u64 = u64 u64 scc"),
  S_AND_B32(12, ALL, "u32 scc = u32 u32"),
  S_AND_B64(13, ALL, "u64 scc = u64 u64"),
  S_OR_B32(14, ALL, "u32 scc = u32 u32"),
  S_OR_B64(15, ALL, "u64 scc = u64 u64"),
  S_XOR_B32(16, ALL, "u32 scc = u32 u32"),
  S_XOR_B64(17, ALL, "u64 scc = u64 u64"),
  S_ANDN2_B32(18, ALL, "u32 scc = u32 u32"),
  S_ANDN2_B64(19, ALL, "u64 scc = u64 u64"),
  S_ORN2_B32(20, ALL, "u32 scc = u32 u32"),
  S_ORN2_B64(21, ALL, "u64 scc = u64 u64"),
  S_NAND_B32(22, ALL, "u32 scc = u32 u32"),
  S_NAND_B64(23, ALL, "u64 scc = u64 u64"),
  S_NOR_B32(24, ALL, "u32 scc = u32 u32"),
  S_NOR_B64(25, ALL, "u64 scc = u64 u64"),
  S_XNOR_B32(26, ALL, "u32 scc = u32 u32"),
  S_XNOR_B64(27, ALL, "u64 scc = u64 u64"),
  S_LSHL_B32(28, ALL, "u32 scc = u32 u32"),
  S_LSHL_B64(29, ALL, "u64 scc = u64 u32"),
  S_LSHR_B32(30, ALL, "u32 scc = u32 u32"),
  S_LSHR_B64(31, ALL, "u64 scc = u64 u32"),
  S_ASHR_I32(32, ALL, "i32 scc = i32 u32"),
  S_ASHR_I64(33, ALL, "i64 scc = i64 u32"),
  S_BFM_B32(34, ALL, "u32 = u32 u32"),
  S_BFM_B64(35, ALL, "u64 = u32 u32"),
  S_MUL_I32(36, ALL, "i32 = i32 i32"),
  S_BFE_U32(37, ALL, "u32 scc = u32 u32"),
  S_BFE_I32(38, ALL, "i32 scc = i32 u32"),
  S_BFE_U64(39, ALL, "u64 scc = u64 u32"),
  S_BFE_I64(40, ALL, "i64 scc = i64 u32"),
  S_ABSDIFF_I32(42, ALL, "i32 scc = i32 i32"),
  S_MUL_HI_U32(44, FROM_GFX900, "u32 = u32 u32"),
  S_MUL_HI_I32(45, FROM_GFX900, "i32 = i32 i32"),
  S_LSHL1_ADD_U32(46, FROM_GFX900, "u32 scc = u32 u32"),
  S_LSHL2_ADD_U32(47, FROM_GFX900, "u32 scc = u32 u32"),
  S_LSHL3_ADD_U32(48, FROM_GFX900, "u32 scc = u32 u32"),
  S_LSHL4_ADD_U32(49, FROM_GFX900, "u32 scc = u32 u32"),
  S_PACK_LL_B32_B16(50, FROM_GFX900, "u32 = u32 u32"),
  S_PACK_LH_B32_B16(51, FROM_GFX900, "u32 = u32 u32"),
  S_PACK_HH_B32_B16(52, FROM_GFX900, "u32 = u32 u32");

  private final Row row;

  Sop2(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.SOP2, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
