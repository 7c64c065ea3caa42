package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX900;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX90A;
import static dev.tenon.target.gcnisa.Chips.ONLY_GFX942;
import static dev.tenon.target.gcnisa.op.Trait.READS_LANE;
import static dev.tenon.target.gcnisa.op.Trait.SHORT_ONLY;
import static dev.tenon.target.gcnisa.op.Trait.TRANSCENDENTAL;

import dev.tenon.target.gcnisa.Chips;

/** Vector operations on one source. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Vop1 implements Opcode {
  V_NOP(0, ALL, "=", SHORT_ONLY),
  V_MOV_B32(1, ALL, "u32 = u32"),
  V_READFIRSTLANE_B32(2, ALL, "u32 = u32", SHORT_ONLY, READS_LANE),
  V_CVT_I32_F64(3, ALL, "i32 = f64"),
  V_CVT_F64_I32(4, ALL, "f64 = i32"),
  V_CVT_F32_I32(5, ALL, "f32 = i32"),
  V_CVT_F32_U32(6, ALL, "f32 = u32"),
  V_CVT_U32_F32(7, ALL, "u32 = f32"),
  V_CVT_I32_F32(8, ALL, "i32 = f32"),
  V_CVT_F16_F32(10, ALL, "f16 = f32"),
  V_CVT_F32_F16(11, ALL, "f32 = f16"),
  V_CVT_RPI_I32_F32(12, ALL, "i32 = f32"),
  V_CVT_FLR_I32_F32(13, ALL, "i32 = f32"),
  V_CVT_F32_F64(15, ALL, "f32 = f64"),
  V_CVT_F64_F32(16, ALL, "f64 = f32"),
  V_CVT_F32_UBYTE0(17, ALL, "f32 = u32"),
  V_CVT_F32_UBYTE1(18, ALL, "f32 = u32"),
  V_CVT_F32_UBYTE2(19, ALL, "f32 = u32"),
  V_CVT_F32_UBYTE3(20, ALL, "f32 = u32"),
  V_CVT_U32_F64(21, ALL, "u32 = f64"),
  V_CVT_F64_U32(22, ALL, "f64 = u32"),
  V_TRUNC_F64(23, ALL, "f64 = f64"),
  V_CEIL_F64(24, ALL, "f64 = f64"),
  V_RNDNE_F64(25, ALL, "f64 = f64"),
  V_FLOOR_F64(26, ALL, "f64 = f64"),
  V_FRACT_F32(27, ALL, "f32 = f32"),
  V_TRUNC_F32(28, ALL, "f32 = f32"),
  V_CEIL_F32(29, ALL, "f32 = f32"),
  V_RNDNE_F32(30, ALL, "f32 = f32"),
  V_FLOOR_F32(31, ALL, "f32 = f32"),
  V_EXP_F32(32, ALL, "f32 = f32", TRANSCENDENTAL),
  V_LOG_F32(33, ALL, "f32 = f32", TRANSCENDENTAL),
  V_RCP_F32(34, ALL, "f32 = f32", TRANSCENDENTAL),
  V_RCP_IFLAG_F32(35, ALL, "f32 = f32", TRANSCENDENTAL),
  V_RSQ_F32(36, ALL, "f32 = f32", TRANSCENDENTAL),
  V_RCP_F64(37, ALL, "f64 = f64", TRANSCENDENTAL),
  V_RSQ_F64(38, ALL, "f64 = f64", TRANSCENDENTAL),
  V_SQRT_F32(39, ALL, "f32 = f32", TRANSCENDENTAL),
  V_SQRT_F64(40, ALL, "f64 = f64", TRANSCENDENTAL),
  V_SIN_F32(41, ALL, "f32 = f32", TRANSCENDENTAL),
  V_COS_F32(42, ALL, "f32 = f32", TRANSCENDENTAL),
  V_NOT_B32(43, ALL, "u32 = u32"),
  V_BFREV_B32(44, ALL, "u32 = u32"),
  V_FFBH_U32(45, ALL, "u32 = u32"),
  V_FFBL_B32(46, ALL, "u32 = u32"),
  V_FFBH_I32(47, ALL, "i32 = i32"),
  V_FREXP_EXP_I32_F64(48, ALL, "i32 = f64"),
  V_FREXP_MANT_F64(49, ALL, "f64 = f64"),
  V_FRACT_F64(50, ALL, "f64 = f64"),
  V_FREXP_EXP_I32_F32(51, ALL, "i32 = f32"),
  V_FREXP_MANT_F32(52, ALL, "f32 = f32"),
  V_MOV_B64(56, ONLY_GFX942, "u64 = u64"),
  V_CVT_F16_U16(57, ALL, "f16 = u16"),
  V_CVT_F16_I16(58, ALL, "f16 = i16"),
  V_CVT_U16_F16(59, ALL, "u16 = f16"),
  V_CVT_I16_F16(60, ALL, "i16 = f16"),
  V_RCP_F16(61, ALL, "f16 = f16", TRANSCENDENTAL),
  V_SQRT_F16(62, ALL, "f16 = f16", TRANSCENDENTAL),
  V_RSQ_F16(63, ALL, "f16 = f16", TRANSCENDENTAL),
  V_LOG_F16(64, ALL, "f16 = f16", TRANSCENDENTAL),
  V_EXP_F16(65, ALL, "f16 = f16", TRANSCENDENTAL),
  V_FREXP_MANT_F16(66, ALL, "f16 = f16"),
  V_FREXP_EXP_I16_F16(67, ALL, "i16 = f16"),
  V_FLOOR_F16(68, ALL, "f16 = f16"),
  V_CEIL_F16(69, ALL, "f16 = f16"),
  V_TRUNC_F16(70, ALL, "f16 = f16"),
  V_RNDNE_F16(71, ALL, "f16 = f16"),
  V_FRACT_F16(72, ALL, "f16 = f16"),
  V_SIN_F16(73, ALL, "f16 = f16", TRANSCENDENTAL),
  V_COS_F16(74, ALL, "f16 = f16", TRANSCENDENTAL),
  V_SWAP_B32(81, FROM_GFX900, "u32 other:u32 = u32 tied:u32", SHORT_ONLY),
  V_ACCVGPR_MOV_B32(82, FROM_GFX90A, "u32 = u32", SHORT_ONLY);

  private final Row row;

  Vop1(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.VOP1, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
