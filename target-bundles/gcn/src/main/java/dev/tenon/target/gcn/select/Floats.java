package dev.tenon.target.gcn.select;

import static dev.tenon.target.gcn.select.Emitter.ZERO;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import dev.tenon.target.gcnisa.op.Vopc;
import java.util.List;

/** Division and square roots that are correctly rounded, from the hardware's approximations. */
final class Floats {
  /** For {@code v_cmp_class}: either zero, or positive infinity. */
  private static final int OWN_ROOT = 0x260;

  private static final int FIRST = 1;

  private final Emitter code;
  private final Words words;
  private final Tests tests;

  Floats(Emitter code, Words words, Tests tests) {
    this.code = code;
    this.words = words;
    this.tests = tests;
  }

  static Operand constant(float value) {
    return Operand.constant(Float.floatToRawIntBits(value));
  }

  static Operand constant(double value) {
    return Operand.constant(Double.doubleToRawLongBits(value), Long.BYTES);
  }

  /** a * b + c, rounded once. */
  private Operand fma(Operand a, Operand b, Operand c) {
    return code.op(a.dwords() == 1 ? Vop3.V_FMA_F32 : Vop3.V_FMA_F64, a, b, c);
  }

  /** c - a * b, rounded once. */
  private Operand residue(Operand a, Operand b, Operand c) {
    return code.op(a.dwords() == 1 ? Vop3.V_FMA_F32 : Vop3.V_FMA_F64, FIRST, 0, a, b, c);
  }

  /**
   * The sequence that the hardware's three helpers are made for: scale both sides out of the way of
   * denormals, refine by Newton's method, undo the scaling in the last step, and put in the special
   * cases.
   */
  Operand quotient(Operand dividend, Operand divisor) {
    boolean single = dividend.dwords() == 1;
    Opcode scale = single ? Vop3.V_DIV_SCALE_F32 : Vop3.V_DIV_SCALE_F64;
    Operand one = single ? constant(1f) : constant(1.0);
    Operand below = code.op(scale, divisor, divisor, dividend);
    Operand reciprocal = code.op(single ? Vop1.V_RCP_F32 : Vop1.V_RCP_F64, below);
    List<Operand> scaled = code.instruction(scale, dividend, divisor, dividend).results();
    Operand above = scaled.getFirst();
    for (int step = 0; step < dividend.dwords(); step++) {
      reciprocal = fma(residue(below, reciprocal, one), reciprocal, reciprocal);
    }
    Operand quotient = code.op(single ? Vop2.V_MUL_F32 : Vop3.V_MUL_F64, above, reciprocal);
    if (single) {
      quotient = fma(residue(below, quotient, above), reciprocal, quotient);
    }
    scaled.set(1, scaled.getLast().at(Register.VCC));
    Operand rounded =
        code.op(
            single ? Vop3.V_DIV_FMAS_F32 : Vop3.V_DIV_FMAS_F64,
            residue(below, quotient, above),
            reciprocal,
            quotient,
            scaled.getLast());
    return code.op(
        single ? Vop3.V_DIV_FIXUP_F32 : Vop3.V_DIV_FIXUP_F64, rounded, divisor, dividend);
  }

  /** A tiny operand is scaled up by an even power of two first. */
  Operand root(Operand value) {
    boolean single = value.dwords() == 1;
    Opcode scale = single ? Vop3.V_LDEXP_F32 : Vop3.V_LDEXP_F64;
    Truth isTiny =
        single
            ? new Truth.Comparison(Condition.LT, Kind.F32, value, constant(0x1p-96f))
            : new Truth.Comparison(Condition.LT, Kind.F64, value, constant(0x1p-767));
    int places = single ? 32 : 256;
    Operand scaled = code.op(scale, value, tests.choose(isTiny, Operand.constant(places), ZERO));
    Operand back = tests.choose(isTiny, Operand.constant(-places / 2), ZERO);
    Operand root = code.op(scale, single ? floatRoot(scaled) : doubleRoot(scaled), back);
    Opcode classify = Vopc.of(Vopc.Test.CLASS, single ? ValueType.F32 : ValueType.F64);
    return tests.blend(code.op(classify, scaled, Operand.constant(OWN_ROOT)), scaled, root);
  }

  /** The hardware's root is off by at most one float. The signs of two residues tell which way. */
  private Operand floatRoot(Operand square) {
    Operand near = code.op(Vop1.V_SQRT_F32, square);
    Operand below = words.add(near, Operand.constant(-1));
    Operand above = words.add(near, Operand.constant(1));
    Truth isHigh = new Truth.Comparison(Condition.LE, Kind.F32, residue(below, near, square), ZERO);
    Operand notHigh = tests.choose(isHigh, below, near);
    Truth isLow = new Truth.Comparison(Condition.GT, Kind.F32, residue(above, near, square), ZERO);
    return tests.choose(isLow, above, notHigh);
  }

  /** One step of Goldschmidt's method on the root and half its reciprocal, then two of Newton's. */
  private Operand doubleRoot(Operand square) {
    Operand reciprocal = code.op(Vop1.V_RSQ_F64, square);
    Operand root = code.op(Vop3.V_MUL_F64, square, reciprocal);
    Operand half = code.op(Vop3.V_MUL_F64, reciprocal, constant(0.5));
    Operand error = residue(half, root, constant(0.5));
    root = fma(root, error, root);
    half = fma(half, error, half);
    for (int step = 0; step < 2; step++) {
      root = fma(residue(root, root, square), half, root);
    }
    return root;
  }
}
