package dev.tenon.target.gcn.select;

import static dev.tenon.target.gcn.select.Emitter.ZERO;
import static dev.tenon.target.gcn.select.Emitter.anyVector;
import static dev.tenon.target.gcn.select.Emitter.is;

import dev.tenon.ir.Op;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sop2;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import java.util.List;
import java.util.function.BinaryOperator;

/** Arithmetic on pairs of dwords, in whichever unit holds the operands. */
final class Longs {
  static final Operand NOTHING = Operand.constant(0, Long.BYTES);

  private final Emitter code;
  private final Words words;

  Longs(Emitter code, Words words) {
    this.code = code;
    this.words = words;
  }

  Operand extend(boolean signed, Operand word) {
    return code.pair(word, signed ? words.sign(word) : ZERO);
  }

  /** Applies an op to the lower halves, and to the upper halves. */
  Operand byHalves(BinaryOperator<Operand> op, Operand a, Operand b) {
    return code.pair(op.apply(code.low(a), code.low(b)), op.apply(code.high(a), code.high(b)));
  }

  Operand add(Operand a, Operand b) {
    if (is(a, 0) || is(b, 0)) {
      return is(a, 0) ? b : a;
    }
    if (is(code.low(a), 0) || is(code.low(b), 0)) {
      return byHalves(words::add, a, b);
    }
    if (anyVector(a, b) && code.has(Vop3.V_LSHL_ADD_U64) && isWhole(a) && isWhole(b)) {
      return code.op(Vop3.V_LSHL_ADD_U64, a, ZERO, b);
    }
    return anyVector(a, b)
        ? carrying(Vop2.V_ADD_CO_U32, Vop2.V_ADDC_CO_U32, a, b)
        : carrying(Sop2.S_ADD_U32, Sop2.S_ADDC_U32, a, b);
  }

  /**
   * Whether it takes no instruction to have the value in a pair of registers, or in a loop none.
   */
  private boolean isWhole(Operand value) {
    return value.isConstant() || !code.hasConstantHigh(value);
  }

  Operand subtract(Operand a, Operand b) {
    if (b.isConstant()) {
      return add(a, Operand.constant(-b.bits(), Long.BYTES));
    }
    return anyVector(a, b)
        ? carrying(Vop2.V_SUB_CO_U32, Vop2.V_SUBB_CO_U32, a, b)
        : carrying(Sop2.S_SUB_U32, Sop2.S_SUBB_U32, a, b);
  }

  private Operand carrying(Opcode first, Opcode second, Operand a, Operand b) {
    Operand aHigh = code.high(a);
    Operand bHigh = code.high(b);
    List<Operand> low =
        first.format().isSalu()
            ? code.flagged(first, code.low(a), code.low(b))
            : code.instruction(first, code.low(a), code.low(b)).results();
    return code.pair(low.getFirst(), code.op(second, aHigh, bHigh, low.getLast()));
  }

  /** The whole product of two dwords, plus a pair. */
  Operand widening(boolean signed, Operand a, Operand b, Operand addend) {
    if (is(a, 0) || is(b, 0)) {
      return addend;
    }
    return anyVector(a, b)
        ? code.op(signed ? Vop3.V_MAD_I64_I32 : Vop3.V_MAD_U64_U32, a, b, addend)
        : add(code.pair(words.multiply(a, b), words.multiplyHigh(signed, a, b)), addend);
  }

  /** The low 64 bits of a product, plus a pair. */
  Operand multiply(Operand a, Operand b, Operand addend) {
    Operand across =
        words.add(
            words.multiply(code.low(a), code.high(b)), words.multiply(code.high(a), code.low(b)));
    return addHigh(widening(false, code.low(a), code.low(b), addend), across);
  }

  Operand addHigh(Operand pair, Operand word) {
    return is(word, 0) ? pair : code.pair(code.low(pair), words.add(word, code.high(pair)));
  }

  /** By {@code SHL}, {@code SHR} or {@code USHR}. */
  Operand shift(Op op, Operand value, Operand count) {
    Operand places =
        count.isConstant() ? Operand.constant((int) count.bits() & (Long.SIZE - 1)) : count;
    if (is(places, 0)) {
      return value;
    }
    if (places.isConstant() && places.bits() >= Integer.SIZE) {
      Operand moved = words.shift(op, op == Op.SHL ? code.low(value) : code.high(value), places);
      return op == Op.SHL
          ? code.pair(ZERO, moved)
          : code.pair(moved, op == Op.SHR ? words.sign(code.high(value)) : ZERO);
    }
    if (places.isConstant() && op != Op.SHL && is(code.high(value), 0)) {
      return extend(false, words.shift(Op.USHR, code.low(value), places));
    }
    return anyVector(value, places)
        ? code.op(
            op == Op.SHL
                ? Vop3.V_LSHLREV_B64
                : op == Op.SHR ? Vop3.V_ASHRREV_I64 : Vop3.V_LSHRREV_B64,
            places,
            value)
        : code.op(
            op == Op.SHL ? Sop2.S_LSHL_B64 : op == Op.SHR ? Sop2.S_ASHR_I64 : Sop2.S_LSHR_B64,
            value,
            places);
  }

  Operand rotateLeft(Operand value, Operand count) {
    if (!count.isConstant() || !value.isVgpr()) {
      return byHalves(
          words::or,
          shift(Op.SHL, value, count),
          shift(Op.USHR, value, words.subtract(ZERO, count)));
    }
    int back = (int) -count.bits() & (Long.SIZE - 1);
    Operand first = back < Integer.SIZE ? code.low(value) : code.high(value);
    Operand second = back < Integer.SIZE ? code.high(value) : code.low(value);
    Operand rest = Operand.constant(back % Integer.SIZE);
    return is(rest, 0)
        ? code.pair(first, second)
        : code.pair(
            code.op(Vop3.V_ALIGNBIT_B32, second, first, rest),
            code.op(Vop3.V_ALIGNBIT_B32, first, second, rest));
  }

  Operand bitCount(Operand value) {
    return value.isSgpr()
        ? code.op(Sop1.S_BCNT1_I32_B64, value)
        : words.bitCount(code.high(value), words.bitCount(code.low(value), ZERO));
  }

  /** The zeros before the first set bit from one end; -1 if there is none. */
  Operand zeros(boolean leading, Operand value) {
    if (value.isSgpr()) {
      return code.op(leading ? Sop1.S_FLBIT_I32_B64 : Sop1.S_FF1_I32_B64, value);
    }
    Operand near = words.zeros(leading, leading ? code.high(value) : code.low(value));
    Operand far = words.zeros(leading, leading ? code.low(value) : code.high(value));
    return words.minUnsigned(near, words.or(far, Operand.constant(Integer.SIZE)));
  }

  Operand reverseBytes(Operand value) {
    return code.pair(words.reverseBytes(code.high(value)), words.reverseBytes(code.low(value)));
  }
}
