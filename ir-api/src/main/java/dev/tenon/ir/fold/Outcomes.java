package dev.tenon.ir.fold;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Sets of the ways in which two values can compare, as bit masks.
 *
 * <p>Two integers are equal, or one is less as signed and, independently, below as unsigned. Floats
 * are equal, less, greater or unordered. References are treated as integers. A condition is the set
 * in which it holds, so implication is inclusion and conjunction is intersection.
 */
public final class Outcomes {
  private static final int EQUAL = 1;
  private static final int LESS_BELOW = 2;
  private static final int LESS_ABOVE = 4;
  private static final int GREATER_BELOW = 8;
  private static final int GREATER_ABOVE = 16;
  private static final int UNORDERED = 32;
  private static final int UNEQUAL = LESS_BELOW | LESS_ABOVE | GREATER_BELOW | GREATER_ABOVE;
  private static final int ANY_FLOAT = EQUAL | LESS_BELOW | GREATER_ABOVE | UNORDERED;
  private static final Condition[] CONDITIONS = Condition.values();

  private Outcomes() {}

  /** The outcomes in which the condition holds for operands of this kind. */
  public static int of(Condition condition, Kind kind) {
    int outcomes =
        switch (condition) {
          case EQ -> EQUAL;
          case NE -> UNEQUAL | UNORDERED;
          case LT -> LESS_BELOW | LESS_ABOVE;
          case LE -> LESS_BELOW | LESS_ABOVE | EQUAL;
          case GT -> GREATER_BELOW | GREATER_ABOVE;
          case GE -> GREATER_BELOW | GREATER_ABOVE | EQUAL;
          case ULT -> LESS_BELOW | GREATER_BELOW | UNORDERED;
          case ULE -> LESS_BELOW | GREATER_BELOW | UNORDERED | EQUAL;
          case UGT -> LESS_ABOVE | GREATER_ABOVE | UNORDERED;
          case UGE -> LESS_ABOVE | GREATER_ABOVE | UNORDERED | EQUAL;
        };
    return outcomes & all(kind);
  }

  /** Every outcome that operands of this kind can have. */
  public static int all(Kind kind) {
    return kind.isFloat() ? ANY_FLOAT : EQUAL | UNEQUAL;
  }

  /** The same outcomes, seen with the operands exchanged. */
  public static int swapped(int outcomes) {
    return (outcomes & (EQUAL | UNORDERED))
        | ((outcomes & LESS_BELOW) == 0 ? 0 : GREATER_ABOVE)
        | ((outcomes & LESS_ABOVE) == 0 ? 0 : GREATER_BELOW)
        | ((outcomes & GREATER_BELOW) == 0 ? 0 : LESS_ABOVE)
        | ((outcomes & GREATER_ABOVE) == 0 ? 0 : LESS_BELOW);
  }

  /** The outcomes that values of these types can have. */
  public static int possible(Type left, Type right) {
    if (left.kind().isFloat()) {
      return ANY_FLOAT;
    }
    if (left.kind().isReference()) {
      return (Classes.mayBeSame(left, right) ? EQUAL : 0)
          | (left.isNull() && right.isNull() ? 0 : UNEQUAL);
    }
    return (left.min() <= right.max() && right.min() <= left.max() ? EQUAL : 0)
        | (mayBeLessWithSameSign(left, right) ? LESS_BELOW : 0)
        | (mayBeLessWithSameSign(right, left) ? GREATER_ABOVE : 0)
        | (left.min() < 0 && right.max() >= 0 ? LESS_ABOVE : 0)
        | (right.min() < 0 && left.max() >= 0 ? GREATER_BELOW : 0);
  }

  private static boolean mayBeLessWithSameSign(Type left, Type right) {
    return (left.max() >= 0 && Math.max(left.min(), 0) < right.max())
        || (right.min() < 0 && left.min() < Math.min(right.max(), -1));
  }

  /** The type of a comparison that has only these outcomes left. */
  public static Type decide(Condition condition, Kind kind, int possible) {
    int holding = possible & of(condition, kind);
    return holding == 0 || holding == possible ? Inference.truth(holding != 0) : Type.I1;
  }

  /** The outcome of comparing two floats. */
  static int between(double left, double right) {
    if (left == right) {
      return EQUAL;
    }
    return left < right ? LESS_BELOW : left > right ? GREATER_ABOVE : UNORDERED;
  }

  /** The condition that holds in exactly these outcomes, if there is one. */
  static @Nullable Condition condition(int outcomes, Kind kind) {
    for (Condition condition : CONDITIONS) {
      if (of(condition, kind) == outcomes) {
        return condition;
      }
    }
    return null;
  }
}
