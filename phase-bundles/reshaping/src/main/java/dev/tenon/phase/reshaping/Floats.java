package dev.tenon.phase.reshaping;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;

/** Float ops from comparisons, additions and the sign bit. Each takes f32 and f64. */
final class Floats {
  private static final double LIKELY = 0.99;

  private Floats() {}

  static Value negated(Shaper shaper, Value x) {
    return shaper.bitcast(shaper.op(Op.XOR, shaper.bitcast(x), signBit(x)));
  }

  static Value absolute(Shaper shaper, Value x) {
    return shaper.bitcast(shaper.op(Op.AND, shaper.bitcast(x), ~signBit(x)));
  }

  /**
   * The minimum or maximum. Equal operands differ at most in the sign of zero, which OR sets for
   * the minimum and AND clears for the maximum. Of unordered ones, the first NaN is the result.
   */
  static Value extreme(Shaper shaper, Op op, Value x, Value y) {
    Condition wins = op == Op.FMIN ? Condition.LT : Condition.GT;
    Join join = new Join(shaper.builder());
    join.arriveIf(shaper.compare(wins, x, y), 0.5, x);
    join.arriveIf(shaper.compare(wins, y, x), 0.9, y);
    join.arriveIf(shaper.compare(Condition.NE, x, x), 1 - LIKELY, x);
    join.arriveIf(shaper.compare(Condition.NE, y, y), 1 - LIKELY, y);
    Value bits = shaper.op(op == Op.FMIN ? Op.OR : Op.AND, shaper.bitcast(x), shaper.bitcast(y));
    join.arrive(shaper.bitcast(bits));
    return join.finishWithValue();
  }

  /**
   * The nearest integer, ties to even. From 2^52 on (2^23 for f32) all values are integers, so
   * adding that much rounds a smaller magnitude. The sign is put back, also on a zero.
   */
  static Value nearest(Shaper shaper, Value x) {
    Value limit = constant(shaper, x.kind(), x.kind() == Kind.F32 ? 0x1p23 : 0x1p52);
    Value magnitude = shaper.op(Op.FABS, x);
    Join join = new Join(shaper.builder());
    join.arriveIf(shaper.compare(Condition.UGE, magnitude, limit), 1 - LIKELY, x);
    Value rounded = shaper.op(Op.FSUB, shaper.op(Op.FADD, magnitude, limit), limit);
    Value sign = shaper.op(Op.AND, shaper.bitcast(x), signBit(x));
    join.arrive(shaper.bitcast(shaper.op(Op.OR, shaper.bitcast(rounded), sign)));
    return join.finishWithValue();
  }

  /** The nearest integer, less one if that lies above. */
  static Value floor(Shaper shaper, Value x) {
    Value nearest = shaper.op(Op.RINT, x);
    Value lower = shaper.op(Op.FSUB, nearest, constant(shaper, x.kind(), 1));
    return shaper.op(Op.SELECT, shaper.compare(Condition.GT, nearest, x), lower, nearest);
  }

  private static long signBit(Value x) {
    return 1L << (x.kind().bits() - 1);
  }

  private static Value constant(Shaper shaper, Kind kind, double value) {
    long bits =
        kind == Kind.F32
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value);
    return shaper.builder().constant(kind, bits);
  }
}
