package dev.tenon.target.x86.asm;

/**
 * Two-operand integer instructions, in all four sizes. The opcodes are those of the wide forms; the
 * byte form of each is one less.
 */
public enum Alu {
  ADD(0x01, 0x03, 0x81, 0),
  OR(0x09, 0x0B, 0x81, 1),
  AND(0x21, 0x23, 0x81, 4),
  SUB(0x29, 0x2B, 0x81, 5),
  XOR(0x31, 0x33, 0x81, 6),
  CMP(0x39, 0x3B, 0x81, 7),
  TEST(0x85, 0x85, 0xF7, 0),
  MOV(0x89, 0x8B, 0xC7, 0);

  final int fromRegister;
  final int toRegister;
  final int withImmediate;
  final int extension;

  Alu(int fromRegister, int toRegister, int withImmediate, int extension) {
    this.fromRegister = fromRegister;
    this.toRegister = toRegister;
    this.withImmediate = withImmediate;
    this.extension = extension;
  }

  /** Whether there is a form whose immediate is one sign-extended byte. */
  boolean hasShortImmediate() {
    return withImmediate == 0x81;
  }
}
