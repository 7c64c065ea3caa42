package dev.tenon.phase.loops;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Context;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how an innermost counted loop gets rid of its own cost: the test, the step and the poll
 * of each iteration. That matters only where an iteration is small and {@linkplain Weight brief}.
 */
final class CountedPolicy {
  /** With fewer trips, a main loop costs more to enter than it saves. */
  private static final double LEAST_TRIPS = 6;

  /** A round is at most this part of the expected trips, or the post loop would do too much. */
  private static final int LEAST_ROUNDS = 4;

  /** The size up to which a round grows. */
  private static final int LARGEST_ROUND = 64;

  /** The most iterations of a round whose rest is built without a loop. */
  private static final int MOST_WITHOUT_POST_LOOP = 2;

  private final Overview overview;
  private final Context context;
  private final Budget budget;
  private final Remarks remarks;

  CountedPolicy(Overview overview, Context context, Budget budget, Remarks remarks) {
    this.overview = overview;
    this.context = context;
    this.budget = budget;
    this.remarks = remarks;
  }

  /** Full unrolling, if the trips are known and few. */
  @Nullable Transformation chooseToDissolve(CanonicalLoop loop, Weight weight) {
    CountedLoop counted = weight.brief() && overview.isHot(loop) ? overview.counted(loop) : null;
    long trips = counted == null || counted.exit() == null ? -1 : counted.constantTrips();
    int most = context.option(Options.FULL_UNROLL);
    if (counted == null || trips < 0 || most == 0 || trips > most) {
      return null;
    }
    Transformation unrolling = new FullUnrolling(loop, counted.test(), (int) trips);
    return trips * weight.size() <= context.option(Options.FULL_UNROLL_SIZE)
            && budget.allows(unrolling, weight)
        ? unrolling
        : null;
  }

  /** Whether there are loops inside, and each is innermost and has trips that are few but vary. */
  boolean holdsShortLoops(CanonicalLoop loop) {
    for (Loop inner : loop.loop().children()) {
      CountedLoop counted = inner.children().isEmpty() ? overview.counted(inner) : null;
      if (counted == null
          || counted.constantTrips() >= 0
          || counted.mostTrips() > context.option(Options.FULL_UNROLL)) {
        return false;
      }
    }
    return !loop.isInnermost();
  }

  /** What to do with a loop that stays. One with no poll has been seen to already. */
  @Nullable Transformation chooseToSpeedUp(CanonicalLoop loop, Weight weight) {
    Instruction point = loop.resumePoint();
    if (point == null || point.op() != Op.POLL) {
      return null;
    }
    CountedLoop counted = weight.brief() ? overview.counted(loop) : null;
    if (counted == null) {
      return decline(
          loop,
          weight.brief()
              ? "its number of iterations is not known when it starts"
              : "it calls, allocates or synchronizes");
    }
    int strip = context.option(Options.STRIP);
    boolean isShort = strip > 0 && counted.cannotOverflow() && counted.mostTrips() <= strip;
    int most = context.option(Options.FEW_TRIPS);
    boolean bets =
        strip > 0
            && !isShort
            && overview.isHot(loop)
            && weight.size() <= context.option(Options.LARGEST)
            && FewTrips.suits(loop, counted, overview.trips(loop), most);
    Transformation main = chooseMainLoop(loop, weight, counted, isShort || bets);
    Transformation chosen = main == null && (isShort || bets) ? new PollRemoval(loop) : main;
    return bets && chosen != null ? new FewTrips(loop, counted, most, chosen) : chosen;
  }

  private @Nullable Transformation chooseMainLoop(
      CanonicalLoop loop, Weight weight, CountedLoop counted, boolean isShort) {
    double trips = overview.trips(loop);
    trips = isShort ? Math.min(trips, counted.mostTrips() + 1.0) : trips;
    if (trips < LEAST_TRIPS || !overview.isHot(loop)) {
      return decline(loop, "it runs too little");
    }
    if (weight.size() > context.option(Options.LARGEST)) {
      return decline(loop, "it is too large");
    }
    Windows windows = new Windows(loop, counted);
    Window window = loop.entryState() == null ? null : windows.ofExit();
    if (window == null) {
      return decline(loop, "it has no counter with a constant stride and an invariant limit");
    }
    if (context.option(Options.SPLIT)) {
      windows.addUsualBranches(window);
    }
    int strip = context.option(Options.STRIP);
    MainLoop.Polling polling =
        isShort || !loop.header().function().compilation().hasRuntime()
            ? MainLoop.Polling.NEVER
            : strip > 0 ? MainLoop.Polling.EACH_STRIP : MainLoop.Polling.EACH_ROUND;
    boolean gains = polling == MainLoop.Polling.EACH_STRIP || window.testCount() > 1;
    int factor = factor(weight, trips);
    if (factor == 1 && !gains) {
      return decline(loop, "unrolling it would not pay");
    }
    for (; factor > 1 || (factor == 1 && gains); factor /= 2) {
      MainLoop.Rest rest = rest(counted, window, factor, isShort);
      MainLoop main =
          new MainLoop(
              loop,
              counted.test(),
              window,
              new Unrolling(loop, windows, window, factor),
              new MainLoop.Plan(polling, strip, rest, trips));
      if (budget.allows(main, weight)) {
        return main;
      }
    }
    return decline(loop, Budget.SPENT);
  }

  private int factor(Weight weight, double trips) {
    int most = Math.min(context.option(Options.UNROLL), LARGEST_ROUND / weight.size());
    return Integer.highestOneBit(Math.max(1, Math.min(most, (int) (trips / LEAST_ROUNDS))));
  }

  /**
   * If only the loop's own test bounds the window, and the tested value cannot wrap around and is
   * not behind the counter, then the main loop stops only for a round in which that test fails.
   */
  private static MainLoop.Rest rest(
      CountedLoop counted, Window window, int factor, boolean isShort) {
    boolean exact =
        window.testCount() == 1
            && counted.cannotOverflow()
            && window.exit().offset() * window.stride() >= 0;
    if (exact && factor <= MOST_WITHOUT_POST_LOOP && counted.exit() != null) {
      return MainLoop.Rest.UNROLLED;
    }
    return exact || isShort ? MainLoop.Rest.SHORT : MainLoop.Rest.ANY;
  }

  private @Nullable Transformation decline(CanonicalLoop loop, String reason) {
    remarks.declined(loop.position(), null, reason);
    return null;
  }
}
