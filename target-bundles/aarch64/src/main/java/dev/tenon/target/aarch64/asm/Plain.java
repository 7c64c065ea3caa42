package dev.tenon.target.aarch64.asm;

import org.jspecify.annotations.Nullable;

/** Instructions without operands. */
public enum Plain {
  NOP(0xD503201F, "nop"),
  YIELD(0xD503203F, "yield"),
  RET(0xD65F03C0, "ret"),
  /** A breakpoint, for places that are never reached. */
  BRK(0xD4200000, "brk #0"),
  /** Signs the link register, with a modifier of zero. An older processor takes it for a nop. */
  PACIAZ(0xD503231F, "paciaz"),
  /** Checks and removes that signature. */
  AUTIAZ(0xD503239F, "autiaz"),
  ISB(0xD5033FDF, "isb"),
  /** Orders all earlier accesses before all later ones. */
  DMB_ISH(0xD5033BBF, "dmb ish"),
  /** Orders earlier loads before all later accesses. */
  DMB_ISHLD(0xD50339BF, "dmb ishld"),
  /** Orders earlier stores before later stores. */
  DMB_ISHST(0xD5033ABF, "dmb ishst"),
  /** A jump and a call to themselves, whose distance the host fills in. They reach 128 MB. */
  PATCHABLE_JUMP(0x14000000, null),
  PATCHABLE_CALL(0x94000000, null);

  final int bits;

  /** Null if it is the caller who knows what a listing should say. */
  final @Nullable String text;

  Plain(int bits, @Nullable String text) {
    this.text = text;
    this.bits = bits;
  }
}
