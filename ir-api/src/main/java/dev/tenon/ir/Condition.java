package dev.tenon.ir;

/**
 * A relation between two values. References have only {@code EQ} and {@code NE}.
 *
 * <p>On integers, a leading U means unsigned. On floats it means "or unordered": {@code NE} and the
 * U conditions hold when an operand is NaN, and the others do not.
 */
public enum Condition {
  EQ,
  NE,
  LT,
  LE,
  GT,
  GE,
  ULT,
  ULE,
  UGT,
  UGE;

  /** The condition that holds exactly when this one does not, on operands of this kind. */
  public Condition negated(Kind kind) {
    boolean floats = kind.isFloat();
    return switch (this) {
      case EQ -> NE;
      case NE -> EQ;
      case LT -> floats ? UGE : GE;
      case LE -> floats ? UGT : GT;
      case GT -> floats ? ULE : LE;
      case GE -> floats ? ULT : LT;
      case ULT -> floats ? GE : UGE;
      case ULE -> floats ? GT : UGT;
      case UGT -> floats ? LE : ULE;
      case UGE -> floats ? LT : ULT;
    };
  }

  /** The condition that gives the same answer with the operands exchanged. */
  public Condition swapped() {
    return switch (this) {
      case EQ, NE -> this;
      case LT -> GT;
      case LE -> GE;
      case GT -> LT;
      case GE -> LE;
      case ULT -> UGT;
      case ULE -> UGE;
      case UGT -> ULT;
      case UGE -> ULE;
    };
  }
}
