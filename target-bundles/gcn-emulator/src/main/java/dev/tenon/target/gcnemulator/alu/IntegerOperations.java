package dev.tenon.target.gcnemulator.alu;

import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import dev.tenon.target.gcnisa.op.Vop3p;

/** The vector ALU's operations on integers and bits. */
final class IntegerOperations {
  private IntegerOperations() {}

  static void addTo(Table table) {
    sums(table);
    products(table);
    orders(table);
    logic(table);
    shifts(table);
    bytes(table);
  }

  private static void sums(Table table) {
    table.value(
        (a, b, _) -> a + b,
        Vop2.V_ADD_U32,
        Vop3.V_ADD_I32,
        Vop2.V_ADD_U16,
        Vop3.V_ADD_I16,
        Vop3p.V_PK_ADD_U16,
        Vop3p.V_PK_ADD_I16);
    table.value(
        (a, b, _) -> a - b,
        Vop2.V_SUB_U32,
        Vop3.V_SUB_I32,
        Vop2.V_SUB_U16,
        Vop3.V_SUB_I16,
        Vop3p.V_PK_SUB_U16,
        Vop3p.V_PK_SUB_I16);
    table.value((a, b, _) -> b - a, Vop2.V_SUBREV_U32, Vop2.V_SUBREV_U16);
    table.carrying((a, b, _) -> a + b, Vop2.V_ADD_CO_U32);
    table.carrying((a, b, _) -> a - b, Vop2.V_SUB_CO_U32);
    table.carrying((a, b, _) -> b - a, Vop2.V_SUBREV_CO_U32);
    table.carrying((a, b, carry) -> a + b + carry, Vop2.V_ADDC_CO_U32);
    table.carrying((a, b, borrow) -> a - b - borrow, Vop2.V_SUBB_CO_U32);
    table.carrying((a, b, borrow) -> b - a - borrow, Vop2.V_SUBBREV_CO_U32);
    table.value((a, b, c) -> a + b + c, Vop3.V_ADD3_U32);
    table.value((a, b, c) -> (a ^ b) + c, Vop3.V_XAD_U32);
    table.value((a, b, c) -> (a << (b & 31)) + c, Vop3.V_LSHL_ADD_U32);
    table.value((a, b, c) -> (a << (b & 7)) + c, Vop3.V_LSHL_ADD_U64);
    table.value((a, b, c) -> (a + b) << (c & 31), Vop3.V_ADD_LSHL_U32);
  }

  private static void products(Table table) {
    table.value((a, b, _) -> a * b, Vop3.V_MUL_LO_U32, Vop2.V_MUL_LO_U16, Vop3p.V_PK_MUL_LO_U16);
    table.value((a, b, _) -> (a * b) >> 32, Vop3.V_MUL_HI_U32, Vop3.V_MUL_HI_I32);
    table.value((a, b, _) -> signed24(a, b), Vop2.V_MUL_I32_I24);
    table.value((a, b, _) -> signed24(a, b) >> 32, Vop2.V_MUL_HI_I32_I24);
    table.value((a, b, c) -> signed24(a, b) + c, Vop3.V_MAD_I32_I24);
    table.value((a, b, _) -> unsigned24(a, b), Vop2.V_MUL_U32_U24);
    table.value((a, b, _) -> unsigned24(a, b) >> 32, Vop2.V_MUL_HI_U32_U24);
    table.value((a, b, c) -> unsigned24(a, b) + c, Vop3.V_MAD_U32_U24);
    Operation mad = (a, b, c) -> a * b + c;
    table.value(
        mad,
        Vop3.V_MAD_U16,
        Vop3.V_MAD_I16,
        Vop3.V_MAD_LEGACY_U16,
        Vop3.V_MAD_LEGACY_I16,
        Vop3p.V_PK_MAD_U16,
        Vop3p.V_PK_MAD_I16);
    table.value(
        mad, Vop3.V_MAD_U32_U16, Vop3.V_MAD_I32_I16, Vop3.V_MAD_U64_U32, Vop3.V_MAD_I64_I32);
    // The flag is bit 64 of the sum.
    table.flag((a, b, c) -> Long.compareUnsigned(a * b + c, c) < 0, Vop3.V_MAD_U64_U32);
    table.flag((a, b, c) -> ((a * b) & c) + (((a * b) ^ c) >> 1) < 0, Vop3.V_MAD_I64_I32);
  }

