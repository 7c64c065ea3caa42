package dev.tenon.phase.ranges;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Comparison;
import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.Induction;
import dev.tenon.analysis.internal.Inductions;
import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.analysis.internal.Progression;
import dev.tenon.explain.Leftover;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides, for one loop, how each check of an induction variable goes. The ways are, best first:
 *
 * <ol>
 *   <li>For nothing, if the facts before the loop, or the tests made for others, cover it.
 *   <li>By <em>predication</em>: guards before the loop. This is for guards that every iteration
 *       runs. It is one bet for the loop, which is lost if the loop would fail a check or relies on
 *       leaving early. The interpreter then runs the loop from its start, so that an exception
 *       comes when it should.
 *   <li>By {@link Versioning}: for the rest, and for all once that bet is lost or cannot be made.
 * </ol>
 *
 * Deciding builds only arithmetic, so that all loops are decided on one set of analyses.
 */
final class LoopChecks {
  private static final int MOST_CHECKS = 64;

  private static final int LARGEST_TABLE = 256;

  /** What a division before the loop costs, in tests. */
  private static final int DIVISION_COST = 8;

  private final CanonicalLoop loop;
  private final LoopNest nest;
  private final Frequencies frequencies;
  private final Builder builder;
  private final Context context;
  private final List<Check> covered = new ArrayList<>();
  private @Nullable Predicate guarded;
  private boolean onlyIfEntered;
  private @Nullable Predicate versioned;

  LoopChecks(
      CanonicalLoop loop,
      LoopNest nest,
      Frequencies frequencies,
      Builder builder,
      Context context) {
    this.loop = loop;
    this.nest = nest;
    this.frequencies = frequencies;
    this.builder = builder;
    this.context = context;
  }

  /** The checks in the loop's own blocks. */
  private List<Check> findChecks() {
    List<Check> checks = new ArrayList<>(0);
    for (Block block : loop.loop().outline()) {
      Instruction at = nest.loops().of(block) == loop.loop() ? block.first() : null;
      for (; at != null && checks.size() < MOST_CHECKS; at = at.next()) {
        Check check = Check.of(at);
        if (check != null) {
          checks.add(check);
        }
      }
    }
    return checks;
  }

  void decide(Elimination facts) {
    List<Check> checks = findChecks();
    Inductions inductions = new Inductions(loop.loop(), nest.loops()).buildingProductsWith(builder);
    CountedLoop counted =
        checks.isEmpty() ? null : CountedLoop.of(inductions, nest.loops(), nest.dominators());
    if (counted == null || isCountedByRangeCheck(counted)) {
      for (Check check : checks) {
        stay(check, "the loop's number of iterations is not known when it starts");
      }
      return;
    }
    Block preheader = loop.entry().source();
    Facts outside = facts.atEnd(preheader);
    Iterations iterations =
        new Iterations(counted, preheader.terminator(), outside, facts.prover(), builder);
    List<Iterations.Needs> open = needsOf(checks, iterations);
    Predicate none = new Predicate(iterations, facts.prover(), outside);
    Predicate before = predicate(none, open);
    List<Iterations.Needs> rest = new ArrayList<>();
    for (Iterations.Needs needs : open) {
      if (before.then(List.of(needs)).testCount() == 0) {
        covered.add(needs.check());
      } else {
        rest.add(needs);
      }
    }
    version(before, rest, inductions);
  }

  /** Such a loop is meant to end sooner, in a way that is not understood. */
  private static boolean isCountedByRangeCheck(CountedLoop counted) {
    return Comparison.isUnsigned(counted.condition()) && Check.of(counted.test()) != null;
  }

  private List<Iterations.Needs> needsOf(List<Check> checks, Iterations iterations) {
    CountedLoop counted = iterations.counted();
    List<Iterations.Needs> all = new ArrayList<>();
    for (Check check : checks) {
      if (check.instruction() == counted.test()) {
        continue;
      }
      Comparison holds = check.holds();
      List<Progression> margins =
          counted.inductions().whenHolds(holds.left(), holds.condition(), holds.right());
      boolean moves = margins != null && !margins.getFirst().isFixed();
      margins = margins == null ? whenTableIsWhole(check, counted.inductions()) : margins;
      if (margins == null || !(moves || isLookUp(check))) {
        stay(
            check, "the index is not the loop's counter, scaled and shifted, or the array changes");
        continue;
      }
      Iterations.Needs needs =
          iterations.needsOf(check, margins, follows(check.instruction(), counted.test()));
      if (needs == null) {
        stay(check, "no test before the loop could show that it passes");
      } else {
        all.add(needs);
      }
    }
    return all;
  }

  /**
   * Whether a check is that of a few bits used as an index, as in {@code counts[b & 0xff]}. Such a
   * table is nearly always long enough for any value of them. A guard costs too little to matter.
   */
  private static boolean isLookUp(Check check) {
    Type index = check.holds().left().type();
    return !check.isGuard()
        && check.holds().condition() == Condition.ULT
        && index.min() == 0
        && index.max() < LARGEST_TABLE
        && Long.bitCount(index.max() + 1) == 1;
  }

