package dev.tenon.phase.ranges;

import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.Linear;
import dev.tenon.analysis.internal.LinearCode;
import dev.tenon.analysis.internal.Progression;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns "not negative in any iteration" into sums that can be tested before a counted loop.
 *
 * <p>A progression is least at one of its ends. The last trip is known exactly, so the sums are
 * negative only if a loop that runs to its test's end would fail a check, or wrap around. Only a
 * stride that is a variable may be judged by the limit instead.
 */
final class Iterations {
  /**
   * The sums that must not be negative for a check to pass every time.
   *
   * @param always those for a check that runs even if the loop's test fails at once
   * @param ifEntered those that matter only if that test passes the first time
   */
  record Needs(Check check, List<Linear> always, List<Linear> ifEntered) {}

  private static final long GREATEST_UNSIGNED_INT = 0xffff_ffffL;

  private final CountedLoop counted;
  private final Instruction jump;
  private final Builder builder;
  private final Prover prover;
  private final Facts outside;
  private @Nullable Linear lastTrip;

  /** The jump ends the block before the loop, where the facts hold. */
  Iterations(CountedLoop counted, Instruction jump, Facts outside, Prover prover, Builder builder) {
    this.counted = counted;
    this.jump = jump;
    this.outside = outside;
    this.prover = prover;
    this.builder = builder;
  }

  /**
   * Null if the check cannot be shown to pass.
   *
   * @param margins the check passes in an iteration where none of these is negative
   * @param afterTest whether it runs only once the loop's test has passed
   */
  @Nullable Needs needsOf(Check check, List<Progression> margins, boolean afterTest) {
    Needs needs = new Needs(check, new ArrayList<>(), new ArrayList<>());
    // Every predicate has the loop's requirements, of which one is that the speed is positive.
    Facts moving = outside.and(counted.speed().plus(-1));
    for (Progression margin : margins) {
      boolean rising = prover.proves(moving, margin.step());
      if (!afterTest) {
        needs.always.add(margin.start());
      } else if (rising || !prover.proves(moving, margin.step().times(-1))) {
        needs.ifEntered.add(margin.start());
      }
      if (!rising && afterTest && shrinksWithDistance(margin)) {
        needs.ifEntered.add(margin.start().minus(counted.distance()));
      } else if (!rising) {
        Linear trips = lastTrip().plus(afterTest ? 0 : 1);
        needs.ifEntered.add(margin.start().plus(product(margin.step(), trips, needs.ifEntered)));
      }
    }
    return canHold(needs.always) && canHold(needs.ifEntered) ? needs : null;
  }

  /**
   * Such a margin is never less than it would be with no distance left. That asks for less than a
   * stride too much, and spares the division by a stride that is a variable.
   */
  private boolean shrinksWithDistance(Progression margin) {
    return !counted.speed().isConstant() && margin.step().plus(counted.speed()).isZero();
  }

  private boolean canHold(List<Linear> sums) {
    for (Linear sum : sums) {
      if (!sum.isKnown() || Sums.exact(sum).isAtMost(-1)) {
        return false;
      }
    }
    return true;
  }

  /** An int times an unsigned int fits a long, so a product of two variables needs them small. */
  private Linear product(Linear step, Linear trips, List<Linear> needs) {
    if (step.isConstant() || trips.isConstant() || !step.isKnown() || !trips.isKnown()) {
      return step.times(trips);
    }
    needs.add(step.plus(-Type.I32.min()));
    needs.add(Linear.of(Type.I32.max()).minus(step));
    needs.add(Linear.of(GREATEST_UNSIGNED_INT).minus(trips));
    builder.before(jump);
    Value scale = LinearCode.build(step, Kind.I64, builder);
    return Linear.of(builder.op(Op.MUL, scale, LinearCode.build(trips, Kind.I64, builder)));
  }

  /** The number of the last iteration whose test passes, counted from zero. */
  private Linear lastTrip() {
    if (lastTrip == null) {
      lastTrip =
          counted.speed().plus(-1).isZero()
              ? counted.distance()
              : Linear.of(counted.buildLastTrip(builder.before(jump)));
    }
    return lastTrip;
  }

  /** What is known once the loop's first requirements are met and its test has passed. */
  Facts entered(Facts before) {
    Facts facts = before.and(counted.distance());
    Linear speed = counted.speed();
    if (lastTrip != null && speed.isConstant() && speed.constant() > 1) {
      facts = facts.and(counted.distance().plus(lastTrip, -speed.constant())).and(lastTrip);
    }
    return facts;
  }

  /** What makes the trips right, if the test passes the first time. */
  List<Linear> requirements() {
    List<Linear> all = new ArrayList<>(counted.requirements());
    if (lastTrip != null) {
      all.add(lastTrip); // As an unsigned long it might not fit a signed one.
    }
    return all;
  }

  /** Whether finding the last trip takes a division. */
  boolean divides() {
    return lastTrip != null && !counted.speed().isConstant();
  }

  CountedLoop counted() {
    return counted;
  }
}
