package dev.tenon.phase.ranges;

import dev.tenon.analysis.internal.Comparison;
import dev.tenon.analysis.internal.Linear;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.List;

/**
 * Shows that a sum is not negative, by Fourier and Motzkin's elimination: a term is cancelled
 * against a fact that has it too, or against a bound that its own definition gives, until the types
 * settle what is left.
 *
 * <pre>n - i - 2 >= 0   from   m - i - 1 >= 0 (the loop's test)   and   m = n - 1</pre>
 *
 * The search is cut off after a fixed number of steps, so no answer means nothing.
 */
final class Prover {
  private static final int MOST_ELIMINATIONS = 5;
  private static final int MOST_STEPS = 64;
  private static final int MOST_FACTS = 40;

  /** After so many steps in a row that proved no check, each gets only a glance until one does. */
  private static final int PATIENCE = 4096;

  private static final int STEPS_OF_A_GLANCE = 6;
  private static final int MOST_EDGES = 8;

  private final Function function;
  private final Dominators dominators;
  private Facts facts = Facts.NONE;
  private int stepsLeft;
  private int idleSteps;

  Prover(Function function, Dominators dominators) {
    this.function = function;
    this.dominators = dominators;
  }

  /** Whether an ordering holds, which has its lesser side on the left. */
  boolean proves(Facts known, Comparison order) {
    Linear left = Sums.exact(order.left());
    Linear margin = Sums.exact(order.right()).minus(left).plus(order.isStrict() ? -1 : 0);
    int steps = idleSteps < PATIENCE ? MOST_STEPS : STEPS_OF_A_GLANCE;
    boolean proven =
        search(known, margin, steps)
            && (!Comparison.isUnsigned(order.condition()) || search(known, left, MOST_STEPS));
    idleSteps = proven ? 0 : idleSteps + steps - stepsLeft;
    return proven;
  }

  boolean proves(Facts known, Linear notNegative) {
    return notNegative.isAtLeast(0) || search(known, Sums.exact(notNegative), MOST_STEPS);
  }

  /** Short proofs come first, so that no blind alley uses up the steps before them. */
  private boolean search(Facts known, Linear goal, int steps) {
    facts = known;
    stepsLeft = steps;
    if (shows(goal, 2)) {
      return true;
    }
    // Where two eliminations were seldom possible, more are not either.
    boolean promising = stepsLeft < steps - 2;
    stepsLeft = steps;
    return promising && shows(goal, MOST_ELIMINATIONS);
  }

  private boolean shows(Linear goal, int depth) {
    if (goal.isAtLeast(0)) {
      return true;
    }
    if (--stepsLeft < 0 || depth == 0 || !goal.isKnown() || goal.isAtMost(-1)) {
      return false;
    }
    // The youngest value is defined by the others, and not they by it.
    for (int term = goal.termCount() - 1; term >= 0; term--) {
      if (byFacts(goal, term, depth - 1) || byDefinition(goal, term, depth - 1)) {
        return true;
      }
    }
    return false;
  }

  private boolean byFacts(Linear goal, int term, int depth) {
    Facts link = facts;
    for (int seen = 0; link != null && seen < MOST_FACTS && stepsLeft > 0; seen++) {
      List<Linear> sums = link.sums();
      for (int i = 0; i < sums.size(); i++) {
        if (byFact(goal, term, sums.get(i), depth)) {
          return true;
        }
      }
      link = link.older();
    }
    return false;
  }

  /** If {@code f * goal - g * fact > -f}, then the goal is above -1, and it is a whole number. */
  private boolean byFact(Linear goal, int term, Linear fact, int depth) {
    long inFact = fact.factorOf(goal.value(term));
    if (Long.signum(inFact) != Long.signum(goal.factor(term))) {
      return false;
    }
    long scale = Math.abs(inFact);
    return shows(goal.times(scale).plus(fact, -Math.abs(goal.factor(term))).plus(scale - 1), depth);
  }

