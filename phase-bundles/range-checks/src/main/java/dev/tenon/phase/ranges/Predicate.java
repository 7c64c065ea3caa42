package dev.tenon.phase.ranges;

import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.Linear;
import dev.tenon.analysis.internal.LinearCode;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Tests in front of a counted loop under which some of its checks pass in every iteration, and its
 * counter does not wrap around. A test that follows from the facts and the tests before it is left
 * out, so that {@code for (i = 0; i < n; i++) a[i]} has just {@code n <= a.length}.
 */
final class Predicate {
  private static final double NOT_ENTERED = 0.1;

  private final Iterations iterations;
  private final Prover prover;
  private final List<Check> checks = new ArrayList<>();
  private final List<Linear> always = new ArrayList<>();
  private final List<Linear> ifEntered = new ArrayList<>();

  /** What is known after the tests, and what if the loop is entered too. */
  private Facts known;

  private Facts knownIfEntered;

  /** One with no tests, which covers no checks. */
  Predicate(Iterations iterations, Prover prover, Facts outside) {
    this.iterations = iterations;
    this.prover = prover;
    known = outside;
    knownIfEntered = iterations.entered(outside);
  }

  /** The tests to be made after these, to cover more checks. */
  Predicate then(List<Iterations.Needs> covered) {
    Predicate next = new Predicate(iterations, prover, known);
    next.knownIfEntered = knownIfEntered;
    if (!covered.isEmpty()) {
      next.cover(covered);
    }
    return next;
  }

  private void cover(List<Iterations.Needs> covered) {
    List<Linear> first = new ArrayList<>();
    List<Linear> later = new ArrayList<>();
    for (Iterations.Needs needs : covered) {
      checks.add(needs.check());
      keepStrongest(first, needs.always());
      keepStrongest(later, needs.ifEntered());
    }
    // These come last, because the checks' own needs mostly imply them.
    first.addAll(iterations.counted().firstRequirements());
    later.addAll(iterations.requirements());
    for (Linear need : first) {
      if (!prover.proves(known, need)) {
        always.add(need);
        known = known.and(need);
        knownIfEntered = knownIfEntered.and(need);
      }
    }
    for (Linear need : later) {
      if (!prover.proves(knownIfEntered, need)) {
        ifEntered.add(need);
        knownIfEntered = knownIfEntered.and(need);
      }
    }
  }

  /** Of sums that differ by a constant, only the least matters. */
  private static void keepStrongest(List<Linear> kept, List<Linear> more) {
    for (Linear need : more) {
      int place = need.isAtLeast(0) ? -1 : 0;
      while (place >= 0 && place < kept.size() && !need.minus(kept.get(place)).isConstant()) {
        place++;
      }
      if (place == kept.size()) {
        kept.add(need);
      } else if (place >= 0 && need.constant() < kept.get(place).constant()) {
        kept.set(place, need);
      }
    }
  }

  List<Check> checks() {
    return checks;
  }

  boolean divides() {
    return iterations.divides();
  }

  int testCount() {
    return always.size() + ifEntered.size();
  }

  /**
   * Builds the tests as guards.
   *
   * @param onlyIfEntered whether a loop with no trips goes round those that it does not need
   */
  void buildGuards(Builder builder, Trap bet, FrameState state, boolean onlyIfEntered) {
    guard(always, builder, bet, state);
    if (!onlyIfEntered) {
      guard(ifEntered, builder, bet, state);
      return;
    }
    Block join = builder.function().newBlock();
    builder.leaveIf(builder.not(iterations.counted().buildEntered(builder)), NOT_ENTERED, join);
    guard(ifEntered, builder, bet, state);
    builder.jump(join);
    builder.at(join).resume();
  }

  /**
   * Whether a test that only an entered loop needs could fail for one that is not entered. Like all
   * proofs, this needs the control flow as it was analysed.
   */
  boolean mayFailIdly() {
    CountedLoop counted = iterations.counted();
    if (prover.proves(known, counted.distance())) {
      return false;
    }
    Facts idle = known.and(counted.distance().times(-1).plus(-1));
    for (Linear need : ifEntered) {
      if (!prover.proves(idle, need)) {
        return true;
      }
    }
    return false;
  }

  private static void guard(List<Linear> needs, Builder builder, Trap bet, FrameState state) {
    for (Value test : build(needs, builder)) {
      builder.guard(test, bet, state);
    }
  }

  /** Builds the tests as truth values. They may be false for a loop that is not entered. */
  List<Value> buildTests(Builder builder) {
    List<Value> tests = build(always, builder);
    tests.addAll(build(ifEntered, builder));
    return tests;
  }

  private static List<Value> build(List<Linear> needs, Builder builder) {
    List<Value> tests = new ArrayList<>();
    for (Linear need : needs) {
      tests.addAll(LinearCode.buildNotNegative(need, builder));
    }
    return tests;
  }
}
