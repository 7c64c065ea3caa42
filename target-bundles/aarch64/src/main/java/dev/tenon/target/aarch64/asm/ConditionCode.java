package dev.tenon.target.aarch64.asm;

/** A test of the flags. HS, LO, HI and LS are unsigned; GE, LT, GT and LE are signed. */
public enum ConditionCode {
  EQ,
  NE,
  HS,
  LO,
  MI,
  PL,
  VS,
  VC,
  HI,
  LS,
  GE,
  LT,
  GT,
  LE;

  private static final ConditionCode[] ALL = values();

  /** The condition that holds exactly when this one does not. */
  public ConditionCode negated() {
    return ALL[encoding() ^ 1];
  }

  int encoding() {
    return ordinal();
  }
}
