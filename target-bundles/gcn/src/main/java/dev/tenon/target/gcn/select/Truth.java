package dev.tenon.target.gcn.select;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.target.gcnisa.mir.Operand;

/**
 * A truth value that has not been worked out yet: only its user knows in what form it is needed.
 */
sealed interface Truth {
  Truth negated();

  /** Whether the scalar unit can work it out. */
  boolean isScalar();

  /** A constant. */
  record Known(boolean value) implements Truth {
    @Override
    public Truth negated() {
      return new Known(!value);
    }

    @Override
    public boolean isScalar() {
      return true;
    }
  }

  /**
   * A comparison of two numbers.
   *
   * @param absolute for floats, a bit for each side whose magnitude is meant
   */
  record Comparison(Condition condition, Kind kind, Operand left, Operand right, int absolute)
      implements Truth {
    Comparison(Condition condition, Kind kind, Operand left, Operand right) {
      this(condition, kind, left, right, 0);
    }

    @Override
    public Truth negated() {
      return new Comparison(condition.negated(kind), kind, left, right, absolute);
    }

    @Override
    public boolean isScalar() {
      boolean isEquality = condition == Condition.EQ || condition == Condition.NE;
      return !Emitter.anyVector(left, right)
          && (kind == Kind.I32 || (kind == Kind.I64 && isEquality));
    }
  }

  /** Two truths under {@code AND}, {@code OR} or {@code XOR}. */
  record Logic(Op op, Truth left, Truth right) implements Truth {
    @Override
    public Truth negated() {
      return op == Op.XOR
          ? new Logic(op, left.negated(), right)
          : new Logic(op == Op.AND ? Op.OR : Op.AND, left.negated(), right.negated());
    }

    @Override
    public boolean isScalar() {
      return left.isScalar() && right.isScalar();
    }
  }
}
