package dev.tenon.target.x86.asm;

/** Integer instructions with one explicit operand. Multiplication and division use rdx:rax. */
public enum Unary {
  NOT(2),
  NEG(3),
  MUL(4),
  IMUL(5),
  DIV(6),
  IDIV(7);

  final int extension;

  Unary(int extension) {
    this.extension = extension;
  }
}
