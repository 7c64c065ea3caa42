package dev.tenon.interpreter;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Op;

/** Comparison and selection. */
final class ComparisonOps {
  private ComparisonOps() {}

  static void define(Rules rules) {
    rules.gives(
        Op.CMP,
        step -> Datum.truth(holds(step.attribute(Condition.class), step.operand(0), step.last())));
    rules.gives(Op.SELECT, step -> step.operand(step.holds(0) ? 1 : 2));
  }

  static boolean holds(Condition condition, Datum x, Datum y) {
    if (x.kind().isReference()) {
      return x.equals(y) == (condition == Condition.EQ);
    }
    return x.kind().isFloat()
        ? floats(condition, x.asDouble(), y.asDouble())
        : integers(condition, x.bits(), y.bits());
  }

  /** Sign extension keeps the unsigned order too, so this serves every width. */
  private static boolean integers(Condition condition, long x, long y) {
    return switch (condition) {
      case EQ -> x == y;
      case NE -> x != y;
      case LT -> x < y;
      case LE -> x <= y;
      case GT -> x > y;
      case GE -> x >= y;
      case ULT -> Long.compareUnsigned(x, y) < 0;
      case ULE -> Long.compareUnsigned(x, y) <= 0;
      case UGT -> Long.compareUnsigned(x, y) > 0;
      case UGE -> Long.compareUnsigned(x, y) >= 0;
    };
  }

  private static boolean floats(Condition condition, double x, double y) {
    boolean unordered = Double.isNaN(x) || Double.isNaN(y);
    return switch (condition) {
      case EQ -> x == y;
      case NE -> x != y;
      case LT -> x < y;
      case LE -> x <= y;
      case GT -> x > y;
      case GE -> x >= y;
      case ULT -> unordered || x < y;
      case ULE -> unordered || x <= y;
      case UGT -> unordered || x > y;
      case UGE -> unordered || x >= y;
    };
  }
}
