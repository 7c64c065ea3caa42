package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.op.Trait.LOAD;

import dev.tenon.target.gcnisa.Chips;

/** Scalar memory. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Smem implements Opcode {
  S_LOAD_DWORD(0, ALL, "u32 = at", LOAD),
  S_LOAD_DWORDX2(1, ALL, "u64 = at", LOAD),
  S_LOAD_DWORDX4(2, ALL, "b128 = at", LOAD),
  S_LOAD_DWORDX8(3, ALL, "b256 = at", LOAD),
  S_LOAD_DWORDX16(4, ALL, "b512 = at", LOAD),
  S_DCACHE_INV(32, ALL, "="),
  S_DCACHE_WB(33, ALL, "="),
  S_DCACHE_INV_VOL(34, ALL, "="),
  S_DCACHE_WB_VOL(35, ALL, "="),
  S_MEMTIME(36, ALL, "u64 =", LOAD),
  S_MEMREALTIME(37, ALL, "u64 =", LOAD);

  private final Row row;

  Smem(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.SMEM, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