  private static void orders(Table table) {
    table.value(
        (a, b, _) -> Math.min(a, b),
        Vop2.V_MIN_I32,
        Vop2.V_MIN_U32,
        Vop2.V_MIN_I16,
        Vop2.V_MIN_U16,
        Vop3p.V_PK_MIN_I16,
        Vop3p.V_PK_MIN_U16);
    table.value(
        (a, b, _) -> Math.max(a, b),
        Vop2.V_MAX_I32,
        Vop2.V_MAX_U32,
        Vop2.V_MAX_I16,
        Vop2.V_MAX_U16,
        Vop3p.V_PK_MAX_I16,
        Vop3p.V_PK_MAX_U16);
    table.value(
        (a, b, c) -> Math.min(a, Math.min(b, c)),
        Vop3.V_MIN3_I32,
        Vop3.V_MIN3_U32,
        Vop3.V_MIN3_I16,
        Vop3.V_MIN3_U16);
    table.value(
        (a, b, c) -> Math.max(a, Math.max(b, c)),
        Vop3.V_MAX3_I32,
        Vop3.V_MAX3_U32,
        Vop3.V_MAX3_I16,
        Vop3.V_MAX3_U16);
    table.value(Bits::median, Vop3.V_MED3_I32, Vop3.V_MED3_U32, Vop3.V_MED3_I16, Vop3.V_MED3_U16);
  }

  private static void logic(Table table) {
    table.value(
        (a, _, _) -> a,
        Vop1.V_MOV_B32,
        Vop1.V_MOV_B64,
        Vop1.V_ACCVGPR_MOV_B32,
        Vop3p.V_ACCVGPR_READ_B32,
        Vop3p.V_ACCVGPR_WRITE_B32);
    table.value((a, b, mask) -> mask != 0 ? b : a, Vop2.V_CNDMASK_B32);
    table.value((a, _, _) -> ~a, Vop1.V_NOT_B32);
    table.value((a, b, _) -> a & b, Vop2.V_AND_B32);
    table.value((a, b, _) -> a | b, Vop2.V_OR_B32);
    table.value((a, b, _) -> a ^ b, Vop2.V_XOR_B32);
    table.value((a, b, _) -> ~(a ^ b), Vop2.V_XNOR_B32);
    table.value((a, b, c) -> (a & b) | c, Vop3.V_AND_OR_B32);
    table.value((a, b, c) -> a | b | c, Vop3.V_OR3_B32);
    table.value((a, b, c) -> (a & b) | (~a & c), Vop3.V_BFI_B32);
    table.value((a, _, _) -> Long.reverse(a) >>> 32, Vop1.V_BFREV_B32);
    table.value((a, _, _) -> Bits.leadingZeros(a, 32), Vop1.V_FFBH_U32);
    table.value((a, _, _) -> Bits.leadingSigns(a, 32), Vop1.V_FFBH_I32);
    table.value((a, _, _) -> Bits.lowestOne(a), Vop1.V_FFBL_B32);
    table.value((a, b, _) -> Long.bitCount(a) + b, Vop3.V_BCNT_U32_B32);
    table.value((a, b, lane) -> Long.bitCount(a & Bits.ones(lane)) + b, Vop3.V_MBCNT_LO_U32_B32);
    table.value(
        (a, b, lane) -> Long.bitCount((a << 32) & Bits.ones(lane)) + b, Vop3.V_MBCNT_HI_U32_B32);
  }

