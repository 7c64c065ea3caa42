package dev.tenon.target.gcn.select;

import static dev.tenon.target.gcn.select.Emitter.ZERO;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;

/**
 * Unsigned division, which the machine lacks. A reciprocal that errs on the low side gives a
 * quotient that is never too great, and comparisons of the rest make up what is missing.
 */
final class Quotients {
  /** The second float below 2^32, which allows for the error of {@code v_rcp_iflag_f32}. */
  private static final float ALMOST_2_TO_THE_32 = 0x1.fffffcp31f;

  /** Far enough below one to outweigh four roundings and the reciprocal's error. */
  private static final double ALMOST_ONE = 1 - 0x1p-48;

  private final Emitter code;
  private final Words words;
  private final Longs longs;
  private final Tests tests;
  private final Conversions conversions;

  Quotients(Emitter code, Words words, Longs longs, Tests tests, Conversions conversions) {
    this.code = code;
    this.words = words;
    this.longs = longs;
    this.tests = tests;
    this.conversions = conversions;
  }

  /** One step of Newton's method on 2^32 / divisor leaves the quotient at most two short. */
  Operand ofInts(Operand dividend, Operand divisor, boolean wantsRest) {
    Operand reciprocal = code.op(Vop1.V_RCP_IFLAG_F32, code.op(Vop1.V_CVT_F32_U32, divisor));
    Operand scaled = code.op(Vop2.V_MUL_F32, Floats.constant(ALMOST_2_TO_THE_32), reciprocal);
    Operand inverse = code.op(Vop1.V_CVT_U32_F32, scaled);
    if (!Emitter.anyVector(dividend, divisor)) {
      inverse = code.uniform(inverse);
    }
    Operand error = words.multiply(words.subtract(ZERO, divisor), inverse);
    inverse = words.add(inverse, words.multiplyHigh(false, inverse, error));
    Operand quotient = words.multiplyHigh(false, dividend, inverse);
    Operand rest = words.subtract(dividend, words.multiply(quotient, divisor));
    for (int step = 0; step < 2; step++) {
      if (!wantsRest) {
        Truth isShort = new Truth.Comparison(Condition.UGE, Kind.I32, rest, divisor);
        quotient = tests.choose(isShort, words.add(quotient, Operand.constant(1)), quotient);
      }
      // A difference that wraps around is the greater of the two.
      rest = words.minUnsigned(rest, words.subtract(rest, divisor));
    }
    return wantsRest ? rest : quotient;
  }

  /**
   * A product of doubles is at most 2^-47 too small, so the first leaves a quotient below 2^18, and
   * the second leaves at most one.
   */
  Operand ofLongs(Operand dividend, Operand divisor, boolean wantsRest) {
    Operand approximate = conversions.longToDouble(false, divisor);
    Operand reciprocal = code.op(Vop1.V_RCP_F64, approximate);
    for (int step = 0; step < 2; step++) {
      Operand error = code.op(Vop3.V_FMA_F64, 1, 0, approximate, reciprocal, Floats.constant(1.0));
      reciprocal = code.op(Vop3.V_FMA_F64, reciprocal, error, reciprocal);
    }
    reciprocal = code.op(Vop3.V_MUL_F64, reciprocal, Floats.constant(ALMOST_ONE));
    Operand negated = longs.subtract(Longs.NOTHING, divisor);

    Operand most =
        conversions.doubleToLong(
            false, code.op(Vop3.V_MUL_F64, conversions.longToDouble(false, dividend), reciprocal));
    Operand rest = longs.multiply(most, negated, dividend);
    Operand more =
        code.op(
            Vop1.V_CVT_U32_F64,
            code.op(Vop3.V_MUL_F64, conversions.longToDouble(false, rest), reciprocal));
    rest = longs.multiply(longs.extend(false, more), negated, rest);
    Truth isShort = new Truth.Comparison(Condition.UGE, Kind.I64, rest, divisor);
    return wantsRest
        ? tests.choose(isShort, longs.add(rest, negated), rest)
        : longs.add(most, longs.extend(false, words.add(more, tests.count(isShort))));
  }
}