  private @Nullable List<Progression> whenTableIsWhole(Check check, Inductions inductions) {
    if (!isLookUp(check)) {
      return null;
    }
    Value index = check.holds().left();
    Value greatest = builder.constant(index.kind(), index.type().max());
    return inductions.whenHolds(greatest, Condition.ULT, check.holds().right());
  }

  private boolean follows(Instruction check, Instruction test) {
    if (check.block() != test.block()) {
      return nest.dominators().dominates(test.block(), check.block());
    }
    Instruction at = test;
    while (at != null && at != check) {
      at = at.next();
    }
    return at != null;
  }

  /** Takes the checks that guards are to cover out of the open ones, and gives what then holds. */
  private Predicate predicate(Predicate none, List<Iterations.Needs> open) {
    FrameState state = context.option(RangeChecks.PREDICATE) ? loop.entryState() : null;
    if (state == null || !builder.function().compilation().maySpeculate(bet(state))) {
      return none;
    }
    List<Iterations.Needs> regular = new ArrayList<>(open);
    regular.removeIf(needs -> !needs.check().isGuard() || !isOnSpine(needs.check().block()));
    Predicate predicate = none.then(regular);
    if (predicate.testCount() == 0 || !pays(predicate)) {
      return none;
    }
    guarded = predicate;
    onlyIfEntered = predicate.mayFailIdly();
    open.removeIf(needs -> needs.check().isGuard() && isOnSpine(needs.check().block()));
    return predicate;
  }

  private static Trap bet(FrameState entry) {
    return new Trap(Trap.Reason.RANGE_PREDICATE, entry.position());
  }

  private boolean isOnSpine(Block block) {
    return nest.dominators().dominates(block, loop.backEdge().source());
  }

  /** Whether one entry into the loop is expected to save more checks than it makes tests. */
  private boolean pays(Predicate predicate) {
    double cost = predicate.testCount() + (predicate.divides() ? DIVISION_COST : 0);
    return savedByEachIteration(predicate) * frequencies.trips(loop.loop()) > cost;
  }

  private double savedByEachIteration(Predicate predicate) {
    double saved = 0;
    for (Check check : predicate.checks()) {
      saved += frequencies.of(check.block());
    }
    return saved / frequencies.of(loop.header());
  }

  private void version(Predicate before, List<Iterations.Needs> open, Inductions inductions) {
    for (Iterator<Iterations.Needs> all = open.iterator(); all.hasNext(); ) {
      Check check = all.next().check();
      if (runsInSomeIterations(check.block(), inductions)) {
        stay(check, "it runs only in a part of the iterations");
        all.remove();
      }
    }
    if (open.isEmpty()) {
      return;
    }
    Predicate predicate = before.then(open);
    String obstacle =
        pays(predicate)
            ? Versioning.obstacle(loop, savedByEachIteration(predicate), frequencies, context)
            : "it runs too seldom for a test before the loop to pay";
    if (obstacle == null) {
      versioned = predicate;
    } else {
      for (Iterations.Needs needs : open) {
        stay(needs.check(), obstacle);
      }
    }
  }

  /**
   * Whether a block is under a test of an induction variable. That mostly keeps an access away from
   * the first or last iterations, for which a predicate would then always fail.
   */
  private boolean runsInSomeIterations(Block block, Inductions inductions) {
    Block below = block;
    for (int depth = 0; below != null && !isOnSpine(below) && depth < MOST_CHECKS; depth++) {
      below = nest.dominators().parent(below);
      Instruction end = below == null ? null : below.terminator();
      if (end != null && end.op() == Op.BRANCH && Check.of(end) == null) {
        Comparison test = Comparison.of(end.operand(0), true);
        if (test != null && movesAgainst(test, inductions)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean movesAgainst(Comparison test, Inductions inductions) {
    Induction left = inductions.of(test.left());
    Induction right = inductions.of(test.right());
    return left != null
        && right != null
        && !left.progression().minus(right.progression()).isFixed();
  }

  private void stay(Check check, String reason) {
    check.keep(Leftover.RANGE_CHECK, reason, context);
  }

  /** Builds the guards, and removes the checks that need no versioning. */
  void predicate() {
    FrameState state = guarded == null ? null : loop.entryState();
    if (guarded != null && state != null) {
      guarded.buildGuards(
          builder.before(loop.entry().source().terminator()), bet(state), state, onlyIfEntered);
      covered.addAll(guarded.checks());
    }
    for (Check check : covered) {
      check.remove(builder);
    }
    if (!covered.isEmpty() && context.remarking()) {
      int tests = guarded == null ? 0 : guarded.testCount();
      context.remark(
          Remark.Kind.CHECK_REMOVED,
          loop.position(),
          "checks moved before the loop: " + covered.size() + ", by tests: " + tests);
    }
  }

  /** Adds the loop to those that are to be versioned, if it is one. */
  void offerTo(Versioning versioning) {
    if (versioned != null) {
      versioning.add(loop, versioned);
    }
  }
}