  private static void shifts(Table table) {
    table.value((a, b, _) -> b << (a & 15), Vop2.V_LSHLREV_B16, Vop3p.V_PK_LSHLREV_B16);
    table.value(
        (a, b, _) -> b >> (a & 15),
        Vop2.V_LSHRREV_B16,
        Vop2.V_ASHRREV_I16,
        Vop3p.V_PK_LSHRREV_B16,
        Vop3p.V_PK_ASHRREV_I16);
    table.value((a, b, _) -> b << (a & 31), Vop2.V_LSHLREV_B32);
    table.value((a, b, _) -> b >> (a & 31), Vop2.V_LSHRREV_B32, Vop2.V_ASHRREV_I32);
    table.value((a, b, _) -> b << a, Vop3.V_LSHLREV_B64);
    table.value((a, b, _) -> b >>> a, Vop3.V_LSHRREV_B64);
    table.value((a, b, _) -> b >> a, Vop3.V_ASHRREV_I64);
    table.value((a, b, c) -> (a << (b & 31)) | c, Vop3.V_LSHL_OR_B32);
    table.value((a, b, c) -> Bits.unsigned(a >> (b & 31), (int) c & 31), Vop3.V_BFE_U32);
    table.value((a, b, c) -> Bits.signed(a >> (b & 31), (int) c & 31), Vop3.V_BFE_I32);
    table.value((a, b, _) -> Bits.ones(a & 31) << (b & 31), Vop3.V_BFM_B32);
    table.value((a, b, c) -> (a << 32 | b) >> (c & 31), Vop3.V_ALIGNBIT_B32);
    table.value((a, b, c) -> (a << 32 | b) >> (8 * (c & 3)), Vop3.V_ALIGNBYTE_B32);
  }

  private static void bytes(Table table) {
    table.value((a, b, c) -> permute(a << 32 | b, c), Vop3.V_PERM_B32);
    table.value(IntegerOperations::average, Vop3.V_LERP_U8);
    table.value((a, b, c) -> distance(a, b, 8) + c, Vop3.V_SAD_U8);
    table.value((a, b, c) -> (distance(a, b, 8) << 16) + c, Vop3.V_SAD_HI_U8);
    table.value((a, b, c) -> distance(a, b, 16) + c, Vop3.V_SAD_U16);
    table.value((a, b, c) -> distance(a, b, 32) + c, Vop3.V_SAD_U32);
    table.value((a, b, c) -> distance(a & nonZeroBytes(b), b, 8) + c, Vop3.V_MSAD_U8);
    table.value((a, b, _) -> Bits.insert(a, 16, 16, b), Vop3.V_PACK_B32_F16);
    table.value((a, b, _) -> packSaturated(a, b, ValueType.U16), Vop3.V_CVT_PK_U16_U32);
    table.value((a, b, _) -> packSaturated(a, b, ValueType.I16), Vop3.V_CVT_PK_I16_I32);
  }

  private static long signed24(long a, long b) {
    return Bits.signed(a, 24) * Bits.signed(b, 24);
  }

  private static long unsigned24(long a, long b) {
    return Bits.unsigned(a, 24) * Bits.unsigned(b, 24);
  }

  /** Selectors 0 to 7 pick a byte, 8 to 11 the sign of a word, 12 zeros and the others ones. */
  private static long permute(long bytes, long selectors) {
    long result = 0;
    for (int at = 0; at < 32; at += 8) {
      long selector = selectors >> at & 0xFF;
      long picked;
      if (selector < 8) {
        picked = bytes >> (8 * selector);
      } else if (selector < 12) {
        picked = Bits.signed(bytes >> (16 * (selector - 8)), 16) >> 15;
      } else {
        picked = selector == 12 ? 0 : -1;
      }
      result = Bits.insert(result, at, 8, picked);
    }
    return result;
  }

  private static long average(long a, long b, long rounding) {
    long result = 0;
    for (int at = 0; at < 32; at += 8) {
      result |= ((a >> at & 0xFF) + (b >> at & 0xFF) + (rounding >> at & 1)) >> 1 << at;
    }
    return result;
  }

  private static long distance(long a, long b, int width) {
    long sum = 0;
    for (int at = 0; at < 32; at += width) {
      sum += Math.abs(Bits.unsigned(a >> at, width) - Bits.unsigned(b >> at, width));
    }
    return sum;
  }

  private static long nonZeroBytes(long bits) {
    long mask = 0;
    for (int at = 0; at < 32; at += 8) {
      mask |= (bits >> at & 0xFF) == 0 ? 0 : 0xFFL << at;
    }
    return mask;
  }

  private static long packSaturated(long low, long high, ValueType half) {
    return Bits.insert(Bits.saturate(low, half), 16, 16, Bits.saturate(high, half));
  }
}
