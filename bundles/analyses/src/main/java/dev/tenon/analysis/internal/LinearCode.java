package dev.tenon.analysis.internal;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Builds the instructions that compute a {@link Linear} sum, or that test its sign. */
public final class LinearCode {
  /** So many terms of this size, and a constant, add up without overflow. */
  private static final long GREATEST_TERM = (1L << 62) / Linear.MOST_TERMS;

  private LinearCode() {}

  /** A known sum, cut to the width of a kind. */
  public static Value build(Linear sum, Kind kind, Builder builder) {
    if (!sum.isKnown()) {
      throw new IllegalArgumentException("an unknown sum cannot be built");
    }
    Value total = builder.constant(kind, 0);
    for (int i = 0; i < sum.termCount(); i++) {
      Value term = builder.op(Op.MUL, as(kind, sum.value(i), builder), Math.abs(sum.factor(i)));
      total = builder.op(sum.factor(i) > 0 ? Op.ADD : Op.SUB, total, term);
    }
    return builder.op(Op.ADD, total, sum.constant());
  }

  private static Value as(Kind kind, Value value, Builder builder) {
    return value.kind() == kind ? value : builder.op(kind == Kind.I64 ? Op.SEXT : Op.TRUNC, value);
  }

  /**
   * Truth values that all hold only if the sum is not negative. Conversely they do hold then,
   * unless the sum is unknown, or it has several terms and one but the widest is beyond 2^59.
   */
  public static List<Value> buildNotNegative(Linear sum, Builder builder) {
    if (!sum.isKnown() || sum.isAtLeast(0) || sum.isAtMost(-1)) {
      return List.of(builder.bool(sum.isAtLeast(0)));
    }
    List<Value> tests = new ArrayList<>(1);
    int alone = widestPlainTerm(sum);
    if (alone < 0) {
      Linear total = sum.fits(Type.I64) ? sum : tamed(sum, tests, builder);
      tests.add(builder.compare(Condition.GE, build(total, Kind.I64, builder), 0));
      return tests;
    }
    // x + rest >= 0 is x >= -rest, and rest - x >= 0 is x <= rest.
    boolean positive = sum.factor(alone) > 0;
    Linear rest = sum.with(alone, Linear.ZERO);
    boolean strict = rest.constant() == -1 && !rest.isConstant();
    rest = strict ? rest.plus(1) : rest;
    if (!rest.times(positive ? -1 : 1).fits(Type.I64)) {
      rest = tamed(rest, tests, builder);
    }
    Linear other = rest.times(positive ? -1 : 1);
    Kind kind = other.fits(Type.I32) ? sum.value(alone).kind() : Kind.I64;
    Condition relation = strict ? Condition.GT : Condition.GE;
    tests.add(
        builder.compare(
            positive ? relation : relation.swapped(),
            as(kind, sum.value(alone), builder),
            build(other, kind, builder)));
    return tests;
  }

  /** The term to compare with the others. Of two wide ones it is the positive one: a length. */
  private static int widestPlainTerm(Linear sum) {
    int best = -1;
    int bestRank = -1;
    for (int i = 0; i < sum.termCount(); i++) {
      Type type = sum.value(i).type();
      boolean wide = type.min() < Integer.MIN_VALUE || type.max() > Integer.MAX_VALUE;
      int rank = (wide ? 2 : 0) + (sum.factor(i) > 0 ? 1 : 0);
      if (Math.abs(sum.factor(i)) == 1 && type.min() != type.max() && rank > bestRank) {
        best = i;
        bestRank = rank;
      }
    }
    return best;
  }

  /** A sum that is no greater, and that fits a long if the tests that are added hold. */
  private static Linear tamed(Linear sum, List<Value> tests, Builder builder) {
    Linear tame = sum;
    for (int i = sum.termCount() - 1; i >= 0; i--) {
      Value value = sum.value(i);
      long limit = GREATEST_TERM / Math.abs(sum.factor(i));
      if (sum.factor(i) > 0 ? value.type().min() > limit : value.type().max() < -limit) {
        tame = tame.with(i, Linear.of(sum.factor(i) > 0 ? limit : -limit));
      } else if (value.type().min() < -limit || value.type().max() > limit) {
        Value shifted = builder.op(Op.ADD, as(Kind.I64, value, builder), limit);
        tests.add(builder.compare(Condition.ULE, shifted, 2 * limit));
      }
      if (!tame.isKnown()) {
        tests.add(builder.bool(false));
        return Linear.ZERO;
      }
    }
    return tame;
  }
}
