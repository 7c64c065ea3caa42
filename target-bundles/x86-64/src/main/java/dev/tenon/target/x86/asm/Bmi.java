package dev.tenon.target.x86.asm;

/** Three-operand integer instructions of BMI1 and BMI2, 32 or 64 bits wide. */
public enum Bmi {
  /** {@code source & ~other}. */
  ANDN(0, 0x0F38F2),
  /** {@code source << other}. */
  SHLX(0x66, 0x0F38F7),
  /** {@code source >>> other}. */
  SHRX(0xF2, 0x0F38F7),
  /** {@code source >> other}. */
  SARX(0xF3, 0x0F38F7);

  final int prefix;
  final int opcode;

  Bmi(int prefix, int opcode) {
    this.prefix = prefix;
    this.opcode = opcode;
  }
}
