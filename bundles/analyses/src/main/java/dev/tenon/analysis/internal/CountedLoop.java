package dev.tenon.analysis.internal;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loop that goes on only while an induction variable has not reached an invariant, or another
 * induction variable that comes towards it.
 *
 * <p>The <em>test</em> may stand anywhere that every whole iteration passes. It is a branch, or the
 * guard that stands for an exit which was never seen taken. The <em>trips</em> are how often it
 * passes, unless the loop is left in another way first. So what follows the test runs that often,
 * and what comes before it once more.
 *
 * <p>The trips are right only if no {@linkplain #requirements requirement} is negative: the counter
 * must not wrap around, nor step over the limit of a {@code !=}. Often the types show that, which
 * {@link #cannotOverflow} tells. Otherwise {@link #buildNoOverflow} has to be tested first. The
 * methods that build want a builder that stands just before the loop.
 */
public final class CountedLoop {
  private final Inductions inductions;
  private final Instruction test;
  private final @Nullable Edge exit;
  private final Value counter;
  private final Value other;
  private final Condition condition;
  private final Progression progression;
  private final Linear firstLimit;
  private final Linear distance;
  private final Linear speed;
  private final List<Linear> requirements = new ArrayList<>();
  private final List<Linear> firstRequirements = new ArrayList<>(0);

  /** The test passes while the margin is not negative. */
  private CountedLoop(
      Inductions inductions,
      Instruction test,
      @Nullable Edge exit,
      Comparison stays,
      Progression progression,
      Linear firstLimit,
      Progression margin) {
    this.inductions = inductions;
    this.test = test;
    this.exit = exit;
    this.counter = stays.left();
    this.other = stays.right();
    this.condition = stays.condition();
    this.progression = progression;
    this.firstLimit = firstLimit;
    this.distance = margin.start();
    this.speed = margin.step().times(-1);
  }

  /** Null if the loop is not counted. Of several tests, the one most likely to end it counts. */
  public static @Nullable CountedLoop of(Loop loop, Loops loops, Dominators dominators) {
    return of(new Inductions(loop, loops), loops, dominators);
  }

  /** The same, for a loop whose inductions are at hand. */
  public static @Nullable CountedLoop of(
      Inductions inductions, Loops loops, Dominators dominators) {
    Loop loop = inductions.loop();
    Block last = loop.backEdges().getFirst().source();
    for (Edge back : loop.backEdges()) {
      last = dominators.common(last, back.source());
    }
    CountedLoop best = null;
    for (Block block : loop.outline()) {
      if (loops.of(block) != loop || !dominators.dominates(block, last)) {
        continue;
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        CountedLoop found = null;
        if (at.op() == Op.BRANCH) {
          found = ofBranch(inductions, at);
        } else if (at.op() == Op.GUARD && mayBeExit(at.attribute(Trap.class))) {
          found = ofTest(inductions, at, null, true);
        }
        if (found != null && (best == null || found.rank() > best.rank())) {
          best = found;
        }
      }
    }
    return best;
  }

  /** The parser prunes a branch into a guard, and the canonicalizer into a committed one. */
  private static boolean mayBeExit(Trap trap) {
    return trap.reason() == Trap.Reason.UNREACHED || trap.committed();
  }

  /** An exit that was never taken ranks below the others, and what may be a range check last. */
  private double rank() {
    double chance = exit == null ? 0 : exit.probability();
    return Comparison.isUnsigned(condition) ? chance - 1 : chance;
  }

  private static @Nullable CountedLoop ofBranch(Inductions inductions, Instruction branch) {
    boolean staysIfTrue = inductions.contains(branch.edge(0).target());
    return staysIfTrue == inductions.contains(branch.edge(1).target())
        ? null
        : ofTest(inductions, branch, branch.edge(staysIfTrue ? 1 : 0), staysIfTrue);
  }

  private static @Nullable CountedLoop ofTest(
      Inductions inductions, Instruction test, @Nullable Edge exit, boolean staysIfTrue) {
    Comparison stays = Comparison.of(test.operand(0), staysIfTrue);
    Induction left = stays == null ? null : inductions.of(stays.left());
    Induction right = stays == null || left == null ? null : inductions.of(stays.right());
    if (stays == null || left == null || right == null) {
      return null;
    }
    boolean swap = left.progression().isFixed();
    stays = swap ? stays.swapped() : stays;
    Induction moving = swap ? right : left;
    Induction bound = swap ? left : right;
    Condition order = stays.condition();
    if (order == Condition.NE) {
      Linear gain = moving.progression().step().minus(bound.progression().step());
      order = gain.isAtLeast(1) ? Condition.LT : Condition.GT;
    }
    List<Progression> needs =
        moving.progression().isFixed()
            ? null
            : inductions.whenHolds(stays.left(), order, stays.right());
    if (needs == null) {
      return null;
    }
    CountedLoop counted =
        new CountedLoop(
            inductions,
            test,
            exit,
            stays,
            moving.progression(),
            bound.progression().start(),
            needs.getFirst());
    return counted.findRequirements(moving, bound) ? counted : null;
  }

  /** Says whether they could be met. */
  private boolean findRequirements(Induction moving, Induction bound) {
    Type any = Type.of(counter.kind());
    require(speed.plus(-1));
    require(inductions.number(any.max()).start().minus(speed));
    if (condition == Condition.NE) {
      // The counter must land on the limit, which lies one beyond the distance.
      Linear gap = distance.plus(1);
      if (!speed.isConstant() || speed.constant() < 1 || !gap.isMultipleOf(speed.constant())) {
        return false;
      }
      requireFirst(gap);
    }
    boolean unsigned = Comparison.isUnsigned(condition);
    for (Induction side : List.of(moving, bound)) {
      requireToTheEnd(side.progression().minus(inductions.number(unsigned ? 0 : any.min())));
      requireToTheEnd(inductions.number(any.max()).minus(side.progression()));
      side.provisos().forEach(this::requireToTheEnd);
    }
    for (Linear requirement : requirements) {
      if (!requirement.isKnown() || requirement.isAtMost(-1)) {
        return false;
      }
    }
    return distance.isKnown();
  }

  /**
   * Keeps a progression from being negative, up to the iteration whose test fails. One that falls
   * no faster than the margin loses at most the distance and one more step.
   */
  private void requireToTheEnd(Progression need) {
    requireFirst(need.start());
    if (need.step().isAtLeast(0) || need.step().minus(speed).isZero()) {
      return;
    }
    Linear step = need.step();
    boolean slowEnough = step.plus(speed).isAtLeast(0);
    Linear lastStep = condition == Condition.NE ? Linear.of(-1) : step;
    require(slowEnough ? need.start().minus(distance).plus(lastStep) : Linear.UNKNOWN);
  }

  private void requireFirst(Linear notNegative) {
    if (!notNegative.isAtLeast(0)) {
      firstRequirements.add(notNegative);
      requirements.add(notNegative);
    }
  }

  private void require(Linear notNegative) {
    if (!notNegative.isAtLeast(0)) {
      requirements.add(notNegative);
    }
  }

  public Inductions inductions() {
    return inductions;
  }

  /** The branch or guard that ends the loop. */
  public Instruction test() {
    return test;
  }

  /** The test's edge out of the loop; null if the test is a guard. */
  public @Nullable Edge exit() {
    return exit;
  }

  /** The induction variable that the test compares, such as {@code i} or {@code i + 1}. */
  public Value counter() {
    return counter.current();
  }

  /** What the counter is compared with; null unless that is defined outside the loop. */
  public @Nullable Value limit() {
    Value limit = inductions.isInvariant(other.current()) ? other.current() : other.unrefined();
    return inductions.isInvariant(limit) ? limit : null;
  }

  /** The loop goes on while the counter has this relation to the limit. Never {@code EQ}. */
  public Condition condition() {
    return condition;
  }

  /** What each iteration adds to the counter; zero if that is no constant. */
  public long stride() {
    return progression.step().isConstant() ? progression.step().constant() : 0;
  }

  /** How far the first test is from failing: negative just if there are no trips. */
  public Linear distance() {
    return distance;
  }

  /** How much of the distance each iteration covers. The requirements make it positive. */
  public Linear speed() {
    return speed;
  }

  /** The sums that must not be negative on entry, without those of which the types show it. */
  public List<Linear> requirements() {
    return List.copyOf(requirements);
  }

  /** Those of the requirements under which the distance tells how the first test goes. */
  public List<Linear> firstRequirements() {
    return List.copyOf(firstRequirements);
  }

  /** Whether the trips are right for all values. */
  public boolean cannotOverflow() {
    return requirements.isEmpty();
  }

  /** A truth value that holds only if the requirements are met. */
  public Value buildNoOverflow(Builder builder) {
    Value all = builder.bool(true);
    for (Linear requirement : requirements) {
      for (Value part : LinearCode.buildNotNegative(requirement, builder)) {
        all = builder.op(Op.AND, all, part);
      }
    }
    return all;
  }

  /** The trips, if they are always the same and nothing can overflow; else -1. */
  public long constantTrips() {
    boolean same =
        distance.isAtMost(-1) || (distance.min() == distance.max() && speed.isConstant());
    return same && cannotOverflow() && mostTrips() < Long.MAX_VALUE ? mostTrips() : -1;
  }

  /** The most trips that the types allow if the requirements are met, or {@code Long.MAX_VALUE}. */
  public long mostTrips() {
    long most = distance.max();
    if (most < 0 || most == Long.MAX_VALUE) {
      return Math.max(most, 0);
    }
    return most / Math.max(speed.min(), 1) + 1;
  }

  /** Whether the test passes the first time, if the first requirements are met. */
  public Value buildEntered(Builder builder) {
    Kind kind = counter.kind();
    return builder.compare(
        condition,
        LinearCode.build(progression.start(), kind, builder),
        LinearCode.build(firstLimit, kind, builder));
  }

  /**
   * One less than the trips, as an unsigned long, if there are any and the requirements are met.
   */
  public Value buildLastTrip(Builder builder) {
    Kind kind = counter.kind();
    Value divisor = builder.op(Op.MAX, LinearCode.build(speed, kind, builder), 1);
    Value last = LinearCode.build(distance, kind, builder);
    last = divisor.is(1) ? last : builder.op(Op.UDIV, last, divisor);
    return kind == Kind.I32 ? builder.op(Op.ZEXT, last) : last;
  }

  /** The trips as an unsigned long, if the requirements are met. */
  public Value buildTrips(Builder builder) {
    Value trips = builder.op(Op.ADD, buildLastTrip(builder), 1);
    return builder.op(Op.SELECT, buildEntered(builder), trips, builder.i64(0));
  }
}
