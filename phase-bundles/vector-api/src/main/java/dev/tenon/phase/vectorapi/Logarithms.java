package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.model.Storage;
import java.util.Arrays;

/**
 * {@code EXP} and {@code LOG} from plain arithmetic on lanes, with an error of less than one unit
 * in the last place. Each takes a power of two out of its argument, and sums a series for the rest.
 */
final class Logarithms {
  private static final double LN2 = 0.6931471805599453;

  /** What that double is short of the real number. */
  private static final double LN2_REST = 2.3190468138462996e-17;

  private final VectorBuilder vectors;
  private final Kind kind;
  private final boolean single;
  private final int fractionBits;
  private final int bias;

  /** Two parts of ln 2. The first has so few bits that its product with an exponent is exact. */
  private final double ln2High;

  private final double ln2Low;

  Logarithms(VectorBuilder vectors, Kind kind) {
    this.vectors = vectors;
    this.kind = kind;
    single = kind.lane() == Storage.FLOAT;
    fractionBits = (single ? Float.PRECISION : Double.PRECISION) - 1;
    bias = single ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
    double unit = single ? 0x1p-15 : 0x1p-32;
    ln2High = Math.floor(LN2 / unit) * unit;
    ln2Low = LN2 - ln2High + LN2_REST;
  }

  /** With x = k ln 2 + r, it is 2^k (1 + r + r²/2! + ...). */
  Value exp(Value x) {
    // Beyond this, every result is zero or infinite. A NaN passes, and makes the series one.
    double limit = (bias + fractionBits + 2) * LN2;
    Value low = vectors.blend(is(Condition.LT, x, -limit), number(-limit), x);
    Value bounded = vectors.blend(is(Condition.GT, low, limit), number(limit), low);
    Value k = rounded(mul(bounded, number(1 / LN2)));
    Value high = sub(bounded, mul(k, number(ln2High)));
    Value correction = mul(k, number(ln2Low));
    Value r = sub(high, correction);
    double[] terms = new double[single ? 6 : 12];
    for (int i = 0; i < terms.length; i++) {
      terms[i] = (i == 0 ? 1 : terms[i - 1]) / (i + 2);
    }
    Value square = mul(r, r);
    Value rest = sub(mul(square, polynomial(terms, r, square)), correction);
    Value series = add(number(1), add(high, rest));
    // 2^k itself may be out of range, but its two halves are not.
    Value half = rounded(mul(k, number(0.5)));
    return mul(mul(series, powerOfTwo(half)), powerOfTwo(sub(k, half)));
  }

  /** With x = 2^k (1 + f) and s = f / (2 + f), it is k ln 2 + 2 (s + s³/3 + s⁵/5 + ...). */
  Value log(Value x) {
    Value subnormal = is(Condition.LT, x, Math.scalb(1.0, 1 - bias));
    double whole = Math.scalb(1.0, fractionBits);
    Value normal = vectors.blend(subnormal, mul(x, number(whole)), x);
    // This carries into the exponent just if the significand is above the root of two.
    long root = bitsOf(Math.sqrt(0.5));
    Value bits =
        vectors.lanewise(Lanewise.ADD, vectors.reinterpret(kind.mask(), normal), bitsOf(1) - root);
    Value fraction = vectors.lanewise(Lanewise.AND, bits, (1L << fractionBits) - 1);
    Value f =
        sub(vectors.reinterpret(kind, vectors.lanewise(Lanewise.ADD, fraction, root)), number(1));
    Value exponent =
        vectors.lanewise(
            Lanewise.OR, vectors.shift(Lanewise.USHR, bits, fractionBits), bitsOf(whole));
    Value k =
        sub(
            vectors.reinterpret(kind, exponent),
            vectors.blend(subnormal, number(whole + bias + fractionBits), number(whole + bias)));

    // 2s = f - f²/2 + s f²/2, of which only the small parts are rounded.
    Value s = vectors.lanewise(Lanewise.DIV, f, add(f, number(2)));
    Value z = mul(s, s);
    double[] terms = new double[single ? 4 : 10];
    Arrays.setAll(terms, i -> 2.0 / (2 * i + 3));
    Value halfSquare = mul(mul(f, f), number(0.5));
    Value small = mul(s, add(halfSquare, mul(z, polynomial(terms, z, mul(z, z)))));
    Value rest = sub(f, sub(halfSquare, add(small, mul(k, number(ln2Low)))));
    Value result = add(mul(k, number(ln2High)), rest);

    Value finite = vectors.blend(is(Condition.LT, x, Double.POSITIVE_INFINITY), result, x);
    Value odd =
        vectors.blend(is(Condition.EQ, x, 0), number(Double.NEGATIVE_INFINITY), number(Double.NaN));
    return vectors.blend(is(Condition.GT, x, 0), finite, odd);
  }

  /** Takes an even number of terms in pairs, which halves the chain of ops that wait for others. */
  private Value polynomial(double[] terms, Value x, Value square) {
    Value sum = pair(terms, terms.length - 2, x);
    for (int i = terms.length - 4; i >= 0; i -= 2) {
      sum = add(pair(terms, i, x), mul(sum, square));
    }
    return sum;
  }

  private Value pair(double[] terms, int first, Value x) {
    return add(number(terms[first]), mul(x, number(terms[first + 1])));
  }

  /** A number whose last place is one, and stays so when a small one is added. */
  private double shifter() {
    return Math.scalb(1.5, fractionBits);
  }

  private Value rounded(Value small) {
    return sub(add(small, number(shifter())), number(shifter()));
  }

  private Value powerOfTwo(Value whole) {
    Value bits = vectors.reinterpret(kind.mask(), add(whole, number(shifter() + bias)));
    return vectors.reinterpret(kind, vectors.shift(Lanewise.SHL, bits, fractionBits));
  }

  private Value is(Condition condition, Value x, double number) {
    return vectors.compare(condition, x, number(number));
  }

  private Value add(Value left, Value right) {
    return vectors.lanewise(Lanewise.ADD, left, right);
  }

  private Value sub(Value left, Value right) {
    return vectors.lanewise(Lanewise.SUB, left, right);
  }

  private Value mul(Value left, Value right) {
    return vectors.lanewise(Lanewise.MUL, left, right);
  }

  private Value number(double value) {
    return vectors.constant(kind, bitsOf(value));
  }

  private long bitsOf(double value) {
    return single ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
  }
}
