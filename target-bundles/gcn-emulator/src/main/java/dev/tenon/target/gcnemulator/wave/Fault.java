package dev.tenon.target.gcnemulator.wave;

/** A wave did what a correct kernel never does, or what the emulator cannot follow. */
public final class Fault extends RuntimeException {
  /** What went wrong. */
  public enum Kind {
    OUT_OF_BOUNDS("out-of-bounds access"),
    MISALIGNED("misaligned access"),
    MISSING_WAIT("missing wait"),
    RUNAWAY("runaway kernel"),
    ILLEGAL("illegal instruction"),
    TRAP("trap"),
    UNSUPPORTED("not emulated");

    private final String title;

    Kind(String title) {
      this.title = title;
    }
  }

  private final Kind kind;

  public Fault(Kind kind, String problem) {
    super(kind.title + ": " + problem);
    this.kind = kind;
  }

  private Fault(Fault cause, String place) {
    super(cause.getMessage() + "\n  " + place, cause);
    kind = cause.kind;
  }

  public Kind kind() {
    return kind;
  }

  /** The same, with one more line that says where. */
  public Fault at(String place) {
    return new Fault(this, place);
  }
}
