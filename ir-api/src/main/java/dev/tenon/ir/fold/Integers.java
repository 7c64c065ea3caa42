package dev.tenon.ir.fold;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;

/** The integer ops on constants, which are held sign-extended in a {@code long}. */
final class Integers {
  private Integers() {}

  /** The low bits that the kind holds, as a constant of that kind. */
  static long wrap(Kind kind, long bits) {
    return kind == Kind.I64 ? bits : kind == Kind.I1 ? bits & 1 : (int) bits;
  }

  static long unsigned(Kind kind, long bits) {
    return kind == Kind.I64 ? bits : bits & 0xffff_ffffL;
  }

  /** The distance by which a shift with this count moves a value of this kind. */
  static int distance(Kind kind, long count) {
    return (int) count & (kind.bits() - 1);
  }

  /**
   * The result, not yet cut to its width.
   *
   * @param kind that of the first operand
   * @param right not zero for a division; ignored by unary ops
   */
  static long evaluate(Op op, Kind kind, long left, long right) {
    boolean wide = kind == Kind.I64;
    return switch (op) {
      case ADD -> left + right;
      case SUB -> left - right;
      case MUL -> left * right;
      case MUL_HIGH -> wide ? Math.multiplyHigh(left, right) : (left * right) >> 32;
      case UMUL_HIGH ->
          wide
              ? Math.unsignedMultiplyHigh(left, right)
              : (unsigned(kind, left) * unsigned(kind, right)) >>> 32;
      case DIV -> left / right;
      case REM -> left % right;
      case UDIV -> Long.divideUnsigned(unsigned(kind, left), unsigned(kind, right));
      case UREM -> Long.remainderUnsigned(unsigned(kind, left), unsigned(kind, right));
      case NEG -> -left;
      case ABS -> Math.abs(left);
      case MIN -> Math.min(left, right);
      case MAX -> Math.max(left, right);
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      case SHL -> left << distance(kind, right);
      case SHR -> left >> distance(kind, right);
      case USHR -> unsigned(kind, left) >>> distance(kind, right);
      case ROTATE_LEFT ->
          wide ? Long.rotateLeft(left, (int) right) : Integer.rotateLeft((int) left, (int) right);
      case BIT_COUNT -> Long.bitCount(unsigned(kind, left));
      case LEADING_ZEROS -> Long.numberOfLeadingZeros(unsigned(kind, left)) - (64 - kind.bits());
      case TRAILING_ZEROS -> Math.min(Long.numberOfTrailingZeros(left), kind.bits());
      case REVERSE_BYTES -> wide ? Long.reverseBytes(left) : Integer.reverseBytes((int) left);
      case SEXT8 -> (byte) left;
      case SEXT16 -> (short) left;
      case ZEXT -> unsigned(kind, left);
      case SEXT, TRUNC, FROM_BOOL -> left;
      default -> throw new IllegalArgumentException(op + " is no integer op");
    };
  }
}
