package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Comparison;
import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.Induction;
import dev.tenon.analysis.internal.Inductions;
import dev.tenon.analysis.internal.Linear;
import dev.tenon.analysis.internal.Progression;
import dev.tenon.ir.Block;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/** Finds a counted loop's {@link Window}: the tests that compare its counter with an invariant. */
final class Windows {
  /** How likely a branch's side must be for the main loop to be given only its iterations. */
  private static final double USUAL = 0.9;

  private static final int MOST_TESTS = 4;

  private final CanonicalLoop loop;
  private final CountedLoop counted;
  private final Inductions inductions;

  Windows(CanonicalLoop loop, CountedLoop counted) {
    this.loop = loop;
    this.counted = counted;
    inductions = counted.inductions();
  }

  /**
   * The window in which the loop's own test passes. Null unless that compares an invariant with a
   * parameter of the header plus a constant, and the stride is constant.
   */
  @Nullable Window ofExit() {
    long stride = counted.stride();
    Condition condition = counted.condition();
    // Without overflow, both sides of an unsigned comparison are not negative.
    if (stride == 0
        || !isSmall(stride)
        || (Comparison.isUnsigned(condition) && !counted.cannotOverflow())) {
      return null;
    }
    Condition signed =
        switch (condition) {
          case NE -> stride > 0 ? Condition.LT : Condition.GT;
          case ULT -> Condition.LT;
          case ULE -> Condition.LE;
          case UGT -> Condition.GT;
          case UGE -> Condition.GE;
          default -> condition;
        };
    Value limit = counted.limit();
    Edge exit = counted.exit();
    Instruction test = counted.test();
    boolean stays = exit == null || exit == test.edge(1);
    Window best = null;
    for (int i = 0; limit != null && i < loop.header().parameterCount(); i++) {
      Parameter counter = loop.header().parameter(i);
      Comparison comparison = new Comparison(counted.counter(), signed, limit);
      Window.Test found = testOf(test.operand(0), stays, comparison, counter);
      if (found != null
          && found.far()
          && (best == null || Math.abs(found.offset()) < Math.abs(best.exit().offset()))) {
        best = new Window(counter, stride, found);
      }
    }
    return best;
  }

  /** Adds the branches that go their usual way in all but the first or the last iterations. */
  void addUsualBranches(Window window) {
    for (Block block : loop.loop().outline()) {
      Instruction end = block.terminator();
      if (end.op() != Op.BRANCH || end == counted.test() || window.testCount() == MOST_TESTS) {
        continue;
      }
      boolean usual = end.edge(0).probability() > end.edge(1).probability();
      Comparison holds = Comparison.of(end.operand(0), usual);
      if (holds == null || end.edge(usual ? 0 : 1).probability() < USUAL) {
        continue;
      }
      holds = loop.isInvariant(holds.left().unrefined()) ? holds.swapped() : holds;
      Value bound = holds.right().unrefined();
      if (loop.isInvariant(bound)) {
        holds = new Comparison(holds.left(), ordered(holds, window), bound);
        Window.Test test = testOf(end.operand(0), usual, holds, window.counter());
        if (test != null) {
          window.add(test);
        }
      }
    }
  }

  /** A value that starts at what it is to differ from does so once it has moved on. */
  private Condition ordered(Comparison holds, Window window) {
    Progression moving = holds.condition() == Condition.NE ? progressionOf(holds.left()) : null;
    if (moving != null && moving.start().minus(Linear.of(holds.right().unrefined())).isZero()) {
      return window.stride() > 0 ? Condition.GT : Condition.LT;
    }
    return holds.condition();
  }

  /** Null unless the comparison is a signed order, and its left the counter plus a constant. */
  private Window.@Nullable Test testOf(
      Value condition, boolean answer, Comparison holds, Parameter counter) {
    Condition order = holds.condition();
    boolean below = order == Condition.LT || order == Condition.LE;
    boolean above = order == Condition.GT || order == Condition.GE;
    if (below == above || holds.left().kind() != counter.kind()) {
      return null;
    }
    Progression own = progressionOf(counter);
    Progression tested = own == null ? null : progressionOf(holds.left());
    if (own == null || tested == null) {
      return null;
    }
    Progression gap = tested.minus(own);
    if (!gap.isFixed() || !gap.start().isConstant() || !isSmall(gap.start().constant())) {
      return null;
    }
    boolean far = below == (counted.stride() > 0);
    boolean inclusive = order == Condition.LE || order == Condition.GE;
    return new Window.Test(
        condition, answer, gap.start().constant(), holds.right(), far, inclusive);
  }

  /** What each iteration adds to the value, wrapping around; zero unless that is a constant. */
  long stepOf(Value value) {
    Progression progression = progressionOf(value);
    return progression != null && progression.step().isConstant()
        ? progression.step().constant()
        : 0;
  }

  private @Nullable Progression progressionOf(Value value) {
    Induction induction = inductions.of(value);
    return induction != null && induction.provisos().isEmpty() ? induction.progression() : null;
  }

  private static boolean isSmall(long constant) {
    return -Window.GREATEST_CONSTANT <= constant && constant <= Window.GREATEST_CONSTANT;
  }
}
