package dev.tenon.analysis.internal;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The induction variables of a loop with one way in, found on demand.
 *
 * <p>A <em>basic</em> one is a parameter of the header to which every way round adds the same
 * invariant step. A <em>derived</em> one is a sum of multiples of those and of invariants, through
 * any widening and narrowing. <em>Invariant</em> means defined outside the loop; such a value is an
 * induction with step zero. Blocks that are newer than the nest count as outside.
 */
public final class Inductions {
  /** How many merges, widenings and products one question may look through. */
  private static final int MOST_STEPS = 32;

  private static final int MOST_MERGED_EDGES = 32;

  private final Loop loop;
  private final Loops loops;
  private final @Nullable Edge entry;
  private final Predicate<Value> invariant = this::isInvariant;
  private @Nullable Builder products;
  private int stepsLeft;

  /** The nest must be up to date. */
  public Inductions(Loop loop, Loops loops) {
    this.loop = loop;
    this.loops = loops;
    Block header = loop.header();
    Edge only = null;
    int entries = 0;
    for (int p = 0; p < header.predecessorCount(); p++) {
      if (!contains(header.predecessor(p).source())) {
        only = header.predecessor(p);
        entries++;
      }
    }
    entry = entries == 1 ? only : null;
  }

  /**
   * Lets it see through products with an invariant, as in {@code i * n}. It builds their starts and
   * steps in front of the loop, where they are dead code unless they are used.
   */
  public Inductions buildingProductsWith(Builder builder) {
    products = builder;
    return this;
  }

  public Loop loop() {
    return loop;
  }

  /** Whether the block is in the loop or in one inside it. */
  public boolean contains(Block block) {
    return loops.contains(loop, block);
  }

  public boolean isInvariant(Value value) {
    return loops.isInvariant(loop, value);
  }

  /** Null if the value, which must be available in the loop, is no induction variable. */
  public @Nullable Induction of(Value value) {
    if (value.kind() != Kind.I32 && value.kind() != Kind.I64) {
      return null;
    }
    stepsLeft = MOST_STEPS;
    List<Progression> provisos = new ArrayList<>(0);
    Progression progression = derive(value, provisos);
    return progression == null ? null : new Induction(progression, provisos);
  }

  /**
   * Says when a comparison of two inductions holds: in each iteration where none of the
   * progressions is negative. The first is the margin between the two sides, and the others rule
   * out wrapping. Null for {@code EQ} and {@code NE}, and if a side is no induction.
   */
  public @Nullable List<Progression> whenHolds(Value left, Condition condition, Value right) {
    return switch (condition) {
      case LT -> whenOrdered(left, right, 1, false);
      case LE -> whenOrdered(left, right, 0, false);
      case ULT -> whenOrdered(left, right, 1, true);
      case ULE -> whenOrdered(left, right, 0, true);
      case GT, GE, UGT, UGE -> whenHolds(right, condition.swapped(), left);
      case EQ, NE -> null;
    };
  }

  private @Nullable List<Progression> whenOrdered(
      Value lower, Value upper, int gap, boolean unsigned) {
    Induction low = of(lower);
    Induction high = low == null ? null : of(upper);
    if (low == null || high == null) {
      return null;
    }
    Type any = Type.of(lower.kind());
    List<Progression> needs = new ArrayList<>();
    needs.add(high.progression().minus(low.progression()).plus(-gap));
    needs.add(low.progression().minus(number(unsigned ? 0 : any.min())));
    needs.add(number(any.max()).minus(high.progression()));
    needs.addAll(low.provisos());
    needs.addAll(high.provisos());
    return needs;
  }

  Progression number(long number) {
    return Progression.fixed(Linear.of(loop.header().function().constant(Kind.I64, number)));
  }

  private @Nullable Progression derive(Value value, List<Progression> provisos) {
    Linear sum = expand(value);
    Progression total = Progression.fixed(Linear.of(sum.constant()));
    for (int i = 0; i < sum.termCount(); i++) {
      Progression term = deriveTerm(sum.value(i), provisos);
      if (term == null) {
        return null;
      }
      total = total.plus(term, sum.factor(i));
    }
    return sum.isKnown() && total.isKnown() ? total : null;
  }

