package dev.tenon.target.gcn.select;

import static dev.tenon.target.gcn.select.Emitter.ZERO;
import static dev.tenon.target.gcn.select.Emitter.anyVector;
import static dev.tenon.target.gcn.select.Emitter.is;

import dev.tenon.ir.Op;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sop2;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;

/**
 * Arithmetic on dwords, in whichever unit holds the operands. It folds zeros and ones, of which the
 * halves of longs have many.
 */
final class Words {
  /** For {@code v_perm_b32}: the bytes of its second source, the last first. */
  private static final int REVERSED = 0x00010203;

  private final Emitter code;

  Words(Emitter code) {
    this.code = code;
  }

  private Operand either(Opcode scalar, Opcode vector, Operand... operands) {
    return code.op(anyVector(operands) ? vector : scalar, operands);
  }

  Operand add(Operand a, Operand b) {
    if (a.isConstant() && b.isConstant()) {
      return Operand.constant((int) (a.bits() + b.bits()));
    }
    return is(a, 0) ? b : is(b, 0) ? a : either(Sop2.S_ADD_I32, Vop2.V_ADD_U32, a, b);
  }

  Operand subtract(Operand a, Operand b) {
    return b.isConstant()
        ? add(a, Operand.constant((int) -b.bits()))
        : either(Sop2.S_SUB_I32, Vop2.V_SUB_U32, a, b);
  }

  Operand multiply(Operand a, Operand b) {
    if (is(a, 0) || is(b, 0)) {
      return ZERO;
    }
    return is(a, 1) ? b : is(b, 1) ? a : either(Sop2.S_MUL_I32, Vop3.V_MUL_LO_U32, a, b);
  }

  Operand multiplyHigh(boolean signed, Operand a, Operand b) {
    Opcode scalar = signed ? Sop2.S_MUL_HI_I32 : Sop2.S_MUL_HI_U32;
    if (!anyVector(a, b) && code.has(scalar)) {
      return code.op(scalar, a, b);
    }
    Operand high = code.op(signed ? Vop3.V_MUL_HI_I32 : Vop3.V_MUL_HI_U32, a, b);
    return anyVector(a, b) ? high : code.uniform(high);
  }

  Operand and(Operand a, Operand b) {
    if (is(a, 0) || is(b, -1)) {
      return a;
    }
    return is(b, 0) || is(a, -1) ? b : either(Sop2.S_AND_B32, Vop2.V_AND_B32, a, b);
  }

  Operand or(Operand a, Operand b) {
    if (is(a, -1) || is(b, 0)) {
      return a;
    }
    return is(b, -1) || is(a, 0) ? b : either(Sop2.S_OR_B32, Vop2.V_OR_B32, a, b);
  }

  Operand xor(Operand a, Operand b) {
    return is(a, 0) ? b : is(b, 0) ? a : either(Sop2.S_XOR_B32, Vop2.V_XOR_B32, a, b);
  }

  Operand min(Operand a, Operand b) {
    return either(Sop2.S_MIN_I32, Vop2.V_MIN_I32, a, b);
  }

  Operand max(Operand a, Operand b) {
    return either(Sop2.S_MAX_I32, Vop2.V_MAX_I32, a, b);
  }

  Operand minUnsigned(Operand a, Operand b) {
    return either(Sop2.S_MIN_U32, Vop2.V_MIN_U32, a, b);
  }

  Operand absolute(Operand a) {
    return a.isVgpr() ? max(a, subtract(ZERO, a)) : code.op(Sop1.S_ABS_I32, a);
  }

  /** By {@code SHL}, {@code SHR} or {@code USHR}. The hardware takes a count as Java does. */
  Operand shift(Op op, Operand value, Operand count) {
    if (is(value, 0) || (count.isConstant() && count.bits() % Integer.SIZE == 0)) {
      return value;
    }
    Operand places =
        count.isConstant() ? Operand.constant((int) count.bits() & (Integer.SIZE - 1)) : count;
    return anyVector(value, places)
        ? code.op(
            op == Op.SHL
                ? Vop2.V_LSHLREV_B32
                : op == Op.SHR ? Vop2.V_ASHRREV_I32 : Vop2.V_LSHRREV_B32,
            places,
            value)
        : code.op(
            op == Op.SHL ? Sop2.S_LSHL_B32 : op == Op.SHR ? Sop2.S_ASHR_I32 : Sop2.S_LSHR_B32,
            value,
            places);
  }

  Operand shift(Op op, Operand value, int count) {
    return shift(op, value, Operand.constant(count));
  }

  /** All ones for a negative value, and else zero. */
  Operand sign(Operand value) {
    return shift(Op.SHR, value, Integer.SIZE - 1);
  }

  Operand rotateLeft(Operand value, Operand count) {
    Operand back =
        count.isConstant()
            ? Operand.constant((int) -count.bits() & (Integer.SIZE - 1))
            : subtract(ZERO, count);
    return anyVector(value, count)
        ? code.op(Vop3.V_ALIGNBIT_B32, value, value, back)
        : or(shift(Op.SHL, value, count), shift(Op.USHR, value, back));
  }

  /** So many bits from an offset on, extended. */
  Operand field(boolean signed, Operand value, int offset, int bits) {
    return value.isVgpr()
        ? code.op(
            signed ? Vop3.V_BFE_I32 : Vop3.V_BFE_U32,
            value,
            Operand.constant(offset),
            Operand.constant(bits))
        : code.op(
            signed ? Sop2.S_BFE_I32 : Sop2.S_BFE_U32,
            value,
            Operand.constant(bits << Short.SIZE | offset));
  }

  /** The count of set bits, plus an addend. */
  Operand bitCount(Operand value, Operand addend) {
    return anyVector(value, addend)
        ? code.op(Vop3.V_BCNT_U32_B32, value, addend)
        : add(code.op(Sop1.S_BCNT1_I32_B32, value), addend);
  }

  /** The zeros before the first set bit from one end; -1 if there is none. */
  Operand zeros(boolean leading, Operand value) {
    return leading
        ? either(Sop1.S_FLBIT_I32_B32, Vop1.V_FFBH_U32, value)
        : either(Sop1.S_FF1_I32_B32, Vop1.V_FFBL_B32, value);
  }

  Operand reverseBytes(Operand value) {
    return code.op(Vop3.V_PERM_B32, ZERO, value, Operand.constant(REVERSED));
  }
}
