package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Value;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The products that stand for divisions by constants, of scalars and of lanes.
 *
 * <p>For a constant d that is no power of two, take m = floor(2^p / d) + 1, which is too large by e
 * = m d - 2^p parts in d. Then floor(x m / 2^p) is floor(x / d) for 0 <= x < 2^n, and one less than
 * the quotient rounded towards zero for -2^n <= x < 0, provided that e <= 2^(p - n). That always
 * holds for p = n + ceil(log2 d).
 */
public final class Reciprocals {
  private Reciprocals() {}

  /** Null unless all divisors are one constant above 1, and the machine can multiply for it. */
  static @Nullable Value quotient(Fitter fitter, Value x, Value divisors) {
    Lanes known = Lanes.known(divisors);
    if (known == null || !known.isUniform() || known.get(0) < 2) {
      return null;
    }
    Kind kind = x.kind();
    long d = known.get(0);
    int n = kind.laneBits() - 1;
    if (Long.bitCount(d) == 1) {
      Value bias = fitter.lanewise(Lanewise.AND, fitter.shift(Lanewise.SHR, x, n), d - 1);
      return fitter.shift(Lanewise.SHR, fitter.lanewise(Lanewise.ADD, x, bias), log2(d));
    } else if (!fitter.has(Lanewise.MUL_HIGH, kind)) {
      return null;
    }
    int p = n + log2(d);
    p -= suffices(d, p - 1, n) ? 1 : 0;
    long m = multiplier(d, p);
    Value high = fitter.lanewise(Lanewise.MUL_HIGH, x, m);
    // Read as signed, m may be too small by a lane's whole range, which x makes up.
    Value whole = m >>> n == 0 ? high : fitter.lanewise(Lanewise.ADD, high, x);
    Value floor = fitter.shift(Lanewise.SHR, whole, p - kind.laneBits());
    return fitter.lanewise(Lanewise.SUB, floor, fitter.shift(Lanewise.SHR, x, n));
  }

  /** The low 64 bits of m. */
  public static long multiplier(long d, int p) {
    return BigInteger.ONE.shiftLeft(p).divide(BigInteger.valueOf(d)).longValue() + 1;
  }

  /** Whether e is small enough. It is below 2^63, so arithmetic modulo 2^64 finds it. */
  public static boolean suffices(long d, int p, int n) {
    long excess = multiplier(d, p) * d - (p < Long.SIZE ? 1L << p : 0);
    return excess <= 1L << (p - n);
  }

  /** Of an unsigned number, rounded up. */
  public static int log2(long d) {
    return Long.SIZE - Long.numberOfLeadingZeros(d - 1);
  }
}
