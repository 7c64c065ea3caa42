package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX900;
import static dev.tenon.target.gcnisa.Chips.FROM_GFX90A;
import static dev.tenon.target.gcnisa.Chips.ONLY_GFX90A;
import static dev.tenon.target.gcnisa.Chips.ONLY_GFX942;
import static dev.tenon.target.gcnisa.op.Trait.ATOMIC;
import static dev.tenon.target.gcnisa.op.Trait.HIGH_HALF;
import static dev.tenon.target.gcnisa.op.Trait.KEEPS_HALF;
import static dev.tenon.target.gcnisa.op.Trait.LOAD;
import static dev.tenon.target.gcnisa.op.Trait.STORE;

import dev.tenon.target.gcnisa.Chips;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;

/**
 * The accesses of vector memory. The four formats share their numbers, so an opcode is an access
 * {@link #in} a format. An atomic gives the old value if it has {@code glc}; otherwise its result
 * is absent. A compare-and-swap's data is the new value, then the expected one.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum Vmem {
  LOAD_UBYTE(16, ALL, "u8 = at", LOAD),
  LOAD_SBYTE(17, ALL, "i8 = at", LOAD),
  LOAD_USHORT(18, ALL, "u16 = at", LOAD),
  LOAD_SSHORT(19, ALL, "i16 = at", LOAD),
  LOAD_DWORD(20, ALL, "u32 = at", LOAD),
  LOAD_DWORDX2(21, ALL, "u64 = at", LOAD),
  LOAD_DWORDX3(22, ALL, "b96 = at", LOAD),
  LOAD_DWORDX4(23, ALL, "b128 = at", LOAD),
  STORE_BYTE(24, ALL, "= at u8", STORE),
  STORE_BYTE_D16_HI(25, FROM_GFX900, "= at u8", STORE, HIGH_HALF),
  STORE_SHORT(26, ALL, "= at u16", STORE),
  STORE_SHORT_D16_HI(27, FROM_GFX900, "= at u16", STORE, HIGH_HALF),
  STORE_DWORD(28, ALL, "= at u32", STORE),
  STORE_DWORDX2(29, ALL, "= at u64", STORE),
  STORE_DWORDX3(30, ALL, "= at b96", STORE),
  STORE_DWORDX4(31, ALL, "= at b128", STORE),
  LOAD_UBYTE_D16(32, FROM_GFX900, "u8 = at", LOAD, KEEPS_HALF),
  LOAD_UBYTE_D16_HI(33, FROM_GFX900, "u8 = at", LOAD, KEEPS_HALF, HIGH_HALF),
  LOAD_SBYTE_D16(34, FROM_GFX900, "i8 = at", LOAD, KEEPS_HALF),
  LOAD_SBYTE_D16_HI(35, FROM_GFX900, "i8 = at", LOAD, KEEPS_HALF, HIGH_HALF),
  LOAD_SHORT_D16(36, FROM_GFX900, "u16 = at", LOAD, KEEPS_HALF),
  LOAD_SHORT_D16_HI(37, FROM_GFX900, "u16 = at", LOAD, KEEPS_HALF, HIGH_HALF),
  WBL2(40, FROM_GFX90A, "="),
  INV(41, ONLY_GFX942, "="),
  INVL2(41, ONLY_GFX90A, "="),
  WBINVL1(62, ALL, "="),
  WBINVL1_VOL(63, ALL, "="),
  ATOMIC_SWAP(64, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_CMPSWAP(65, ALL, "u32 = at u64", ATOMIC),
  ATOMIC_ADD(66, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_SUB(67, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_SMIN(68, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_UMIN(69, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_SMAX(70, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_UMAX(71, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_AND(72, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_OR(73, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_XOR(74, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_INC(75, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_DEC(76, ALL, "u32 = at u32", ATOMIC),
  ATOMIC_ADD_F32(77, FROM_GFX90A, "f32 = at f32", ATOMIC),
  ATOMIC_ADD_F64(79, FROM_GFX90A, "f64 = at f64", ATOMIC),
  ATOMIC_MIN_F64(80, FROM_GFX90A, "f64 = at f64", ATOMIC),
  ATOMIC_MAX_F64(81, FROM_GFX90A, "f64 = at f64", ATOMIC),
  ATOMIC_SWAP_X2(96, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_CMPSWAP_X2(97, ALL, "u64 = at b128", ATOMIC),
  ATOMIC_ADD_X2(98, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_SUB_X2(99, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_SMIN_X2(100, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_UMIN_X2(101, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_SMAX_X2(102, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_UMAX_X2(103, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_AND_X2(104, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_OR_X2(105, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_XOR_X2(106, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_INC_X2(107, ALL, "u64 = at u64", ATOMIC),
  ATOMIC_DEC_X2(108, ALL, "u64 = at u64", ATOMIC);

  private final Map<Format, VmemOpcode> opcodes = new EnumMap<>(Format.class);

  Vmem(int number, Chips chips, String signature, Trait... traits) {
    add(Format.BUFFER, number, chips, signature, traits);
    if (traits.length == 0) {
      return; // The cache's controls are buffer instructions.
    }
    Chips segmented = chips == ALL ? FROM_GFX900 : chips;
    add(Format.FLAT, number, signature.startsWith("f32") ? ONLY_GFX942 : chips, signature, traits);
    add(Format.GLOBAL, number, segmented, signature, traits);
    if (traits[0] != ATOMIC) {
      add(Format.SCRATCH, number, segmented, signature, traits);
    }
  }

  private void add(Format format, int number, Chips chips, String signature, Trait... traits) {
    Row row = Row.of(format + "_" + name(), format, number, chips, signature, traits);
    opcodes.put(format, new VmemOpcode(this, row));
  }

  /** The opcode in {@code FLAT}, {@code GLOBAL}, {@code SCRATCH} or {@code BUFFER}. */
  public VmemOpcode in(Format format) {
    VmemOpcode opcode = opcodes.get(format);
    if (opcode == null) {
      throw new IllegalArgumentException(this + " has no " + format + " form");
    }
    return opcode;
  }

  Collection<VmemOpcode> opcodes() {
    return opcodes.values();
  }
}