  /** A term that is subtracted needs an upper bound, and one that is added a lower bound. */
  private boolean byDefinition(Linear goal, int term, int depth) {
    Value value = goal.value(term).unrefined();
    boolean upper = goal.factor(term) < 0;
    if (value instanceof Parameter parameter) {
      return byMonotony(goal, term, parameter, depth);
    }
    if (!(value instanceof Instruction made)) {
      return false;
    }
    return switch (made.op()) {
      case ADD, SUB, NEG, MUL, SHL, TRUNC -> byWrappedSum(goal, term, made, depth);
      case SEXT -> showsWith(goal, term, made.operand(0), depth);
      case ZEXT ->
          (!upper || isNotNegative(made.operand(0), depth))
              && showsWith(goal, term, made.operand(0), depth);
      case MIN, MAX ->
          upper == (made.op() == Op.MIN)
              ? showsWith(goal, term, made.operand(0), depth)
                  || showsWith(goal, term, made.operand(1), depth)
              : showsWith(goal, term, made.operand(0), depth)
                  && showsWith(goal, term, made.operand(1), depth);
      case SELECT ->
          showsWith(goal, term, made.operand(1), depth)
              && showsWith(goal, term, made.operand(2), depth);
      case AND ->
          upper
              && (byMask(goal, term, made.operand(0), depth)
                  || byMask(goal, term, made.operand(1), depth));
      case REM, UREM ->
          upper
              && isNotNegative(made.operand(1), depth)
              && shows(goal.with(term, Sums.exact(made.operand(1)).plus(-1)), depth);
      case SHR, USHR, DIV -> byQuotient(goal, term, made, depth);
      default -> false;
    };
  }

  private boolean showsWith(Linear goal, int term, Value bound, int depth) {
    return shows(goal.with(term, Sums.exact(bound)), depth);
  }

  private boolean isNotNegative(Value value, int depth) {
    return value.type().min() >= 0 || shows(Sums.exact(value), depth);
  }

  /** Wrapping makes a sum greater only from below its kind's range, and less only from above. */
  private boolean byWrappedSum(Linear goal, int term, Instruction made, int depth) {
    Linear sum = Sums.wrapped(made);
    if (sum.factorOf(made) != 0) {
      return false;
    }
    Type any = Type.of(made.kind());
    Linear room =
        goal.factor(term) < 0 ? sum.minus(number(any.min())) : number(any.max()).minus(sum);
    return shows(goal.with(term, sum), depth) && shows(room, depth);
  }

  private Linear number(long number) {
    return Linear.of(function.constant(Kind.I64, number));
  }

  /** {@code x & m <= m} if m is not negative. */
  private boolean byMask(Linear goal, int term, Value mask, int depth) {
    return showsWith(goal, term, mask, depth) && isNotNegative(mask, depth);
  }

  /** {@code d * q <= x < d * q + d}, if q is x / d rounded down. */
  private boolean byQuotient(Linear goal, int term, Instruction made, int depth) {
    if (!(made.operand(1) instanceof Constant right)) {
      return false;
    }
    long divisor =
        made.op() == Op.DIV ? right.bits() : 1L << (right.bits() & (made.kind().bits() - 1));
    Linear remainder = Sums.exact(made.operand(0)).plus(Linear.of(made), -divisor);
    Linear fact = goal.factor(term) < 0 ? remainder : remainder.times(-1).plus(divisor - 1);
    return divisor > 0
        && byFact(goal, term, fact, depth)
        && (made.op() == Op.SHR || isNotNegative(made.operand(0), depth));
  }

  /** A loop's parameter that no way round lowers is at least what it began with, and so on. */
  private boolean byMonotony(Linear goal, int term, Parameter parameter, int depth) {
    Block header = parameter.block();
    if (header.predecessorCount() > MOST_EDGES) {
      return false;
    }
    Value first = null;
    for (int p = 0; p < header.predecessorCount(); p++) {
      Edge edge = header.predecessor(p);
      Value argument = edge.argument(parameter.index());
      if (dominators.dominates(header, edge.source())) {
        Linear gain = Sums.exact(argument).minus(Linear.of(parameter));
        if (goal.factor(term) > 0 ? !gain.isAtLeast(0) : !gain.isAtMost(0)) {
          return false;
        }
      } else if (first == null) {
        first = argument;
      } else {
        return false;
      }
    }
    return first != null && showsWith(goal, term, first, depth);
  }
}
