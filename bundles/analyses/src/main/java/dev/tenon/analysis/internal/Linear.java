package dev.tenon.analysis.internal;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.function.Predicate;

/**
 * A constant plus multiples of integer values, such as {@code 2 * i - n + 1}, in the arithmetic of
 * mathematics: nothing wraps around, and each value stands for its signed self, whatever its width.
 *
 * <p>A value and its refinements are one term. It has the type of one of them, so a sum is good
 * only where all the values that went into it are available. A sum with too many or too great
 * numbers is {@link #UNKNOWN}, of which nothing can be shown. Immutable.
 */
public final class Linear {
  /** The most terms besides the constant. */
  static final int MOST_TERMS = 8;

  /** A constant beyond this counts as a value, so that sums with the ends of long stay known. */
  static final long GREATEST_CONSTANT = 1L << 61;

  private static final long GREATEST_FACTOR = 1L << 40;
  private static final int MOST_NESTED_OPS = 6;
  private static final Value[] NO_VALUES = {};
  private static final long[] NO_FACTORS = {};
  private static final long[] ONE_FACTOR = {1};

  public static final Linear ZERO = new Linear(NO_VALUES, NO_FACTORS, 0, 0);

  /** What all arithmetic gives that this takes part in. */
  public static final Linear UNKNOWN = new Linear(NO_VALUES, NO_FACTORS, 0, 0);

  /** In the order of their unrefined values' ids. */
  private final Value[] values;

  private final long[] factors;

  /** The arrays may be longer. */
  private final int terms;

  private final long constant;

  private Linear(Value[] values, long[] factors, int terms, long constant) {
    this.terms = terms;
    this.values = values;
    this.factors = factors;
    this.constant = constant;
  }

  public static Linear of(long constant) {
    return ZERO.plus(constant);
  }

  /** Exactly this integer value. */
  public static Linear of(Value value) {
    return value.unrefined() instanceof Constant known && isWithin(known.bits(), GREATEST_CONSTANT)
        ? of(known.bits())
        : new Linear(new Value[] {value}, ONE_FACTOR, 1, 0);
  }

  /**
   * The sum that a value's additions, subtractions and multiplications by constants make. The value
   * is that sum cut to its own width. So the two are equal if the sum fits that width, whatever
   * wrapped around on the way.
   *
   * @param isLeaf says which values are not to be taken apart
   */
  public static Linear expand(Value value, Predicate<Value> isLeaf) {
    return expand(value, isLeaf, MOST_NESTED_OPS);
  }

  private static Linear expand(Value value, Predicate<Value> isLeaf, int depth) {
    Value root = value;
    while (!isLeaf.test(root) && root instanceof Instruction made) {
      Value source = made.refined();
      if (source == null) {
        Linear sum = depth == 0 ? UNKNOWN : expandOp(made, isLeaf, depth - 1);
        return sum.isKnown() ? sum : of(value);
      }
      root = source;
    }
    return of(isLeaf.test(root) ? root : value);
  }

  private static Linear expandOp(Instruction made, Predicate<Value> isLeaf, int depth) {
    return switch (made.op()) {
      case ADD ->
          expand(made.operand(0), isLeaf, depth).plus(expand(made.operand(1), isLeaf, depth));
      case SUB ->
          expand(made.operand(0), isLeaf, depth).minus(expand(made.operand(1), isLeaf, depth));
      case NEG -> expand(made.operand(0), isLeaf, depth).times(-1);
      case TRUNC -> expand(made.operand(0), isLeaf, depth);
      case MUL ->
          made.operand(1) instanceof Constant factor
              ? expand(made.operand(0), isLeaf, depth).times(factor.bits())
              : UNKNOWN;
      case SHL ->
          made.operand(1) instanceof Constant count
              ? expand(made.operand(0), isLeaf, depth)
                  .times(1L << (count.bits() & (made.kind().bits() - 1)))
              : UNKNOWN;
      default -> UNKNOWN;
    };
  }

  public boolean isKnown() {
    return this != UNKNOWN;
  }

  public boolean isConstant() {
    return isKnown() && terms == 0;
  }

  public boolean isZero() {
    return isConstant() && constant == 0;
  }

  /** Whether its constant and all its factors are multiples of a positive number. */
  public boolean isMultipleOf(long divisor) {
    boolean divides = isKnown() && constant % divisor == 0;
    for (int i = 0; i < terms; i++) {
      divides &= factors[i] % divisor == 0;
    }
    return divides;
  }

  public long constant() {
    return constant;
  }

  public int termCount() {
    return terms;
  }

  public Value value(int term) {
    return values[term].current();
  }

  /** Never zero. */
  public long factor(int term) {
    return factors[term];
  }

