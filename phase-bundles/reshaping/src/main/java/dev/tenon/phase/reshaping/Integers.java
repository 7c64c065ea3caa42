package dev.tenon.phase.reshaping;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;

/** Integer ops from shifts, masks, additions and low products. Each takes i32 and i64. */
final class Integers {
  private static final long LOW_HALF = 0xffffffffL;

  private Integers() {}

  /** |x| = (x ^ s) - s, where s is the sign in all bits. */
  static Value absolute(Shaper shaper, Value x) {
    Value sign = shaper.sign(x);
    return shaper.op(Op.SUB, shaper.op(Op.XOR, x, sign), sign);
  }

  /** x << n | x >>> -n, which is right for zero too, as counts are taken modulo the width. */
  static Value rotateLeft(Shaper shaper, Value x, Value count) {
    Value back =
        count instanceof Constant known
            ? shaper.builder().i32(-known.asInt() & (x.kind().bits() - 1))
            : shaper.op(Op.NEG, count);
    return shaper.op(Op.OR, shaper.op(Op.SHL, x, count), shaper.op(Op.USHR, x, back));
  }

  /** Counts in fields of two, four and eight bits; a product sums the bytes into the top one. */
  static Value bitCount(Shaper shaper, Value x) {
    Value pairs = shaper.op(Op.SUB, x, field(shaper, x, 1, 0x5555555555555555L));
    Value nibbles =
        shaper.op(
            Op.ADD,
            field(shaper, pairs, 0, 0x3333333333333333L),
            field(shaper, pairs, 2, 0x3333333333333333L));
    Value sums = shaper.op(Op.ADD, nibbles, shaper.op(Op.USHR, nibbles, 4));
    Value bytes = shaper.op(Op.AND, sums, 0x0f0f0f0f0f0f0f0fL);
    Value total =
        shaper.op(Op.USHR, shaper.op(Op.MUL, bytes, 0x0101010101010101L), x.kind().bits() - 8);
    return x.kind() == Kind.I64 ? shaper.op(Op.TRUNC, total) : total;
  }

  /** Copies the highest one into all lower bits, and counts the zeros that are left. */
  static Value leadingZeros(Shaper shaper, Value x) {
    Value smeared = x;
    for (int distance = 1; distance < x.kind().bits(); distance *= 2) {
      smeared = shaper.op(Op.OR, smeared, shaper.op(Op.USHR, smeared, distance));
    }
    return shaper.op(Op.BIT_COUNT, shaper.op(Op.XOR, smeared, -1));
  }

  /** ~x & (x - 1) has a one for each trailing zero. */
  static Value trailingZeros(Shaper shaper, Value x) {
    Value below = shaper.op(Op.AND, shaper.op(Op.XOR, x, -1), shaper.op(Op.ADD, x, -1));
    return shaper.op(Op.BIT_COUNT, below);
  }

  /** Exchanges neighbouring bytes, then pairs of them if there are eight, then the halves. */
  static Value reverseBytes(Shaper shaper, Value x) {
    Value value = exchange(shaper, x, 8, 0x00ff00ff00ff00ffL);
    if (x.kind() == Kind.I64) {
      value = exchange(shaper, value, 16, 0x0000ffff0000ffffL);
    }
    return shaper.op(Op.ROTATE_LEFT, value, x.kind().bits() / 2);
  }

  private static Value exchange(Shaper shaper, Value x, int width, long lower) {
    Value raised = shaper.op(Op.SHL, field(shaper, x, 0, lower), width);
    return shaper.op(Op.OR, raised, field(shaper, x, width, lower));
  }

  private static Value field(Shaper shaper, Value x, int start, long mask) {
    return shaper.op(Op.AND, shaper.shift(Op.USHR, x, start), mask);
  }

  static Value signedHighProduct(Shaper shaper, Value x, Value y) {
    if (x.kind() == Kind.I32) {
      return highOfWidened(shaper, Op.SEXT, x, y);
    }
    return shaper.op(Op.SUB, shaper.op(Op.UMUL_HIGH, x, y), signCorrection(shaper, x, y));
  }

  static Value unsignedHighProduct(Shaper shaper, Value x, Value y) {
    if (x.kind() == Kind.I32) {
      return highOfWidened(shaper, Op.ZEXT, x, y);
    }
    if (shaper.supports(Op.MUL_HIGH, Kind.I64)) {
      return shaper.op(Op.ADD, shaper.op(Op.MUL_HIGH, x, y), signCorrection(shaper, x, y));
    }
    // Long multiplication with digits of 32 bits. No sum overflows: (b-1)² + (b-1) < b².
    Value xLow = low(shaper, x);
    Value xHigh = high(shaper, x);
    Value yLow = low(shaper, y);
    Value yHigh = high(shaper, y);
    Value carry = high(shaper, shaper.op(Op.MUL, xLow, yLow));
    Value first = shaper.op(Op.ADD, shaper.op(Op.MUL, xHigh, yLow), carry);
    Value second = shaper.op(Op.ADD, shaper.op(Op.MUL, xLow, yHigh), low(shaper, first));
    Value carries = shaper.op(Op.ADD, high(shaper, first), high(shaper, second));
    return shaper.op(Op.ADD, shaper.op(Op.MUL, xHigh, yHigh), carries);
  }

  /** Read as unsigned, a negative factor is 2^64 larger, which adds the other to the high half. */
  private static Value signCorrection(Shaper shaper, Value x, Value y) {
    return shaper.op(
        Op.ADD, shaper.op(Op.AND, shaper.sign(x), y), shaper.op(Op.AND, shaper.sign(y), x));
  }

  private static Value highOfWidened(Shaper shaper, Op widen, Value x, Value y) {
    Value product = shaper.op(Op.MUL, shaper.op(widen, x), shaper.op(widen, y));
    return shaper.op(Op.TRUNC, high(shaper, product));
  }

  private static Value low(Shaper shaper, Value x) {
    return shaper.op(Op.AND, x, LOW_HALF);
  }

  private static Value high(Shaper shaper, Value x) {
    return shaper.op(Op.USHR, x, Integer.SIZE);
  }
}
