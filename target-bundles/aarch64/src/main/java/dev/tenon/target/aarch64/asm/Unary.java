package dev.tenon.target.aarch64.asm;

/** Operations on one general register. */
public enum Unary {
  RBIT(0x5AC00000, 0xDAC00000),
  REV(0x5AC00800, 0xDAC00C00),
  CLZ(0x5AC01000, 0xDAC01000);

  final int word;
  final int doubleWord;

  Unary(int word, int doubleWord) {
    this.word = word;
    this.doubleWord = doubleWord;
  }
}