  /** Zero if the value, refined or not, is no term. */
  public long factorOf(Value value) {
    Value root = value.unrefined();
    for (int i = 0; i < terms; i++) {
      if (values[i].unrefined() == root) {
        return factors[i];
      }
    }
    return 0;
  }

  public Linear plus(long addend) {
    if (addend == 0) {
      return this;
    }
    return isKnown()
            && isWithin(addend, 2 * GREATEST_CONSTANT)
            && isWithin(constant + addend, GREATEST_CONSTANT)
        ? new Linear(values, factors, terms, constant + addend)
        : UNKNOWN;
  }

  public Linear plus(Linear other) {
    return plus(other, 1);
  }

  /** This plus a multiple of the other. */
  public Linear plus(Linear other, long multiple) {
    if (!isKnown() || !other.isKnown() || !isProductSmall(other.constant, multiple)) {
      return UNKNOWN;
    }
    if (other.terms == 0 || (terms == 0 && multiple == 1)) {
      return other.terms == 0 ? plus(other.constant * multiple) : other.plus(constant);
    }
    Value[] merged = new Value[terms + other.terms];
    long[] sums = new long[merged.length];
    int count = 0;
    int mine = 0;
    int theirs = 0;
    while (mine < terms || theirs < other.terms) {
      int order = Integer.compare(idOf(mine), other.idOf(theirs));
      if (order >= 0 && !isProductSmall(other.factors[theirs], multiple)) {
        return UNKNOWN;
      }
      merged[count] = order <= 0 ? values[mine] : other.values[theirs];
      long sum = order <= 0 ? factors[mine++] : 0;
      sum += order >= 0 ? other.factors[theirs++] * multiple : 0;
      if (!isWithin(sum, GREATEST_FACTOR)) {
        return UNKNOWN;
      }
      sums[count] = sum;
      count += sum == 0 ? 0 : 1;
    }
    long total = constant + other.constant * multiple;
    return count > MOST_TERMS || !isWithin(total, GREATEST_CONSTANT)
        ? UNKNOWN
        : new Linear(merged, sums, count, total);
  }

  private int idOf(int term) {
    return term < terms ? values[term].unrefined().id() : Integer.MAX_VALUE;
  }

  public Linear minus(Linear other) {
    return plus(other, -1);
  }

  public Linear times(long factor) {
    return ZERO.plus(this, factor);
  }

  /** The product if one of the two is a constant, and else unknown. */
  public Linear times(Linear other) {
    if (isConstant()) {
      return other.times(constant);
    }
    return other.isConstant() ? times(other.constant) : UNKNOWN;
  }

  /** This with another sum in the place of one term's value. */
  public Linear with(int term, Linear substitute) {
    Linear alone = new Linear(new Value[] {values[term]}, ONE_FACTOR, 1, 0);
    return plus(alone, -factors[term]).plus(substitute, factors[term]);
  }

  /** Whether the types of its values show that it is not less than this. */
  public boolean isAtLeast(long bound) {
    return isKnown() && extremeMinus(false, bound) >= 0;
  }

  /** Whether the types of its values show that it is not greater than this. */
  public boolean isAtMost(long bound) {
    return isKnown() && extremeMinus(true, bound) <= 0;
  }

  /** Whether the types of its values show that it lies in this type's range. */
  public boolean fits(Type type) {
    return isAtLeast(type.min()) && isAtMost(type.max());
  }

  /** The least that the types allow. An end of long stands for anything beyond 2^62. */
  public long min() {
    return isKnown() ? extremeMinus(false, 0) : Long.MIN_VALUE;
  }

  /** The greatest that the types allow. An end of long stands for anything beyond 2^62. */
  public long max() {
    return isKnown() ? extremeMinus(true, 0) : Long.MAX_VALUE;
  }

  /**
   * Long arithmetic gives the low bits, and so the result if that is small. Whether it is, doubles
   * tell: no term is beyond 2^103, so they are off by less than 2^56.
   */
  private long extremeMinus(boolean greatest, long bound) {
    long wrapped = constant - bound;
    double rough = (double) constant - (double) bound;
    for (int i = 0; i < terms; i++) {
      Type type = values[i].type();
      long end = greatest == (factors[i] > 0) ? type.max() : type.min();
      wrapped += factors[i] * end;
      rough += (double) factors[i] * (double) end;
    }
    if (Math.abs(rough) <= 0x1p62) {
      return wrapped;
    }
    return rough < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
  }

  private static boolean isWithin(long number, long magnitude) {
    return number >= -magnitude && number <= magnitude;
  }

  private static boolean isProductSmall(long first, long second) {
    long product = first * second;
    return Math.multiplyHigh(first, second) == product >> 63
        && isWithin(product, GREATEST_CONSTANT);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < terms; i++) {
      text.append(factors[i]).append(" * ").append(values[i]).append(" + ");
    }
    return isKnown() ? text.append(constant).toString() : "unknown";
  }
}
