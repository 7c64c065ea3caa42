package dev.tenon.target.aarch64.asm;

/** Arithmetic on one float or double. */
public enum Floating {
  FMOV(1, 0x1E204000),
  FABS(1, 0x1E20C000),
  FNEG(1, 0x1E214000),
  FSQRT(1, 0x1E21C000),
  /** Rounds to the nearest integer, up, or down. */
  FRINTN(1, 0x1E244000),
  FRINTP(1, 0x1E24C000),
  FRINTM(1, 0x1E254000),
  FMUL(2, 0x1E200800),
  FDIV(2, 0x1E201800),
  FADD(2, 0x1E202800),
  FSUB(2, 0x1E203800),
  FMAX(2, 0x1E204800),
  FMIN(2, 0x1E205800),
  /** {@code a * b + c}, {@code -a * b + c}, {@code -a * b - c} and {@code a * b - c}. */
  FMADD(3, 0x1F000000),
  FMSUB(3, 0x1F008000),
  FNMADD(3, 0x1F200000),
  FNMSUB(3, 0x1F208000);

  final int inputs;
  final int bits;

  Floating(int inputs, int bits) {
    this.inputs = inputs;
    this.bits = bits;
  }
}
