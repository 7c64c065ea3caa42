package dev.tenon.phase.inliner;

import dev.tenon.explain.CallRemark.Fate;

/** What becomes of a call, and why. */
enum Decision {
  TRIVIAL(true, "inlined: trivial"),
  FORCED(true, "inlined: forced"),
  FAVOURED(true, "inlined: vectors or objects that cross a call need memory"),
  HOT(true, "inlined: hot"),
  WARM(true, "inlined from the queue"),
  EXPANDED(false, "built by an intrinsic"),
  WAITING(false, "waiting in the queue"),
  UNREACHABLE(false, "became unreachable"),
  UNBOUND(false, "not inlined: the receiver's class is not known"),
  OTHER_RECEIVERS(false, "not inlined: it is the call for all other receivers"),
  UNLINKED(false, "not inlined: the method handle's target is not known"),
  NO_BYTECODE(false, "not inlined: native or abstract"),
  FORBIDDEN(false, "not inlined: it must keep its frame"),
  UNPARSABLE(false, "not inlined: the frontend cannot take it"),
  TOO_DEEP(false, "not inlined: too deep"),
  RECURSIVE(false, "not inlined: recursive"),
  NEVER_REACHED(false, "not inlined: the call never ran"),
  COLD(false, "not inlined: cold"),
  BUILDS_EXCEPTION(false, "not inlined: it builds an exception"),
  TOO_BIG(false, "not inlined: too big for how often it runs"),
  COMPILED_BIG(false, "not inlined: already compiled into big code"),
  OVER_BUDGET(false, "not inlined: the method has grown enough");

  private final boolean inlines;
  private final String text;

  Decision(boolean inlines, String text) {
    this.inlines = inlines;
    this.text = text;
  }

  boolean inlines() {
    return inlines;
  }

  /** Whether it is inlined outside the budgets of depth and bytecodes. */
  boolean isFree() {
    return this == TRIVIAL || this == FORCED;
  }

  Fate fate() {
    return switch (this) {
      case EXPANDED -> Fate.INTRINSIC;
      case UNREACHABLE -> Fate.REMOVED;
      case UNBOUND, OTHER_RECEIVERS, UNLINKED -> Fate.DISPATCHED;
      default -> inlines ? Fate.INLINED : Fate.CALLED;
    };
  }

  String text() {
    return text;
  }
}
