package dev.tenon.target.x86.asm;

/** Instructions without operands. */
public enum Plain {
  RET(0xC3),
  CDQ(0x99),
  CQO(0x4899),
  INT3(0xCC),
  PAUSE(0xF390),
  VZEROUPPER(0xC5F877);

  /** Up to three bytes, the first in the high position. */
  final int bytes;

  Plain(int bytes) {
    this.bytes = bytes;
  }
}
