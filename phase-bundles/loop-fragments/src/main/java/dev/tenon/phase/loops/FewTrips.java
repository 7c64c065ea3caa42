package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.Linear;
import dev.tenon.analysis.internal.LinearCode;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Bets in front of a counted loop that it ends soon. It then needs neither a poll nor strips.
 *
 * <pre>for (i = a; i &lt; n; i++) { poll; body }   =>   guard(n - a &lt;= most); for (...) { body }
 * </pre>
 *
 * @param most the most iterations that the guard lets through
 * @param then what is done to the loop on the strength of that
 */
record FewTrips(CanonicalLoop loop, CountedLoop counted, int most, Transformation then)
    implements Transformation {
  /** With fewer trips, the guard costs as much as the polls. */
  private static final double LEAST_TRIPS = 3;

  /** The share of its runs that the counter must end. A search may have any limit. */
  private static final double LEAST_EXITS = 0.9;

  /** The bet is for so many times the trips that the profile shows, at least. */
  private static final int MARGIN = 32;

  /** Whether the bet can be made, and is likely to be won. */
  static boolean suits(CanonicalLoop loop, CountedLoop counted, double trips, int most) {
    Edge exit = counted.exit();
    return exit != null
        && exit.probability() * trips >= LEAST_EXITS
        && trips >= LEAST_TRIPS
        && trips * MARGIN <= most
        && slack(counted, most).isKnown()
        && !slack(counted, most).isAtMost(-1)
        && Hoisting.bet(Trap.Reason.LONG_LOOP, loop.entryState(), loop.header().function()) != null;
  }

  /** The loop is short if this is not negative. A stride that varies counts as its least. */
  private static Linear slack(CountedLoop counted, int most) {
    long speed = Math.clamp(counted.speed().min(), 1, Integer.MAX_VALUE);
    return Linear.of(speed * most - 1).minus(counted.distance());
  }

  @Override
  public int copies() {
    return then.copies();
  }

  @Override
  public String outcome() {
    return then.outcome().concat(", by a bet on its trips");
  }

  @Override
  public void apply(Copying copying, Builder builder) {
    FrameState state = Objects.requireNonNull(loop.entryState());
    Trap bet = new Trap(Trap.Reason.LONG_LOOP, state.position());
    builder.before(loop.entry().source().terminator());
    Linear slack = slack(counted, most);
    List<Linear> needs = new ArrayList<>(counted.requirements());
    needs.removeIf(need -> need.minus(slack).isAtLeast(0));
    needs.add(slack);
    for (Linear need : needs) {
      for (Value test : LinearCode.buildNotNegative(need, builder)) {
        builder.guard(test, bet, state);
      }
    }
    then.apply(copying, builder);
  }
}
