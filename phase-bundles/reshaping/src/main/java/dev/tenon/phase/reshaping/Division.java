package dev.tenon.phase.reshaping;

import static dev.tenon.phase.reshaping.vectors.Reciprocals.log2;
import static dev.tenon.phase.reshaping.vectors.Reciprocals.multiplier;
import static dev.tenon.phase.reshaping.vectors.Reciprocals.suffices;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/** Division by a constant without dividing. {@code Reciprocals} explains m, n and p. */
final class Division {
  private Division() {}

  /** A cheaper form of a division or remainder, or null if its operands allow none. */
  static @Nullable Value improve(Shaper shaper, Instruction division) {
    Op op = division.op();
    Value x = division.operand(0);
    Value divisor = division.operand(1);
    boolean remainder = op == Op.REM || op == Op.UREM;
    boolean signed = op == Op.DIV || op == Op.REM;
    boolean natural = x.type().min() >= 0 && divisor.type().min() >= 0;
    if (!(divisor.unrefined() instanceof Constant constant) || constant.is(0)) {
      // An unsigned division needs no care for MIN_VALUE / -1.
      Op unsigned = remainder ? Op.UREM : Op.UDIV;
      boolean pays = signed && natural && shaper.supports(unsigned, x.kind());
      shaper.remarks().about(division, "still divides: its divisor is no constant");
      return pays ? shaper.op(unsigned, x, divisor) : null;
    }
    shaper.remarks().about(division, "by a constant needs no division");
    long d = constant.bits();
    if (signed || natural) {
      return remainder ? signedRemainder(shaper, x, Math.abs(d)) : signed(shaper, x, d);
    }
    d = x.kind() == Kind.I32 ? Integer.toUnsignedLong((int) d) : d;
    if (Long.bitCount(d) == 1) {
      return remainder ? shaper.op(Op.AND, x, d - 1) : shaper.shift(Op.USHR, x, log2(d));
    }
    Value quotient = unsigned(shaper, x, d);
    return remainder ? remainder(shaper, x, constant, quotient) : quotient;
  }

  static Value remainder(Shaper shaper, Value x, Value divisor, Value quotient) {
    return shaper.op(Op.SUB, x, shaper.op(Op.MUL, quotient, divisor));
  }

  /** The magnitude d is unsigned, so that it can be that of MIN_VALUE. */
  private static Value signedRemainder(Shaper shaper, Value x, long d) {
    if (d == 1) {
      return shaper.builder().constant(x.kind(), 0);
    } else if (Long.bitCount(d) != 1) {
      return remainder(shaper, x, shaper.builder().constant(x.kind(), d), signed(shaper, x, d));
    } else if (x.type().min() >= 0) {
      return shaper.op(Op.AND, x, d - 1);
    }
    return shaper.op(Op.SUB, x, shaper.op(Op.AND, biased(shaper, x, log2(d)), -d));
  }

  private static Value signed(Shaper shaper, Value x, long divisor) {
    long d = Math.abs(divisor);
    boolean natural = x.type().min() >= 0;
    Value quotient;
    if (Long.bitCount(d) == 1) {
      int places = log2(d);
      quotient = shaper.shift(Op.SHR, natural || d == 1 ? x : biased(shaper, x, places), places);
    } else {
      Value floor = x.kind() == Kind.I32 ? scaledInt(shaper, x, d) : scaledLong(shaper, x, d);
      quotient = natural ? floor : shaper.op(Op.SUB, floor, shaper.sign(x));
    }
    return divisor < 0 ? shaper.op(Op.NEG, quotient) : quotient;
  }

  /** Adds 2^places - 1 to a negative x, so that a shift rounds towards zero. */
  private static Value biased(Shaper shaper, Value x, int places) {
    Value sign = places == 1 ? x : shaper.sign(x);
    return shaper.op(Op.ADD, x, shaper.op(Op.USHR, sign, x.kind().bits() - places));
  }

  /** With n = 31, m is below 2^32, and the product fits in a long. */
  private static Value scaledInt(Shaper shaper, Value x, long d) {
    int p = Integer.SIZE - 1 + log2(d);
    p -= suffices(d, p - 1, Integer.SIZE - 1) ? 1 : 0; // m may then fit an immediate.
    Value wide = shaper.op(x.type().min() >= 0 ? Op.ZEXT : Op.SEXT, x);
    return shaper.op(Op.TRUNC, shaper.op(Op.SHR, shaper.op(Op.MUL, wide, multiplier(d, p)), p));
  }

  /** With n = 63, m is below 2^64. Read as signed it may be 2^64 too small, which x makes up. */
  private static Value scaledLong(Shaper shaper, Value x, long d) {
    int p = Long.SIZE - 1 + log2(d);
    p -= suffices(d, p - 1, Long.SIZE - 1) ? 1 : 0;
    long m = multiplier(d, p);
    Value high = shaper.op(Op.MUL_HIGH, x, m);
    return shaper.shift(Op.SHR, m < 0 ? shaper.op(Op.ADD, high, x) : high, p - Long.SIZE);
  }

  /** The divisor is unsigned, and no power of two. */
  private static Value unsigned(Shaper shaper, Value x, long d) {
    Constant divisor = shaper.builder().constant(x.kind(), d);
    if (divisor.bits() < 0) {
      return shaper.count(shaper.compare(Condition.UGE, x, divisor), x.kind());
    }
    if (x.kind() == Kind.I32) {
      return shaper.op(Op.TRUNC, unsignedInt(shaper, shaper.op(Op.ZEXT, x), d));
    }
    int places = log2(d) - 1;
    if (suffices(d, Long.SIZE + places, Long.SIZE)) {
      Value high = shaper.op(Op.UMUL_HIGH, x, multiplier(d, Long.SIZE + places));
      return shaper.op(Op.USHR, high, places);
    }
    // m has 65 bits, of which the first adds x. The sum is halved first, so as not to overflow.
    Value high = shaper.op(Op.UMUL_HIGH, x, multiplier(d, Long.SIZE + places + 1));
    Value half = shaper.op(Op.USHR, shaper.op(Op.SUB, x, high), 1);
    return shaper.op(Op.USHR, shaper.op(Op.ADD, half, high), places);
  }

  /** With n = 32, m has 32 bits or 33. The product with the first of those 33 is x itself. */
  private static Value unsignedInt(Shaper shaper, Value wide, long d) {
    int p = Integer.SIZE + log2(d);
    if (suffices(d, p - 1, Integer.SIZE)) {
      return shaper.op(Op.USHR, shaper.op(Op.MUL, wide, multiplier(d, p - 1)), p - 1);
    }
    if (shaper.supports(Op.UMUL_HIGH, Kind.I64)) {
      return shaper.op(Op.UMUL_HIGH, wide, multiplier(d, Long.SIZE));
    }
    Value rest = shaper.op(Op.MUL, wide, multiplier(d, p) - (1L << Integer.SIZE));
    Value high = shaper.op(Op.ADD, shaper.op(Op.USHR, rest, Integer.SIZE), wide);
    return shaper.op(Op.USHR, high, log2(d));
  }
}
