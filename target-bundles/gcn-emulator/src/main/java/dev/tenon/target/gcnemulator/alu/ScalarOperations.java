package dev.tenon.target.gcnemulator.alu;

import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sop2;
import dev.tenon.target.gcnisa.op.Sopc;
import dev.tenon.target.gcnisa.op.Sopk;

/** The scalar ALU. The immediate of SOPK comes after the operands. */
final class ScalarOperations {
  private static final long QUAD = 0xF;

  private ScalarOperations() {}

  static void addTo(Table table) {
    moves(table);
    arithmetic(table);
    logic(table);
    fields(table);
    counts(table);
    comparisons(table);
  }

  private static void moves(Table table) {
    table.value((a, _, _) -> a, Sop1.S_MOV_B32, Sop1.S_MOV_B64, Sopk.S_MOVK_I32);
    table.value(
        (a, b, scc) -> scc != 0 ? a : b,
        Sop2.S_CSELECT_B32,
        Sop2.S_CSELECT_B64,
        Sop1.S_CMOV_B32,
        Sop1.S_CMOV_B64);
    table.value((old, scc, immediate) -> scc != 0 ? immediate : old, Sopk.S_CMOVK_I32);
    table.value((a, _, _) -> (byte) a, Sop1.S_SEXT_I32_I8);
    table.value((a, _, _) -> (short) a, Sop1.S_SEXT_I32_I16);
    table.value((a, b, _) -> Bits.insert(a, 16, 16, b), Sop2.S_PACK_LL_B32_B16);
    table.value((a, b, _) -> Bits.insert(b, 0, 16, a), Sop2.S_PACK_LH_B32_B16);
    table.value((a, b, _) -> Bits.insert(b, 0, 16, a >>> 16), Sop2.S_PACK_HH_B32_B16);
  }

  private static void arithmetic(Table table) {
    table.carrying((a, b, _) -> a + b, Sop2.S_ADD_U32, Sop2.S_ADD_I32, Sopk.S_ADDK_I32);
    table.carrying((a, b, _) -> a - b, Sop2.S_SUB_U32, Sop2.S_SUB_I32);
    table.carrying((a, b, carry) -> a + b + carry, Sop2.S_ADDC_U32);
    table.carrying((a, b, borrow) -> a - b - borrow, Sop2.S_SUBB_U32);
    table.carrying((a, b, _) -> (a << 1) + b, Sop2.S_LSHL1_ADD_U32);
    table.carrying((a, b, _) -> (a << 2) + b, Sop2.S_LSHL2_ADD_U32);
    table.carrying((a, b, _) -> (a << 3) + b, Sop2.S_LSHL3_ADD_U32);
    table.carrying((a, b, _) -> (a << 4) + b, Sop2.S_LSHL4_ADD_U32);
    table.value((a, b, _) -> a * b, Sop2.S_MUL_I32, Sopk.S_MULK_I32);
    table.value((a, b, _) -> (a * b) >> 32, Sop2.S_MUL_HI_U32, Sop2.S_MUL_HI_I32);
    table.value((a, b, _) -> Math.min(a, b), Sop2.S_MIN_I32, Sop2.S_MIN_U32);
    table.flag((a, b, _) -> a < b, Sop2.S_MIN_I32, Sop2.S_MIN_U32);
    table.value((a, b, _) -> Math.max(a, b), Sop2.S_MAX_I32, Sop2.S_MAX_U32);
    table.flag((a, b, _) -> a > b, Sop2.S_MAX_I32, Sop2.S_MAX_U32);
    table.value((a, _, _) -> Math.abs(a), Sop1.S_ABS_I32);
    table.value((a, b, _) -> Math.abs(Bits.signed(a - b, 32)), Sop2.S_ABSDIFF_I32);
  }