  private @Nullable Progression deriveTerm(Value term, List<Progression> provisos) {
    if (isInvariant(term)) {
      return Progression.fixed(Linear.of(term));
    }
    if (entry == null || --stepsLeft < 0) {
      return null;
    }
    if (term.unrefined() instanceof Parameter parameter) {
      Linear step = parameter.block() == loop.header() ? stepOf(parameter) : Linear.UNKNOWN;
      return step.isKnown()
          ? new Progression(Linear.of(entry.argument(parameter.index())), step)
          : null;
    }
    Instruction made = (Instruction) term.unrefined();
    return switch (made.op()) {
      case SEXT, ZEXT -> widened(made, provisos);
      case MUL -> product(made, entry, provisos);
      default -> null;
    };
  }

  private @Nullable Progression widened(Instruction widening, List<Progression> provisos) {
    Progression narrow = derive(widening.operand(0), provisos);
    if (narrow != null) {
      provisos.add(narrow.plus(widening.op() == Op.SEXT ? -(long) Integer.MIN_VALUE : 0));
      provisos.add(number(Integer.MAX_VALUE).minus(narrow));
    }
    return narrow;
  }

  private @Nullable Progression product(Instruction made, Edge way, List<Progression> provisos) {
    Builder builder = products;
    Progression left = builder == null ? null : derive(made.operand(0), provisos);
    Progression right = left == null ? null : derive(made.operand(1), provisos);
    if (builder == null || left == null || right == null || !(left.isFixed() || right.isFixed())) {
      return null;
    }
    Linear scale = left.isFixed() ? left.start() : right.start();
    Progression scaled = left.isFixed() ? right : left;
    builder.before(way.source().terminator());
    return new Progression(
        multiply(scaled.start(), scale, made.kind(), builder),
        multiply(scaled.step(), scale, made.kind(), builder));
  }

  private static Linear multiply(Linear left, Linear right, Kind kind, Builder builder) {
    Linear product = left.times(right);
    if (product.isKnown()) {
      return product;
    }
    return Linear.of(
        builder.op(
            Op.MUL, LinearCode.build(left, kind, builder), LinearCode.build(right, kind, builder)));
  }

  /** What every way round adds to a parameter of the header; unknown unless that is invariant. */
  private Linear stepOf(Parameter parameter) {
    Linear step = common(loop.backEdges(), parameter).minus(Linear.of(parameter));
    for (int i = 0; i < step.termCount(); i++) {
      if (!isInvariant(step.value(i))) {
        return Linear.UNKNOWN;
      }
    }
    return step;
  }

  /** The sum that all these edges bring to a parameter, if they agree. */
  private Linear common(List<Edge> edges, Parameter parameter) {
    Linear first = expand(edges.getFirst().argument(parameter.index()));
    for (int i = 1; i < edges.size() && first.isKnown(); i++) {
      if (!expand(edges.get(i).argument(parameter.index())).minus(first).isZero()) {
        return Linear.UNKNOWN;
      }
    }
    return first;
  }

  /** A value's sum, also through those merges in the loop's own body whose paths agree. */
  private Linear expand(Value value) {
    Linear sum = Linear.expand(value, invariant);
    for (int i = 0; i < sum.termCount(); i++) {
      if (sum.value(i).unrefined() instanceof Parameter merged
          && contains(merged.block())
          && !loops.isHeader(merged.block())) {
        if (--stepsLeft < 0 || merged.block().predecessorCount() > MOST_MERGED_EDGES) {
          return Linear.UNKNOWN;
        }
        List<Edge> edges = new ArrayList<>();
        for (int p = 0; p < merged.block().predecessorCount(); p++) {
          edges.add(merged.block().predecessor(p));
        }
        sum = sum.with(i, common(edges, merged));
        i = -1; // The terms have new places.
      }
    }
    return sum;
  }
}
