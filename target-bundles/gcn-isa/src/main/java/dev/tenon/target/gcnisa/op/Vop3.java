package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX900;
import static dev.tenon.target.gcnisa.Chips.ONLY_GFX942;
import static dev.tenon.target.gcnisa.Chips.UNTIL_GFX90A;
import static dev.tenon.target.gcnisa.op.Trait.KEEPS_HALF;
import static dev.tenon.target.gcnisa.op.Trait.OPSEL;
import static dev.tenon.target.gcnisa.op.Trait.READS_LANE;
import static dev.tenon.target.gcnisa.op.Trait.SATURATES;
import static dev.tenon.target.gcnisa.op.Trait.WIDE_SHIFT;

import dev.tenon.target.gcnisa.Chips;

/**
 * Vector operations that have only the long encoding. The legacy ops have their GFX9 names on every
 * chip.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum Vop3 implements Opcode {
  V_MAD_F32(449, UNTIL_GFX90A, "f32 = f32 f32 f32"),
  V_MAD_I32_I24(450, ALL, "i32 = i32 i32 i32", SATURATES),
  V_MAD_U32_U24(451, ALL, "u32 = u32 u32 u32", SATURATES),
  V_BFE_U32(456, ALL, "u32 = u32 u32 u32"),
  V_BFE_I32(457, ALL, "i32 = i32 i32 i32"),
  V_BFI_B32(458, ALL, "u32 = u32 u32 u32"),
  V_FMA_F32(459, ALL, "f32 = f32 f32 f32"),
  V_FMA_F64(460, ALL, "f64 = f64 f64 f64"),
  V_LERP_U8(461, ALL, "u32 = u32 u32 u32"),
  V_ALIGNBIT_B32(462, ALL, "u32 = u32 u32 u32"),
  V_ALIGNBYTE_B32(463, ALL, "u32 = u32 u32 u32"),
  V_MIN3_F32(464, ALL, "f32 = f32 f32 f32"),
  V_MIN3_I32(465, ALL, "i32 = i32 i32 i32"),
  V_MIN3_U32(466, ALL, "u32 = u32 u32 u32"),
  V_MAX3_F32(467, ALL, "f32 = f32 f32 f32"),
  V_MAX3_I32(468, ALL, "i32 = i32 i32 i32"),
  V_MAX3_U32(469, ALL, "u32 = u32 u32 u32"),
  V_MED3_F32(470, ALL, "f32 = f32 f32 f32"),
  V_MED3_I32(471, ALL, "i32 = i32 i32 i32"),
  V_MED3_U32(472, ALL, "u32 = u32 u32 u32"),
  V_SAD_U8(473, ALL, "u32 = u32 u32 u32", SATURATES),
  V_SAD_HI_U8(474, ALL, "u32 = u32 u32 u32", SATURATES),
  V_SAD_U16(475, ALL, "u32 = u32 u32 u32", SATURATES),
  V_SAD_U32(476, ALL, "u32 = u32 u32 u32", SATURATES),
  V_DIV_FIXUP_F32(478, ALL, "f32 = f32 f32 f32"),
  V_DIV_FIXUP_F64(479, ALL, "f64 = f64 f64 f64"),
  V_DIV_SCALE_F32(480, ALL, "f32 mask = f32 f32 f32"),
  V_DIV_SCALE_F64(481, ALL, "f64 mask = f64 f64 f64"),
  V_DIV_FMAS_F32(482, ALL, "f32 = f32 f32 f32 vcc"),
  V_DIV_FMAS_F64(483, ALL, "f64 = f64 f64 f64 vcc"),
  V_MSAD_U8(484, ALL, "u32 = u32 u32 u32", SATURATES),
  V_MAD_U64_U32(488, ALL, "u64 mask = u32 u32 u64", SATURATES),
  V_MAD_I64_I32(489, ALL, "i64 mask = i32 i32 i64", SATURATES),
  V_MAD_LEGACY_F16(490, ALL, "f16 = f16 f16 f16"),
  V_MAD_LEGACY_U16(491, ALL, "u16 = u16 u16 u16", SATURATES),
  V_MAD_LEGACY_I16(492, ALL, "i16 = i16 i16 i16", SATURATES),
  V_PERM_B32(493, ALL, "u32 = u32 u32 u32"),
  V_FMA_LEGACY_F16(494, ALL, "f16 = f16 f16 f16"),
  V_DIV_FIXUP_LEGACY_F16(495, ALL, "f16 = f16 f16 f16"),
  V_MAD_U32_U16(497, FROM_GFX900, "u32 = u16 u16 u32", SATURATES, OPSEL),
  V_MAD_I32_I16(498, FROM_GFX900, "i32 = i16 i16 i32", SATURATES, OPSEL),
  V_XAD_U32(499, FROM_GFX900, "u32 = u32 u32 u32"),
  V_MIN3_F16(500, FROM_GFX900, "f16 = f16 f16 f16", OPSEL, KEEPS_HALF),
  V_MIN3_I16(501, FROM_GFX900, "i16 = i16 i16 i16", SATURATES, OPSEL, KEEPS_HALF),
  V_MIN3_U16(502, FROM_GFX900, "u16 = u16 u16 u16", SATURATES, OPSEL, KEEPS_HALF),
  V_MAX3_F16(503, FROM_GFX900, "f16 = f16 f16 f16", OPSEL, KEEPS_HALF),
  V_MAX3_I16(504, FROM_GFX900, "i16 = i16 i16 i16", SATURATES, OPSEL, KEEPS_HALF),
  V_MAX3_U16(505, FROM_GFX900, "u16 = u16 u16 u16", SATURATES, OPSEL, KEEPS_HALF),
  V_MED3_F16(506, FROM_GFX900, "f16 = f16 f16 f16", OPSEL, KEEPS_HALF),
  V_MED3_I16(507, FROM_GFX900, "i16 = i16 i16 i16", SATURATES, OPSEL, KEEPS_HALF),
  V_MED3_U16(508, FROM_GFX900, "u16 = u16 u16 u16", SATURATES, OPSEL, KEEPS_HALF),
  V_LSHL_ADD_U32(509, FROM_GFX900, "u32 = u32 u32 u32"),
  V_ADD_LSHL_U32(510, FROM_GFX900, "u32 = u32 u32 u32"),
  V_ADD3_U32(511, FROM_GFX900, "u32 = u32 u32 u32"),
  V_LSHL_OR_B32(512, FROM_GFX900, "u32 = u32 u32 u32"),
  V_AND_OR_B32(513, FROM_GFX900, "u32 = u32 u32 u32"),
  V_OR3_B32(514, FROM_GFX900, "u32 = u32 u32 u32"),
  V_MAD_F16(515, FROM_GFX900, "f16 = f16 f16 f16", OPSEL, KEEPS_HALF),
  V_MAD_U16(516, FROM_GFX900, "u16 = u16 u16 u16", SATURATES, OPSEL, KEEPS_HALF),
  V_MAD_I16(517, FROM_GFX900, "i16 = i16 i16 i16", SATURATES, OPSEL, KEEPS_HALF),
  V_FMA_F16(518, FROM_GFX900, "f16 = f16 f16 f16", OPSEL, KEEPS_HALF),
  V_DIV_FIXUP_F16(519, FROM_GFX900, "f16 = f16 f16 f16", OPSEL, KEEPS_HALF),
  V_LSHL_ADD_U64(520, ONLY_GFX942, "u64 = u64 u32 u64"),
  V_ADD_F64(640, ALL, "f64 = f64 f64"),
  V_MUL_F64(641, ALL, "f64 = f64 f64"),
  V_MIN_F64(642, ALL, "f64 = f64 f64"),
  V_MAX_F64(643, ALL, "f64 = f64 f64"),
  V_LDEXP_F64(644, ALL, "f64 = f64 i32"),
  V_MUL_LO_U32(645, ALL, "u32 = u32 u32"),
  V_MUL_HI_U32(646, ALL, "u32 = u32 u32"),
  V_MUL_HI_I32(647, ALL, "i32 = i32 i32"),
  V_LDEXP_F32(648, ALL, "f32 = f32 i32"),
  V_READLANE_B32(649, ALL, "u32 = u32 u32", READS_LANE),
  V_WRITELANE_B32(650, ALL, "u32 = u32 u32 tied:u32"),
  V_BCNT_U32_B32(651, ALL, "u32 = u32 u32"),
  V_MBCNT_LO_U32_B32(652, ALL, "u32 = u32 u32"),
  V_MBCNT_HI_U32_B32(653, ALL, "u32 = u32 u32"),
  V_LSHLREV_B64(655, ALL, "u64 = u32 u64", WIDE_SHIFT),
  V_LSHRREV_B64(656, ALL, "u64 = u32 u64", WIDE_SHIFT),
  V_ASHRREV_I64(657, ALL, "i64 = u32 i64", WIDE_SHIFT),
  V_BFM_B32(659, ALL, "u32 = u32 u32"),
  V_CVT_PKRTZ_F16_F32(662, ALL, "pf16 = f32 f32"),
  V_CVT_PK_U16_U32(663, ALL, "u32 = u32 u32"),
  V_CVT_PK_I16_I32(664, ALL, "u32 = i32 i32"),
  V_ADD_I32(668, FROM_GFX900, "i32 = i32 i32", SATURATES),
  V_SUB_I32(669, FROM_GFX900, "i32 = i32 i32", SATURATES),
  V_ADD_I16(670, FROM_GFX900, "i16 = i16 i16", SATURATES, OPSEL, KEEPS_HALF),
  V_SUB_I16(671, FROM_GFX900, "i16 = i16 i16", SATURATES, OPSEL, KEEPS_HALF),
  V_PACK_B32_F16(672, FROM_GFX900, "u32 = f16 f16", OPSEL);

  private final Row row;

  Vop3(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.VOP3, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