  /** For an opcode that saves exec, this is the new exec. */
  private static void logic(Table table) {
    table.value((a, _, _) -> ~a, Sop1.S_NOT_B32, Sop1.S_NOT_B64);
    table.value((a, b, _) -> a & b, Sop2.S_AND_B32, Sop2.S_AND_B64, Sop1.S_AND_SAVEEXEC_B64);
    table.value((a, b, _) -> a | b, Sop2.S_OR_B32, Sop2.S_OR_B64, Sop1.S_OR_SAVEEXEC_B64);
    table.value((a, b, _) -> a ^ b, Sop2.S_XOR_B32, Sop2.S_XOR_B64, Sop1.S_XOR_SAVEEXEC_B64);
    table.value((a, b, _) -> a & ~b, Sop2.S_ANDN2_B32, Sop2.S_ANDN2_B64, Sop1.S_ANDN2_SAVEEXEC_B64);
    table.value((a, b, _) -> a | ~b, Sop2.S_ORN2_B32, Sop2.S_ORN2_B64, Sop1.S_ORN2_SAVEEXEC_B64);
    table.value((a, b, _) -> ~(a & b), Sop2.S_NAND_B32, Sop2.S_NAND_B64, Sop1.S_NAND_SAVEEXEC_B64);
    table.value((a, b, _) -> ~(a | b), Sop2.S_NOR_B32, Sop2.S_NOR_B64, Sop1.S_NOR_SAVEEXEC_B64);
    table.value((a, b, _) -> ~(a ^ b), Sop2.S_XNOR_B32, Sop2.S_XNOR_B64, Sop1.S_XNOR_SAVEEXEC_B64);
    table.value((a, b, _) -> ~a & b, Sop1.S_ANDN1_SAVEEXEC_B64);
    table.value((a, b, _) -> ~a | b, Sop1.S_ORN1_SAVEEXEC_B64);
  }

  private static void fields(Table table) {
    table.value((a, b, _) -> a << (b & 31), Sop2.S_LSHL_B32);
    table.value((a, b, _) -> a << b, Sop2.S_LSHL_B64);
    table.value((a, b, _) -> a >> (b & 31), Sop2.S_LSHR_B32, Sop2.S_ASHR_I32);
    table.value((a, b, _) -> a >>> b, Sop2.S_LSHR_B64);
    table.value((a, b, _) -> a >> b, Sop2.S_ASHR_I64);
    table.value((a, b, _) -> Bits.ones(a & 31) << (b & 31), Sop2.S_BFM_B32);
    table.value((a, b, _) -> Bits.ones(a & 63) << b, Sop2.S_BFM_B64);
    table.value((a, b, _) -> Bits.unsigned(a >> (b & 31), width(b)), Sop2.S_BFE_U32);
    table.value((a, b, _) -> Bits.signed(a >> (b & 31), width(b)), Sop2.S_BFE_I32);
    table.value((a, b, _) -> Bits.unsigned(a >>> b, width(b)), Sop2.S_BFE_U64);
    table.value((a, b, _) -> Bits.signed(a >> b, width(b)), Sop2.S_BFE_I64);
    table.value((bit, old, _) -> old & ~(1L << (bit & 31)), Sop1.S_BITSET0_B32);
    table.value((bit, old, _) -> old & ~(1L << bit), Sop1.S_BITSET0_B64);
    table.value((bit, old, _) -> old | (1L << (bit & 31)), Sop1.S_BITSET1_B32);
    table.value((bit, old, _) -> old | (1L << bit), Sop1.S_BITSET1_B64);
    table.value((a, _, _) -> Long.reverse(a) >>> 32, Sop1.S_BREV_B32);
    table.value((a, _, _) -> Long.reverse(a), Sop1.S_BREV_B64);
    table.value((a, _, _) -> quads(a), Sop1.S_QUADMASK_B32, Sop1.S_QUADMASK_B64);
    table.value(
        (a, _, _) -> Long.expand(quads(a), 0x1111_1111_1111_1111L) * QUAD,
        Sop1.S_WQM_B32,
        Sop1.S_WQM_B64);
    table.value(
        (a, _, _) -> Long.expand(a, 0x5555_5555_5555_5555L) * 3, Sop1.S_BITREPLICATE_B64_B32);
  }

