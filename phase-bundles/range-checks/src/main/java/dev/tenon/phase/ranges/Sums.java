package dev.tenon.phase.ranges;

import dev.tenon.analysis.internal.Linear;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;

/** Takes values apart as far as their types show that nothing wraps around. */
final class Sums {
  private static final int MOST_WIDENINGS = 2;
  private static final long INT_PERIOD = 1L << Integer.SIZE;

  private Sums() {}

  /** A sum that equals the value. */
  static Linear exact(Value value) {
    return exact(value, value.type());
  }

  /** The same, for a value that is known to have this type. */
  static Linear exact(Value value, Type known) {
    return exact(value, known, MOST_WIDENINGS);
  }

  /** An equal sum, whose terms are taken apart. */
  static Linear exact(Linear sum) {
    Linear parts = Linear.of(sum.constant());
    for (int i = 0; i < sum.termCount(); i++) {
      parts = parts.plus(exact(sum.value(i)), sum.factor(i));
    }
    return sum.isKnown() && parts.isKnown() ? parts : sum;
  }

  /** A sum that the value equals up to wrapping. */
  static Linear wrapped(Value value) {
    return wrapped(value, MOST_WIDENINGS);
  }

  private static Linear exact(Value value, Type known, int depth) {
    Linear sum = wrapped(value, depth);
    // An int differs from its sum by a multiple of the period, so by nothing if the two are nearer.
    boolean equal =
        value.kind() == Kind.I32
            ? sum.isAtLeast(known.max() - INT_PERIOD + 1)
                && sum.isAtMost(known.min() + INT_PERIOD - 1)
            : sum.fits(Type.I64);
    return equal ? sum : Linear.of(value);
  }

  private static Linear wrapped(Value value, int depth) {
    Linear sum = Linear.expand(value, _ -> false);
    if (depth == 0 || !hasWidening(sum)) {
      return sum;
    }
    Linear parts = Linear.of(sum.constant());
    for (int i = 0; i < sum.termCount(); i++) {
      Value term = sum.value(i);
      Linear part = Linear.of(term);
      if (term.unrefined() instanceof Instruction made && keepsNumber(made)) {
        part = exact(made.operand(0), made.operand(0).type(), depth - 1);
      }
      parts = parts.plus(part, sum.factor(i));
    }
    return sum.isKnown() && parts.isKnown() ? parts : sum;
  }

  private static boolean hasWidening(Linear sum) {
    for (int i = 0; i < sum.termCount(); i++) {
      if (sum.value(i).unrefined() instanceof Instruction made && keepsNumber(made)) {
        return true;
      }
    }
    return false;
  }

  private static boolean keepsNumber(Instruction made) {
    return made.op() == Op.SEXT || (made.op() == Op.ZEXT && made.operand(0).type().min() >= 0);
  }
}
