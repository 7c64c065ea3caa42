package dev.tenon.target.aarch64.asm;

/** Instructions without operands. */
public enum Plain {
  NOP(0xD503201F),
  YIELD(0xD503203F),
  RET(0xD65F03C0),
  /** A breakpoint, for places that are never reached. */
  BRK(0xD4200000),
  ISB(0xD5033FDF),
  /** Orders all earlier accesses before all later ones. */
  DMB_ISH(0xD5033BBF),
  /** Orders earlier loads before all later accesses. */
  DMB_ISHLD(0xD50339BF),
  /** Orders earlier stores before later stores. */
  DMB_ISHST(0xD5033ABF),
  /** A jump and a call to themselves, whose distance the host fills in. They reach 128 MB. */
  PATCHABLE_JUMP(0x14000000),
  PATCHABLE_CALL(0x94000000);

  final int bits;

  Plain(int bits) {
    this.bits = bits;
  }
}