  private static void counts(Table table) {
    table.value((a, _, _) -> 32L - Long.bitCount(a), Sop1.S_BCNT0_I32_B32);
    table.value((a, _, _) -> Long.bitCount(~a), Sop1.S_BCNT0_I32_B64);
    table.value((a, _, _) -> Long.bitCount(a), Sop1.S_BCNT1_I32_B32, Sop1.S_BCNT1_I32_B64);
    table.value((a, _, _) -> Bits.lowestOne(Bits.unsigned(~a, 32)), Sop1.S_FF0_I32_B32);
    table.value((a, _, _) -> Bits.lowestOne(~a), Sop1.S_FF0_I32_B64);
    table.value((a, _, _) -> Bits.lowestOne(a), Sop1.S_FF1_I32_B32, Sop1.S_FF1_I32_B64);
    table.value((a, _, _) -> Bits.leadingZeros(a, 32), Sop1.S_FLBIT_I32_B32);
    table.value((a, _, _) -> Bits.leadingZeros(a, 64), Sop1.S_FLBIT_I32_B64);
    table.value((a, _, _) -> Bits.leadingSigns(a, 32), Sop1.S_FLBIT_I32);
    table.value((a, _, _) -> Bits.leadingSigns(a, 64), Sop1.S_FLBIT_I32_I64);
  }

  private static void comparisons(Table table) {
    table.flag(
        (a, b, _) -> a == b,
        Sopc.S_CMP_EQ_I32,
        Sopc.S_CMP_EQ_U32,
        Sopk.S_CMPK_EQ_I32,
        Sopk.S_CMPK_EQ_U32,
        Sopc.S_CMP_EQ_U64);
    table.flag(
        (a, b, _) -> a != b,
        Sopc.S_CMP_LG_I32,
        Sopc.S_CMP_LG_U32,
        Sopk.S_CMPK_LG_I32,
        Sopk.S_CMPK_LG_U32,
        Sopc.S_CMP_LG_U64);
    table.flag(
        (a, b, _) -> a > b,
        Sopc.S_CMP_GT_I32,
        Sopc.S_CMP_GT_U32,
        Sopk.S_CMPK_GT_I32,
        Sopk.S_CMPK_GT_U32);
    table.flag(
        (a, b, _) -> a >= b,
        Sopc.S_CMP_GE_I32,
        Sopc.S_CMP_GE_U32,
        Sopk.S_CMPK_GE_I32,
        Sopk.S_CMPK_GE_U32);
    table.flag(
        (a, b, _) -> a < b,
        Sopc.S_CMP_LT_I32,
        Sopc.S_CMP_LT_U32,
        Sopk.S_CMPK_LT_I32,
        Sopk.S_CMPK_LT_U32);
    table.flag(
        (a, b, _) -> a <= b,
        Sopc.S_CMP_LE_I32,
        Sopc.S_CMP_LE_U32,
        Sopk.S_CMPK_LE_I32,
        Sopk.S_CMPK_LE_U32);
    table.flag((a, b, _) -> (a >> (b & 31) & 1) == 0, Sopc.S_BITCMP0_B32);
    table.flag((a, b, _) -> (a >> (b & 31) & 1) != 0, Sopc.S_BITCMP1_B32);
    table.flag((a, b, _) -> (a >> b & 1) == 0, Sopc.S_BITCMP0_B64);
    table.flag((a, b, _) -> (a >> b & 1) != 0, Sopc.S_BITCMP1_B64);
  }

  private static int width(long field) {
    return (int) Math.min(Long.SIZE, field >> 16 & 0x7F);
  }

  /** A bit for each four that are not all zero. */
  private static long quads(long bits) {
    long quads = 0;
    for (int quad = 0; quad < Long.SIZE / 4; quad++) {
      quads |= Bits.flag((bits >>> (4 * quad) & QUAD) != 0) << quad;
    }
    return quads;
  }
}
