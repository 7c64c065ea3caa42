package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX900;
import static dev.tenon.target.gcnisa.op.Trait.ENDS;
import static dev.tenon.target.gcnisa.op.Trait.JUMPS;

import dev.tenon.target.gcnisa.Chips;

/** Scalar operations on one source. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Sop1 implements Opcode {
  S_MOV_B32(0, ALL, "u32 = u32"),
  S_MOV_B64(1, ALL, "u64 = u64"),
  S_CMOV_B32(2, ALL, "u32 = u32 tied:u32 scc"),
  S_CMOV_B64(3, ALL, "u64 = u64 tied:u64 scc"),
  S_NOT_B32(4, ALL, "u32 scc = u32"),
  S_NOT_B64(5, ALL, "u64 scc = u64"),
  S_WQM_B32(6, ALL, "u32 scc = u32"),
  S_WQM_B64(7, ALL, "u64 scc = u64"),
  S_BREV_B32(8, ALL, "u32 = u32"),
  S_BREV_B64(9, ALL, "u64 = u64"),
  S_BCNT0_I32_B32(10, ALL, "i32 scc = u32"),
  S_BCNT0_I32_B64(11, ALL, "i32 scc = u64"),
  S_BCNT1_I32_B32(12, ALL, "i32 scc = u32"),
  S_BCNT1_I32_B64(13, ALL, "i32 scc = u64"),
  S_FF0_I32_B32(14, ALL, "i32 = u32"),
  S_FF0_I32_B64(15, ALL, "i32 = u64"),
  S_FF1_I32_B32(16, ALL, "i32 = u32"),
  S_FF1_I32_B64(17, ALL, "i32 = u64"),
  S_FLBIT_I32_B32(18, ALL, "i32 = u32"),
  S_FLBIT_I32_B64(19, ALL, "i32 = u64"),
  S_FLBIT_I32(20, ALL, "i32 = i32"),
  S_FLBIT_I32_I64(21, ALL, "i32 = i64"),
  S_SEXT_I32_I8(22, ALL, "i32 = i32"),
  S_SEXT_I32_I16(23, ALL, "i32 = i32"),
  S_BITSET0_B32(24, ALL, "u32 = u32 tied:u32"),
  S_BITSET0_B64(25, ALL, "u64 = u32 tied:u64"),
  S_BITSET1_B32(26, ALL, "u32 = u32 tied:u32"),
  S_BITSET1_B64(27, ALL, "u64 = u32 tied:u64"),
  S_GETPC_B64(28, ALL, "u64 ="),
  S_SETPC_B64(29, ALL, "= u64", JUMPS, ENDS),
  S_SWAPPC_B64(30, ALL, "u64 = u64", JUMPS),
  S_AND_SAVEEXEC_B64(32, ALL, "u64 scc exec = u64 exec"),
  S_OR_SAVEEXEC_B64(33, ALL, "u64 scc exec = u64 exec"),
  S_XOR_SAVEEXEC_B64(34, ALL, "u64 scc exec = u64 exec"),
  S_ANDN2_SAVEEXEC_B64(35, ALL, "u64 scc exec = u64 exec"),
  S_ORN2_SAVEEXEC_B64(36, ALL, "u64 scc exec = u64 exec"),
  S_NAND_SAVEEXEC_B64(37, ALL, "u64 scc exec = u64 exec"),
  S_NOR_SAVEEXEC_B64(38, ALL, "u64 scc exec = u64 exec"),
  S_XNOR_SAVEEXEC_B64(39, ALL, "u64 scc exec = u64 exec"),
  S_QUADMASK_B32(40, ALL, "u32 scc = u32"),
  S_QUADMASK_B64(41, ALL, "u64 scc = u64"),
  S_ABS_I32(48, ALL, "i32 scc = i32"),
  S_ANDN1_SAVEEXEC_B64(51, FROM_GFX900, "u64 scc exec = u64 exec"),
  S_ORN1_SAVEEXEC_B64(52, FROM_GFX900, "u64 scc exec = u64 exec"),
  S_BITREPLICATE_B64_B32(55, FROM_GFX900, "u64 = u32");

  private final Row row;

  Sop1(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.SOP1, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
