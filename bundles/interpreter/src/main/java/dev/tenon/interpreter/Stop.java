package dev.tenon.interpreter;

/** Ends a run, from wherever in a rule that turns out to be necessary. */
final class Stop extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Outcome.End end;

  Stop(Outcome.End end) {
    super(end.description(), null, false, false);
    this.end = end;
  }

  static Stop undefined(String cause) {
    return new Stop(new Outcome.End(Outcome.Ending.UNDEFINED, Datum.NONE, cause, null));
  }

  /** States a precondition of an op. Behaviour is undefined unless it holds. */
  static void unless(boolean holds, String cause) {
    if (!holds) {
      throw undefined(cause);
    }
  }
}
