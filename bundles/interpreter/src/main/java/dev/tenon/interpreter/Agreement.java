package dev.tenon.interpreter;

import dev.tenon.ir.Trap;
import org.jspecify.annotations.Nullable;

/**
 * Whether the run of a changed function is one that the run of the original allows.
 *
 * <p>It must have the same effects and the same ending, and wherever it could hand over to the
 * JVM's interpreter, it must be in a state that the original passed. It may deoptimize early in
 * such a state, since the interpreter then does the rest of what the original did.
 *
 * @param compared whether the two were held against each other to the end, or for an endless loop
 *     over some effect or state
 * @param fault what is wrong with the changed run; null if nothing is
 */
record Agreement(boolean compared, @Nullable String fault) {
  private static final Agreement SAME = new Agreement(true, null);
  private static final Agreement ALLOWED = new Agreement(false, null);

  private static Agreement wrong(String fault) {
    return new Agreement(false, fault);
  }

  /** The original's run must be defined, and not arbitrary. */
  static Agreement of(Outcome before, Outcome after) {
    if (after.ending() == Outcome.Ending.UNDEFINED) {
      return wrong("it has undefined behaviour");
    }
    int common = Math.min(before.effects().size(), after.effects().size());
    for (int i = 0; i < common; i++) {
      String was = before.effects().get(i);
      String is = after.effects().get(i);
      if (!was.equals(is)) {
        return wrong("effect " + (i + 1) + " was `" + was + "` and is `" + is + "`");
      }
    }
    if (before.ending() == Outcome.Ending.OUT_OF_FUEL) {
      return unfinished(before, after, common);
    }
    boolean same =
        before.effects().size() == after.effects().size()
            && before.end.description().equals(after.end.description());
    if (!same && gaveUpAsPrecaution(before)) {
      return unfinished(before, after, common).fault == null ? ALLOWED : wrong("it ends too soon");
    }
    if (!same && after.ending() != Outcome.Ending.DEOPTIMIZES) {
      return wrong("it ends otherwise");
    }
    for (Outcome.Resumption point : after.promised) {
      if (!before.passed.contains(point)) {
        return wrong("it can deoptimize to a state that it never had: " + point.state());
      }
    }
    return same ? SAME : ALLOWED;
  }

  /**
   * Any other guard stands for code that is not there. One in front of a loop may fail though the
   * loop would have been right, so the changed function may do without it.
   */
  private static boolean gaveUpAsPrecaution(Outcome before) {
    Trap trap = before.end.trap();
    return trap != null
        && (trap.reason() == Trap.Reason.LOOP_ENTRY
            || trap.reason() == Trap.Reason.LOOP_PATH
            || trap.reason() == Trap.Reason.LONG_LOOP
            || trap.reason() == Trap.Reason.RANGE_PREDICATE);
  }

  /** Only the beginning of the original's run is known. */
  private static Agreement unfinished(Outcome before, Outcome after, int commonEffects) {
    boolean left =
        after.ending() == Outcome.Ending.RETURNS || after.ending() == Outcome.Ending.THROWS;
    if (left && commonEffects < before.effects().size()) {
      return wrong("it ends too soon");
    }
    boolean endless = after.ending() == Outcome.Ending.OUT_OF_FUEL;
    boolean sameStates = !after.promised.isEmpty() && before.passed.containsAll(after.promised);
    return endless && (commonEffects > 0 || sameStates) ? SAME : ALLOWED;
  }
}
