package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX900;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX906;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX90A;
import static dev.tenon.target.gcnisa.Chips.ONLY_GFX942;
import static dev.tenon.target.gcnisa.Chips.UNTIL_GFX90A;
import static dev.tenon.target.gcnisa.op.Trait.KEEPS_HALF;
import static dev.tenon.target.gcnisa.op.Trait.SATURATES;
import static dev.tenon.target.gcnisa.op.Trait.SHORT_ONLY;

import dev.tenon.target.gcnisa.Chips;

/** Vector operations on two sources. The carry ops have their GFX9 names on every chip. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Vop2 implements Opcode {
  V_CNDMASK_B32(0, ALL, "u32 = f32 f32 mask"),
  V_ADD_F32(1, ALL, "f32 = f32 f32"),
  V_SUB_F32(2, ALL, "f32 = f32 f32"),
  V_SUBREV_F32(3, ALL, "f32 = f32 f32"),
  V_FMAC_F64(4, FROM_GFX90A, "f64 = f64 f64 tied:f64"),
  V_MUL_F32(5, ALL, "f32 = f32 f32"),
  V_MUL_I32_I24(6, ALL, "i32 = i32 i32", SATURATES),
  V_MUL_HI_I32_I24(7, ALL, "i32 = i32 i32"),
  V_MUL_U32_U24(8, ALL, "u32 = u32 u32", SATURATES),
  V_MUL_HI_U32_U24(9, ALL, "u32 = u32 u32"),
  V_MIN_F32(10, ALL, "f32 = f32 f32"),
  V_MAX_F32(11, ALL, "f32 = f32 f32"),
  V_MIN_I32(12, ALL, "i32 = i32 i32"),
  V_MAX_I32(13, ALL, "i32 = i32 i32"),
  V_MIN_U32(14, ALL, "u32 = u32 u32"),
  V_MAX_U32(15, ALL, "u32 = u32 u32"),
  V_LSHRREV_B32(16, ALL, "u32 = u32 u32"),
  V_ASHRREV_I32(17, ALL, "i32 = i32 i32"),
  V_LSHLREV_B32(18, ALL, "u32 = u32 u32"),
  V_AND_B32(19, ALL, "u32 = u32 u32"),
  V_OR_B32(20, ALL, "u32 = u32 u32"),
  V_XOR_B32(21, ALL, "u32 = u32 u32"),
  V_MAC_F32(22, UNTIL_GFX90A, "f32 = f32 f32 tied:f32"),
  V_FMAMK_F32(23, ONLY_GFX942, "f32 = f32 k:f32 f32", SHORT_ONLY),
  V_MADMK_F32(23, UNTIL_GFX90A, "f32 = f32 k:f32 f32", SHORT_ONLY),
  V_FMAAK_F32(24, ONLY_GFX942, "f32 = f32 f32 k:f32", SHORT_ONLY),
  V_MADAK_F32(24, UNTIL_GFX90A, "f32 = f32 f32 k:f32", SHORT_ONLY),
  V_ADD_CO_U32(25, ALL, "u32 mask = u32 u32", SATURATES),
  V_SUB_CO_U32(26, ALL, "u32 mask = u32 u32", SATURATES),
  V_SUBREV_CO_U32(27, ALL, "u32 mask = u32 u32", SATURATES),
  V_ADDC_CO_U32(28, ALL, "u32 mask = u32 u32 mask", SATURATES),
  V_SUBB_CO_U32(29, ALL, "u32 mask = u32 u32 mask", SATURATES),
  V_SUBBREV_CO_U32(30, ALL, "u32 mask = u32 u32 mask", SATURATES),
  V_ADD_F16(31, ALL, "f16 = f16 f16"),
  V_SUB_F16(32, ALL, "f16 = f16 f16"),
  V_SUBREV_F16(33, ALL, "f16 = f16 f16"),
  V_MUL_F16(34, ALL, "f16 = f16 f16"),
  V_MAC_F16(35, ALL, "f16 = f16 f16 tied:f16", KEEPS_HALF),
  V_MADMK_F16(36, ALL, "f16 = f16 k:f16 f16", SHORT_ONLY, KEEPS_HALF),
  V_MADAK_F16(37, ALL, "f16 = f16 f16 k:f16", SHORT_ONLY, KEEPS_HALF),
  V_ADD_U16(38, ALL, "u16 = u16 u16", SATURATES),
  V_SUB_U16(39, ALL, "u16 = u16 u16", SATURATES),
  V_SUBREV_U16(40, ALL, "u16 = u16 u16", SATURATES),
  V_MUL_LO_U16(41, ALL, "u16 = u16 u16"),
  V_LSHLREV_B16(42, ALL, "u16 = u16 u16"),
  V_LSHRREV_B16(43, ALL, "u16 = u16 u16"),
  V_ASHRREV_I16(44, ALL, "i16 = i16 i16"),
  V_MAX_F16(45, ALL, "f16 = f16 f16"),
  V_MIN_F16(46, ALL, "f16 = f16 f16"),
  V_MAX_U16(47, ALL, "u16 = u16 u16"),
  V_MAX_I16(48, ALL, "i16 = i16 i16"),
  V_MIN_U16(49, ALL, "u16 = u16 u16"),
  V_MIN_I16(50, ALL, "i16 = i16 i16"),
  V_LDEXP_F16(51, ALL, "f16 = f16 i32"),
  V_ADD_U32(52, FROM_GFX900, "u32 = u32 u32", SATURATES),
  V_SUB_U32(53, FROM_GFX900, "u32 = u32 u32", SATURATES),
  V_SUBREV_U32(54, FROM_GFX900, "u32 = u32 u32", SATURATES),
  V_FMAC_F32(59, FROM_GFX906, "f32 = f32 f32 tied:f32"),
  V_XNOR_B32(61, FROM_GFX906, "u32 = u32 u32");

  private final Row row;

  Vop2(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.VOP2, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
