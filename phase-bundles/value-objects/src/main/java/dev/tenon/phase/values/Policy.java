package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Parameter;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What trials may assume, and whether one's outcome is worth having. It never touches the IR.
 *
 * <p>Each decision is taken once and for good, and only a wish for {@link Form#EITHER} makes a
 * later trial bolder. A cautious trial keeps all locks, and has every object allocated before it
 * enters a cycle or meets an allocated one.
 */
final class Policy {
  static final String ESCAPES = "it escapes on nearly every path";

  /** The share of allocations that may remain, if nothing else is gained. */
  private static final double MOST_REMAINING = 0.9;

  /** Allocations that move up to where a state is at hand may run more often than before. */
  private static final double MOST_GROWTH = 1.1;

  /** An access that runs this much more often than the allocation is a gain in itself. */
  private static final double HOT_ACCESS = 4;

  /** How many tests of a flag cost as much as one allocation. */
  private static final double TESTS_PER_ALLOCATION = 12;

  /**
   * The places where a family may be allocated, or be tested: so many, and more for each member.
   */
  private static final int PLACES = 16;

  private static final int PLACES_PER_MEMBER = 4;

  private final List<Origin> origins;
  private final Limits limits;

  /** Parameters of headers that are entered with a plain reference, and get an object later. */
  private final IdentityHashMap<Parameter, Origin> wishes = new IdentityHashMap<>(0);

  private boolean cautious;
  private boolean mistaken;

  Policy(List<Origin> origins, Limits limits) {
    this.origins = origins;
    this.limits = limits;
  }

  void startTrial(boolean isCautious) {
    cautious = isCautious;
    mistaken = false;
    for (Origin origin : origins) {
      origin.startTrial();
    }
  }

  boolean mayLeaveOutLock(Origin origin) {
    return limits.locks() && !cautious && !origin.keepsLocks;
  }

  boolean mayBeEither(Origin origin) {
    return limits.either() && !cautious && !origin.neverEither && origin.isTracked();
  }

  /** The best form in which the origin's objects may enter a header. */
  Form formAt(Block header, Origin origin) {
    return cautious ? Form.REAL : origin.forms.getOrDefault(header, Form.VIRTUAL);
  }

  /** An object came round to a header in a worse form than it had entered with. */
  void demote(Block header, Origin origin, Form form) {
    mistaken = true;
    if (form.compareTo(formAt(header, origin)) > 0) {
      origin.forms.put(header, form);
    }
  }

  /**
   * Asks that later trials make room for such objects in a header's parameter. Says if they will.
   */
  boolean wish(Parameter parameter, Origin origin) {
    // Another back edge may have asked in this trial already.
    boolean granted =
        mayBeEither(origin)
            && (wishes.putIfAbsent(parameter, origin) == null || wishedFor(parameter) != null);
    mistaken |= granted;
    return granted;
  }

  @Nullable Origin wishedFor(Parameter parameter) {
    Origin origin = wishes.get(parameter);
    return origin != null && mayBeEither(origin) ? origin : null;
  }

  /** Learns from the trial that has just ended, and says whether there was nothing to learn. */
  boolean accepts() {
    boolean accepted = !mistaken;
    for (Origin origin : origins) {
      if (origin.isTracked()) {
        accepted &= judge(origin, origin.tally());
      }
    }
    return accepted;
  }

  private static boolean judge(Origin origin, Origin.Tally family) {
    int places = PLACES + PLACES_PER_MEMBER * family.members;
    double gain = family.saved - family.allocated;
    if (family.setbacks.contains(Origin.Setback.LOCKED)) {
      origin.keepsLocks = true;
    } else if (family.setbacks.contains(Origin.Setback.UNDECIDED)
        || (family.tests > 0
            && (family.tests > places
                || !family.setbacks.isEmpty()
                || family.tested > TESTS_PER_ALLOCATION * gain))) {
      origin.neverEither = true;
    } else if (family.setbacks.contains(Origin.Setback.NO_STATE)) {
      origin.leaveAlone("it escapes where the interpreter could not take over");
    } else if (family.setbacks.contains(Origin.Setback.CROWDED)) {
      origin.leaveAlone("too many objects are in values at once");
    } else if (family.allocations > places) {
      origin.leaveAlone("it escapes in too many places");
    } else if (family.allocated
        > (gainsOtherwise(family) ? MOST_GROWTH : MOST_REMAINING) * family.saved) {
      origin.leaveAlone(ESCAPES);
    } else {
      return true;
    }
    return false;
  }

  private static boolean gainsOtherwise(Origin.Tally family) {
    return family.savesLocks || family.hottestAccess > HOT_ACCESS * family.saved;
  }
}
