package dev.tenon.target.x86.select;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Condition;

/** A comparison of the IR, and the condition on the flags that answers it. */
record Relation(dev.tenon.ir.Condition condition, Value left, Value right) {
  static Relation of(Instruction compare) {
    return new Relation(
        compare.attribute(dev.tenon.ir.Condition.class), compare.operand(0), compare.operand(1));
  }

  Relation swapped() {
    return new Relation(condition.swapped(), right, left);
  }

  boolean isEquality() {
    return condition == dev.tenon.ir.Condition.EQ || condition == dev.tenon.ir.Condition.NE;
  }

  Condition onIntegers() {
    return switch (condition) {
      case LT -> Condition.LESS;
      case LE -> Condition.LESS_OR_EQUAL;
      case GT -> Condition.GREATER;
      case GE -> Condition.GREATER_OR_EQUAL;
      case EQ, NE, ULT, ULE, UGT, UGE -> onUnsigned();
    };
  }

  /** The condition after an unsigned comparison, which is also what {@code ucomisd} makes. */
  Condition onUnsigned() {
    return switch (condition) {
      case EQ -> Condition.EQUAL;
      case NE -> Condition.NOT_EQUAL;
      case LT, ULT -> Condition.BELOW;
      case LE, ULE -> Condition.BELOW_OR_EQUAL;
      case GT, UGT -> Condition.ABOVE;
      case GE, UGE -> Condition.ABOVE_OR_EQUAL;
    };
  }

  /**
   * Whether {@link #onUnsigned} is right for a NaN, which sets the flags as "below" and as "equal"
   * at once. If it is not, it is for the swapped relation.
   */
  boolean suitsFloats() {
    return switch (condition) {
      case EQ, NE, GT, GE, ULT, ULE -> true;
      case LT, LE, UGT, UGE -> false;
    };
  }
}
