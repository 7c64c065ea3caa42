package dev.tenon.target.gcnisa;

/** How the chips differ, apart from which opcodes they have and which hazards. */
public enum Feature {
  /** SDWA takes SGPRs, inline constants and omod, and a comparison may write any SGPR pair. */
  SDWA_SCALARS(Chips.FROM_GFX900),
  /** SDWA works on {@code v_mac}. */
  SDWA_MAC(Chips.ONLY_GFX803),
  /** An SDWA comparison may clamp. */
  SDWA_COMPARE_CLAMP(Chips.ONLY_GFX803),
  /** VOP3 picks halves of registers with opsel. */
  OPSEL(Chips.FROM_GFX900),
  /** Some 16-bit operations keep the other half of their result's register. */
  HALF_WRITES(Chips.FROM_GFX900),
  /** Flat instructions have an offset, and there are global and scratch instructions. */
  FLAT_OFFSETS(Chips.FROM_GFX900),
  /** A scalar load's immediate offset is signed, and may be added to an SGPR's. */
  SMEM_SIGNED_OFFSETS(Chips.FROM_GFX900),
  /** Shared memory ends at the address in m0, which a kernel must set. */
  LDS_LIMIT_IN_M0(Chips.ONLY_GFX803),
  /** Accesses may be replayed after a page fault, so a clause must not overwrite its sources. */
  XNACK(Chips.FROM_GFX900),
  /** Registers may have ECC, under which a d16 load writes the whole dword. */
  SRAM_ECC(Chips.FROM_GFX906),
  /** A tuple of VGPRs starts at an even one. */
  ALIGNED_VGPRS(Chips.FROM_GFX90A),
  /** A 64-bit shift goes wrong if its count is in the last VGPR that the wave has. */
  SHIFT_COUNT_FAULT(Chips.ONLY_GFX90A),
  /** There is a second vector file, a0 to a255. */
  ACCUMULATORS(Chips.FROM_GFX90A),
  /** The three work-item ids arrive in v0, ten bits each. */
  PACKED_WORK_ITEM_IDS(Chips.FROM_GFX90A),
  /** Vector memory has a third cache bit. */
  SYSTEM_COHERENCE_BIT(Chips.FROM_GFX90A),
  /** The cache bits name a scope, and are spelled sc0, nt and sc1. */
  CACHE_SCOPES(Chips.ONLY_GFX942),
  /** The hardware sets up flat_scratch, and a scratch instruction needs no address register. */
  ARCHITECTED_SCRATCH(Chips.ONLY_GFX942),
  /** {@code s_barrier} may be reached with memory accesses in flight. */
  BARRIER_BACKS_OFF(Chips.FROM_GFX90A);

  final Chips chips;

  Feature(Chips chips) {
    this.chips = chips;
  }
}
