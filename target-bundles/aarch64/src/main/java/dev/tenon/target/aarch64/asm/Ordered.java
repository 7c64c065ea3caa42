package dev.tenon.target.aarch64.asm;

/** Accesses that acquire, release or begin an exclusive sequence. The address is one register. */
public enum Ordered {
  LDAR(0x08DFFC00),
  STLR(0x089FFC00),
  LDXR(0x085F7C00),
  LDAXR(0x085FFC00);

  final int bits;

  Ordered(int bits) {
    this.bits = bits;
  }
}
