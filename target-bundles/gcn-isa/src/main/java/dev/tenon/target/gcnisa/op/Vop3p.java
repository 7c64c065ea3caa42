package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.FROM_GFX900;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX906;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX90A;
import static dev.tenon.target.gcnisa.Chips.ONLY_GFX900;
import static dev.tenon.target.gcnisa.op.Trait.HIGH_HALF;
import static dev.tenon.target.gcnisa.op.Trait.KEEPS_HALF;
import static dev.tenon.target.gcnisa.op.Trait.MIX;
import static dev.tenon.target.gcnisa.op.Trait.PACKED;

import dev.tenon.target.gcnisa.Chips;

/** Vector operations on two packed values, or on mixed precisions. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Vop3p implements Opcode {
  V_PK_MAD_I16(0, FROM_GFX900, "pi16 = pi16 pi16 pi16", PACKED),
  V_PK_MUL_LO_U16(1, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_ADD_I16(2, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_SUB_I16(3, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_LSHLREV_B16(4, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_LSHRREV_B16(5, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_ASHRREV_I16(6, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_MAX_I16(7, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_MIN_I16(8, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_MAD_U16(9, FROM_GFX900, "pi16 = pi16 pi16 pi16", PACKED),
  V_PK_ADD_U16(10, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_SUB_U16(11, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_MAX_U16(12, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_MIN_U16(13, FROM_GFX900, "pi16 = pi16 pi16", PACKED),
  V_PK_FMA_F16(14, FROM_GFX900, "pf16 = pf16 pf16 pf16", PACKED),
  V_PK_ADD_F16(15, FROM_GFX900, "pf16 = pf16 pf16", PACKED),
  V_PK_MUL_F16(16, FROM_GFX900, "pf16 = pf16 pf16", PACKED),
  V_PK_MIN_F16(17, FROM_GFX900, "pf16 = pf16 pf16", PACKED),
  V_PK_MAX_F16(18, FROM_GFX900, "pf16 = pf16 pf16", PACKED),
  V_FMA_MIX_F32(32, FROM_GFX906, "f32 = f32 f32 f32", MIX),
  V_MAD_MIX_F32(32, ONLY_GFX900, "f32 = f32 f32 f32", MIX),
  V_FMA_MIXLO_F16(33, FROM_GFX906, "f16 = f32 f32 f32", MIX, KEEPS_HALF),
  V_MAD_MIXLO_F16(33, ONLY_GFX900, "f16 = f32 f32 f32", MIX, KEEPS_HALF),
  V_FMA_MIXHI_F16(34, FROM_GFX906, "f16 = f32 f32 f32", MIX, KEEPS_HALF, HIGH_HALF),
  V_MAD_MIXHI_F16(34, ONLY_GFX900, "f16 = f32 f32 f32", MIX, KEEPS_HALF, HIGH_HALF),
  V_PK_FMA_F32(48, FROM_GFX90A, "pf32 = pf32 pf32 pf32", PACKED),
  V_PK_MUL_F32(49, FROM_GFX90A, "pf32 = pf32 pf32", PACKED),
  V_PK_ADD_F32(50, FROM_GFX90A, "pf32 = pf32 pf32", PACKED),
  V_PK_MOV_B32(51, FROM_GFX90A, "pf32 = pf32 pf32", PACKED),
  V_ACCVGPR_READ_B32(88, FROM_GFX90A, "u32 = u32"),
  V_ACCVGPR_WRITE_B32(89, FROM_GFX90A, "u32 = u32");

  private final Row row;

  Vop3p(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.VOP3P, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
