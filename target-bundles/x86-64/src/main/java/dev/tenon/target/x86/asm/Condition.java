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

  /** The condition that gives the same answer once the compare's operands have changed places. */
  public Condition mirrored() {
    return switch (this) {
      case EQUAL, NOT_EQUAL -> this;
      case BELOW -> ABOVE;
      case ABOVE -> BELOW;
      case BELOW_OR_EQUAL -> ABOVE_OR_EQUAL;
      case ABOVE_OR_EQUAL -> BELOW_OR_EQUAL;
      case LESS -> GREATER;
      case GREATER -> LESS;
      case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
      case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
      default -> throw new IllegalArgumentException(this + " is not a relation");
    };
  }

  int encoding() {
    return ordinal();
  }
}
