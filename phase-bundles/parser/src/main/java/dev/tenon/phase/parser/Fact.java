package dev.tenon.phase.parser;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import org.jspecify.annotations.Nullable;

/** What the outcome of a test shows about a value that the frame holds. */
record Fact(Value value, Type shown) {
  /** How many refinements of an integer may stand on each other. */
  private static final int LONGEST_CHAIN = 8;

  /**
   * Puts the guard or refinement that bears this fact into the frame.
   *
   * <p>Each test of a value adds a link to its chain of refinements, which every use walks. An
   * integer's last type says all that the others do, so a long chain is started anew.
   */
  void sharpen(Frame frame, Value refined, Builder builder) {
    int links = 0;
    for (Value link = refined; link instanceof Instruction step; link = step.refined()) {
      links++;
    }
    boolean anew = links > LONGEST_CHAIN && refined.kind().isInteger();
    frame.sharpen(value, anew ? builder.refine(refined.unrefined(), refined.type()) : refined);
  }

  /**
   * What follows from a condition being true or false, if it is news.
   *
   * <p>A fact that leaves a single value is not worth having: that would become a constant, and
   * need a parameter where the paths meet again.
   */
  static @Nullable Fact of(Value condition, boolean outcome, Frame frame) {
    if (!(condition instanceof Instruction test)) {
      return null;
    }
    if (test.op() == Op.XOR && test.operand(1).is(1) && !test.operand(0).is(Op.XOR)) {
      return of(test.operand(0), !outcome, frame);
    }
    Type shown =
        switch (test.op()) {
          case INSTANCE_OF, HAS_CLASS ->
              outcome
                  ? Type.object(
                      test.attribute(JavaClass.class),
                      test.op() == Op.HAS_CLASS,
                      Type.Nullness.NEVER)
                  : null;
          case CMP -> test.operand(1) instanceof Constant limit ? of(test, outcome, limit) : null;
          default -> null;
        };
    Value held = shown == null ? null : frame.find(test.operand(0));
    if (shown == null || held == null || held instanceof Constant || held.type().isWithin(shown)) {
      return null;
    }
    Type both = held.type().intersection(shown);
    return both.kind().isInteger() && both.min() == both.max() ? null : new Fact(held, shown);
  }

  private static @Nullable Type of(Instruction comparison, boolean outcome, Constant limit) {
    Kind kind = limit.kind();
    Condition tested = comparison.attribute(Condition.class);
    Condition holds = outcome ? tested : tested.negated(kind);
    if (kind == Kind.REF) {
      return holds == Condition.NE && limit.object() == null ? Type.NON_NULL : null;
    }
    Type all = Type.of(kind);
    long bits = limit.bits();
    if (!kind.isInteger() || bits == all.min() || bits == all.max()) {
      return null;
    }
    return switch (holds) {
      case LT -> Type.range(kind, all.min(), bits - 1);
      case LE -> Type.range(kind, all.min(), bits);
      case GT -> Type.range(kind, bits + 1, all.max());
      case GE -> Type.range(kind, bits, all.max());
      default -> null;
    };
  }
}
