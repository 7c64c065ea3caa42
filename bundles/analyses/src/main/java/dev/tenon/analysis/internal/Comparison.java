package dev.tenon.analysis.internal;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/** A relation between two ints or two longs. */
public record Comparison(Value left, Condition condition, Value right) {
  /** The relation that holds just when a truth value has this answer, if there is one. */
  public static @Nullable Comparison of(Value truth, boolean answer) {
    Value test = truth;
    boolean holds = answer;
    if (test instanceof Instruction flip && flip.op() == Op.XOR && flip.operand(1).is(1)) {
      test = flip.operand(0);
      holds = !answer;
    }
    if (!(test instanceof Instruction compare) || compare.op() != Op.CMP) {
      return null;
    }
    Kind kind = compare.operand(0).kind();
    Condition condition = compare.attribute(Condition.class);
    return kind == Kind.I32 || kind == Kind.I64
        ? new Comparison(
            compare.operand(0), holds ? condition : condition.negated(kind), compare.operand(1))
        : null;
  }

  /** Whether the condition, on integers, orders them without sign. */
  public static boolean isUnsigned(Condition condition) {
    return switch (condition) {
      case ULT, ULE, UGT, UGE -> true;
      default -> false;
    };
  }

  /** Whether it rules out that the sides are equal. */
  public boolean isStrict() {
    return switch (condition) {
      case LT, GT, ULT, UGT, NE -> true;
      default -> false;
    };
  }

  /** The same relation, with the lesser side on the left if it orders them. */
  public Comparison ascending() {
    return switch (condition) {
      case GT, GE, UGT, UGE -> swapped();
      default -> this;
    };
  }

  /** The same relation with its sides exchanged. */
  public Comparison swapped() {
    return new Comparison(right, condition.swapped(), left);
  }
}
