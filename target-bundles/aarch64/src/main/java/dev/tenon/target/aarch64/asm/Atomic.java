package dev.tenon.target.aarch64.asm;

/**
 * Accesses with two registers and an address in a third. An A acquires and an L releases. All but
 * the first two need LSE.
 */
public enum Atomic {
  /** The first register becomes zero if the second could be stored. */
  STXR(0x08007C00),
  STLXR(0x0800FC00),
  /** The first has the expected value and gets the one found. The second is stored. */
  CAS(0x08A07C00),
  CASA(0x08E07C00),
  CASL(0x08A0FC00),
  CASAL(0x08E0FC00),
  /** The first is stored or added. The second gets the value found. */
  SWP(0x38208000),
  SWPA(0x38A08000),
  SWPL(0x38608000),
  SWPAL(0x38E08000),
  LDADD(0x38200000),
  LDADDA(0x38A00000),
  LDADDL(0x38600000),
  LDADDAL(0x38E00000);

  final int bits;

  Atomic(int bits) {
    this.bits = bits;
  }
}
