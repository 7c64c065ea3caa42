package dev.tenon.target.x86.asm;

/** A test of the flags. "Below" and "above" are unsigned, "less" and "greater" signed. */
public enum Condition {
  OVERFLOW,
  NO_OVERFLOW,
  BELOW,
  ABOVE_OR_EQUAL,
  EQUAL,
  NOT_EQUAL,
  BELOW_OR_EQUAL,
  ABOVE,
  SIGN,
  NO_SIGN,
  PARITY,
  NO_PARITY,
  LESS,
  GREATER_OR_EQUAL,
  LESS_OR_EQUAL,
  GREATER;

  private static final Condition[] ALL = values();

  /** The condition that holds exactly when this one does not. */
  public Condition negated() {
    return ALL[encoding() ^ 1];
  }

  int encoding() {
    return ordinal();
  }
}
