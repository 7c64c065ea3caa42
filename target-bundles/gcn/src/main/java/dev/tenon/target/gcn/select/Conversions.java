package dev.tenon.target.gcn.select;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop3;

/**
 * Between integers and floats. The hardware's conversions saturate and make NaN zero, as Java's do.
 */
final class Conversions {
  /** The low bits of a long that a double may have no room for. */
  private static final int EXCESS = (1 << (Long.SIZE - Double.PRECISION)) - 1;

  private final Emitter code;
  private final Words words;
  private final Tests tests;

  Conversions(Emitter code, Words words, Tests tests) {
    this.code = code;
    this.words = words;
    this.tests = tests;
  }

  Operand convert(Kind from, Kind to, Operand value) {
    if (from == Kind.I64) {
      return to == Kind.F64 ? longToDouble(true, value) : longToFloat(value);
    }
    if (to == Kind.I64) {
      return doubleToLong(true, from == Kind.F64 ? value : code.op(Vop1.V_CVT_F64_F32, value));
    }
    Opcode opcode =
        switch (from) {
          case I32 -> to == Kind.F32 ? Vop1.V_CVT_F32_I32 : Vop1.V_CVT_F64_I32;
          case F32 -> to == Kind.I32 ? Vop1.V_CVT_I32_F32 : Vop1.V_CVT_F64_F32;
          default -> to == Kind.I32 ? Vop1.V_CVT_I32_F64 : Vop1.V_CVT_F32_F64;
        };
    return code.op(opcode, value);
  }

  /** Each half converts exactly, so only the sum is rounded. */
  Operand longToDouble(boolean signed, Operand value) {
    Operand high = code.op(signed ? Vop1.V_CVT_F64_I32 : Vop1.V_CVT_F64_U32, code.high(value));
    Operand low = code.op(Vop1.V_CVT_F64_U32, code.low(value));
    return code.op(
        Vop3.V_ADD_F64, code.op(Vop3.V_LDEXP_F64, high, Operand.constant(Integer.SIZE)), low);
  }

  /**
   * By way of a double, which must not round first. So if the long is too great for that, its
   * excess bits are gathered into the next one, where they still break a tie.
   */
  private Operand longToFloat(Operand value) {
    Operand low = code.low(value);
    Operand excess = Operand.constant(EXCESS);
    Operand gathered =
        words.and(
            words.or(low, words.add(words.and(low, excess), excess)), Operand.constant(~EXCESS));
    int limit = 1 << (Double.PRECISION - Integer.SIZE);
    Operand biased = words.add(code.high(value), Operand.constant(limit));
    Truth isGreat =
        new Truth.Comparison(Condition.UGE, Kind.I32, biased, Operand.constant(2 * limit));
    Operand exact = code.pair(tests.choose(isGreat, gathered, low), code.high(value));
    return code.op(Vop1.V_CVT_F32_F64, longToDouble(true, exact));
  }

  /** If the upper half saturates, what it leaves makes the lower half saturate the same way. */
  Operand doubleToLong(boolean signed, Operand value) {
    Operand whole = code.op(Vop1.V_TRUNC_F64, value);
    Operand scaled =
        code.op(
            Vop1.V_FLOOR_F64, code.op(Vop3.V_LDEXP_F64, whole, Operand.constant(-Integer.SIZE)));
    Operand high = code.op(signed ? Vop1.V_CVT_I32_F64 : Vop1.V_CVT_U32_F64, scaled);
    Operand taken = signed ? code.op(Vop1.V_CVT_F64_I32, high) : scaled;
    Operand rest = code.op(Vop3.V_FMA_F64, taken, Floats.constant(-0x1p32), whole);
    return code.pair(code.op(Vop1.V_CVT_U32_F64, rest), high);
  }
}
