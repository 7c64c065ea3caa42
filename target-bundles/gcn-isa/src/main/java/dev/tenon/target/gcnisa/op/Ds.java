package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX900;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX90A;
import static dev.tenon.target.gcnisa.op.Trait.ATOMIC;
import static dev.tenon.target.gcnisa.op.Trait.CROSS_LANE;
import static dev.tenon.target.gcnisa.op.Trait.HIGH_HALF;
import static dev.tenon.target.gcnisa.op.Trait.KEEPS_HALF;
import static dev.tenon.target.gcnisa.op.Trait.LOAD;
import static dev.tenon.target.gcnisa.op.Trait.STORE;
import static dev.tenon.target.gcnisa.op.Trait.TWO_OFFSETS;

import dev.tenon.target.gcnisa.Chips;

/** Shared memory, and the exchanges between lanes that pass through its hardware. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Ds implements Opcode {
  DS_ADD_U32(0, ALL, "= at u32", ATOMIC),
  DS_SUB_U32(1, ALL, "= at u32", ATOMIC),
  DS_RSUB_U32(2, ALL, "= at u32", ATOMIC),
  DS_INC_U32(3, ALL, "= at u32", ATOMIC),
  DS_DEC_U32(4, ALL, "= at u32", ATOMIC),
  DS_MIN_I32(5, ALL, "= at i32", ATOMIC),
  DS_MAX_I32(6, ALL, "= at i32", ATOMIC),
  DS_MIN_U32(7, ALL, "= at u32", ATOMIC),
  DS_MAX_U32(8, ALL, "= at u32", ATOMIC),
  DS_AND_B32(9, ALL, "= at u32", ATOMIC),
  DS_OR_B32(10, ALL, "= at u32", ATOMIC),
  DS_XOR_B32(11, ALL, "= at u32", ATOMIC),
  DS_MSKOR_B32(12, ALL, "= at u32 u32", ATOMIC),
  DS_WRITE_B32(13, ALL, "= at u32", STORE),
  DS_WRITE2_B32(14, ALL, "= at u32 u32", STORE, TWO_OFFSETS),
  DS_WRITE2ST64_B32(15, ALL, "= at u32 u32", STORE, TWO_OFFSETS),
  DS_CMPST_B32(16, ALL, "= at u32 u32", ATOMIC),
  DS_CMPST_F32(17, ALL, "= at f32 f32", ATOMIC),
  DS_MIN_F32(18, ALL, "= at f32", ATOMIC),
  DS_MAX_F32(19, ALL, "= at f32", ATOMIC),
  DS_ADD_F32(21, ALL, "= at f32", ATOMIC),
  DS_WRITE_B8(30, ALL, "= at u8", STORE),
  DS_WRITE_B16(31, ALL, "= at u16", STORE),
  DS_ADD_RTN_U32(32, ALL, "u32 = at u32", ATOMIC),
  DS_SUB_RTN_U32(33, ALL, "u32 = at u32", ATOMIC),
  DS_RSUB_RTN_U32(34, ALL, "u32 = at u32", ATOMIC),
  DS_INC_RTN_U32(35, ALL, "u32 = at u32", ATOMIC),
  DS_DEC_RTN_U32(36, ALL, "u32 = at u32", ATOMIC),
  DS_MIN_RTN_I32(37, ALL, "i32 = at i32", ATOMIC),
  DS_MAX_RTN_I32(38, ALL, "i32 = at i32", ATOMIC),
  DS_MIN_RTN_U32(39, ALL, "u32 = at u32", ATOMIC),
  DS_MAX_RTN_U32(40, ALL, "u32 = at u32", ATOMIC),
  DS_AND_RTN_B32(41, ALL, "u32 = at u32", ATOMIC),
  DS_OR_RTN_B32(42, ALL, "u32 = at u32", ATOMIC),
  DS_XOR_RTN_B32(43, ALL, "u32 = at u32", ATOMIC),
  DS_MSKOR_RTN_B32(44, ALL, "u32 = at u32 u32", ATOMIC),
  DS_WRXCHG_RTN_B32(45, ALL, "u32 = at u32", ATOMIC),
  DS_CMPST_RTN_B32(48, ALL, "u32 = at u32 u32", ATOMIC),
  DS_CMPST_RTN_F32(49, ALL, "f32 = at f32 f32", ATOMIC),
  DS_MIN_RTN_F32(50, ALL, "f32 = at f32", ATOMIC),
  DS_MAX_RTN_F32(51, ALL, "f32 = at f32", ATOMIC),
  DS_ADD_RTN_F32(53, ALL, "f32 = at f32", ATOMIC),
  DS_READ_B32(54, ALL, "u32 = at", LOAD),
  DS_READ2_B32(55, ALL, "u64 = at", LOAD, TWO_OFFSETS),
  DS_READ2ST64_B32(56, ALL, "u64 = at", LOAD, TWO_OFFSETS),
  DS_READ_I8(57, ALL, "i8 = at", LOAD),
  DS_READ_U8(58, ALL, "u8 = at", LOAD),
  DS_READ_I16(59, ALL, "i16 = at", LOAD),
  DS_READ_U16(60, ALL, "u16 = at", LOAD),
  DS_SWIZZLE_B32(61, ALL, "u32 = at", CROSS_LANE),
  DS_PERMUTE_B32(62, ALL, "u32 = at u32", CROSS_LANE),
  DS_BPERMUTE_B32(63, ALL, "u32 = at u32", CROSS_LANE),
  DS_ADD_U64(64, ALL, "= at u64", ATOMIC),
  DS_SUB_U64(65, ALL, "= at u64", ATOMIC),
  DS_RSUB_U64(66, ALL, "= at u64", ATOMIC),
  DS_INC_U64(67, ALL, "= at u64", ATOMIC),
  DS_DEC_U64(68, ALL, "= at u64", ATOMIC),
  DS_MIN_I64(69, ALL, "= at i64", ATOMIC),
  DS_MAX_I64(70, ALL, "= at i64", ATOMIC),
  DS_MIN_U64(71, ALL, "= at u64", ATOMIC),
  DS_MAX_U64(72, ALL, "= at u64", ATOMIC),
  DS_AND_B64(73, ALL, "= at u64", ATOMIC),
  DS_OR_B64(74, ALL, "= at u64", ATOMIC),
  DS_XOR_B64(75, ALL, "= at u64", ATOMIC),
  DS_MSKOR_B64(76, ALL, "= at u64 u64", ATOMIC),
  DS_WRITE_B64(77, ALL, "= at u64", STORE),
  DS_WRITE2_B64(78, ALL, "= at u64 u64", STORE, TWO_OFFSETS),
  DS_WRITE2ST64_B64(79, ALL, "= at u64 u64", STORE, TWO_OFFSETS),
  DS_CMPST_B64(80, ALL, "= at u64 u64", ATOMIC),
  DS_CMPST_F64(81, ALL, "= at f64 f64", ATOMIC),
  DS_MIN_F64(82, ALL, "= at f64", ATOMIC),
  DS_MAX_F64(83, ALL, "= at f64", ATOMIC),
  DS_WRITE_B8_D16_HI(84, FROM_GFX900, "= at u8", STORE, HIGH_HALF),
  DS_WRITE_B16_D16_HI(85, FROM_GFX900, "= at u16", STORE, HIGH_HALF),
  DS_READ_U8_D16(86, FROM_GFX900, "u8 = at", LOAD, KEEPS_HALF),
  DS_READ_U8_D16_HI(87, FROM_GFX900, "u8 = at", LOAD, KEEPS_HALF, HIGH_HALF),
  DS_READ_I8_D16(88, FROM_GFX900, "i8 = at", LOAD, KEEPS_HALF),
  DS_READ_I8_D16_HI(89, FROM_GFX900, "i8 = at", LOAD, KEEPS_HALF, HIGH_HALF),
  DS_READ_U16_D16(90, FROM_GFX900, "u16 = at", LOAD, KEEPS_HALF),
  DS_READ_U16_D16_HI(91, FROM_GFX900, "u16 = at", LOAD, KEEPS_HALF, HIGH_HALF),
  DS_ADD_F64(92, FROM_GFX90A, "= at f64", ATOMIC),
  DS_ADD_RTN_U64(96, ALL, "u64 = at u64", ATOMIC),
  DS_SUB_RTN_U64(97, ALL, "u64 = at u64", ATOMIC),
  DS_RSUB_RTN_U64(98, ALL, "u64 = at u64", ATOMIC),
  DS_INC_RTN_U64(99, ALL, "u64 = at u64", ATOMIC),
  DS_DEC_RTN_U64(100, ALL, "u64 = at u64", ATOMIC),
  DS_MIN_RTN_I64(101, ALL, "i64 = at i64", ATOMIC),
  DS_MAX_RTN_I64(102, ALL, "i64 = at i64", ATOMIC),
  DS_MIN_RTN_U64(103, ALL, "u64 = at u64", ATOMIC),
  DS_MAX_RTN_U64(104, ALL, "u64 = at u64", ATOMIC),
  DS_AND_RTN_B64(105, ALL, "u64 = at u64", ATOMIC),
  DS_OR_RTN_B64(106, ALL, "u64 = at u64", ATOMIC),
  DS_XOR_RTN_B64(107, ALL, "u64 = at u64", ATOMIC),
  DS_MSKOR_RTN_B64(108, ALL, "u64 = at u64 u64", ATOMIC),
  DS_WRXCHG_RTN_B64(109, ALL, "u64 = at u64", ATOMIC),
  DS_CMPST_RTN_B64(112, ALL, "u64 = at u64 u64", ATOMIC),
  DS_CMPST_RTN_F64(113, ALL, "f64 = at f64 f64", ATOMIC),
  DS_MIN_RTN_F64(114, ALL, "f64 = at f64", ATOMIC),
  DS_MAX_RTN_F64(115, ALL, "f64 = at f64", ATOMIC),
  DS_READ_B64(118, ALL, "u64 = at", LOAD),
  DS_READ2_B64(119, ALL, "b128 = at", LOAD, TWO_OFFSETS),
  DS_READ2ST64_B64(120, ALL, "b128 = at", LOAD, TWO_OFFSETS),
  DS_ADD_RTN_F64(124, FROM_GFX90A, "f64 = at f64", ATOMIC),
  DS_WRITE_B96(222, ALL, "= at b96", STORE),
  DS_WRITE_B128(223, ALL, "= at b128", STORE),
  DS_READ_B96(254, ALL, "b96 = at", LOAD),
  DS_READ_B128(255, ALL, "b128 = at", LOAD);

  private final Row row;

  Ds(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.DS, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
