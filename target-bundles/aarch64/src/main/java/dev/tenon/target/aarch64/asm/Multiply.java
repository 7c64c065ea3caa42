package dev.tenon.target.aarch64.asm;

/** A product added to or taken from a third register. The long ones multiply two words. */
public enum Multiply {
  MADD(0x1B000000),
  MSUB(0x1B008000),
  SMADDL(0x9B200000),
  SMSUBL(0x9B208000),
  UMADDL(0x9BA00000);

  final int bits;

  Multiply(int bits) {
    this.bits = bits;
  }
}
