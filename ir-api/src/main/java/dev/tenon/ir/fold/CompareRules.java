package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import org.jspecify.annotations.Nullable;

/** Comparisons and selections. Those that the operands' types decide are constants already. */
final class CompareRules {
  private static final int UNKNOWN = -1;

  private CompareRules() {}

  static @Nullable Value compare(Instruction instruction, Builder builder) {
    Condition condition = instruction.attribute(Condition.class);
    Value left = instruction.operand(0);
    Value right = instruction.operand(1);
    // c < x = x > c
    if (left instanceof Constant && !(right instanceof Constant)) {
      return builder.compare(condition.swapped(), instruction.operand(1), instruction.operand(0));
    }
    Kind kind = left.kind();
    if (kind.isFloat()) {
      if (left instanceof Constant first && right instanceof Constant second) {
        int outcome = Outcomes.between(FloatRules.valueOf(first), FloatRules.valueOf(second));
        return builder.bool((Outcomes.of(condition, kind) & outcome) != 0);
      }
      return null;
    }
    // x = x
    if (Match.same(left, right)) {
      return builder.bool((Outcomes.of(condition, kind) & Outcomes.of(Condition.EQ, kind)) != 0);
    }
    if (kind.isReference()) {
      return references(condition, left, right, builder);
    }
    Value simpler =
        right instanceof Constant constant
            ? withConstant(condition, left, constant, builder)
            : null;
    return simpler != null ? simpler : integers(condition, left, right, builder);
  }

  private static @Nullable Value references(
      Condition condition, Value left, Value right, Builder builder) {
    HeapObject object = Match.object(right);
    // Two constants are two objects.
    if (object != null && Match.object(left) != null) {
      return builder.bool(condition == Condition.NE);
    }
    // (x.getClass() == C.class) = x has class C
    Instruction classOf = Match.as(Op.CLASS_OF, left.unrefined());
    JavaClass mirrored = classOf == null || object == null ? null : object.mirrored();
    if (classOf != null && mirrored != null) {
      Value test = builder.opWith(Op.HAS_CLASS, mirrored, classOf.operand(0));
      return condition == Condition.EQ ? test : builder.not(test);
    }
    return MemoryRules.compareNarrow(condition, left, right, builder);
  }

  private static @Nullable Value integers(
      Condition condition, Value left, Value right, Builder builder) {
    if (isReducedBelow(left.unrefined(), right)) {
      int below = Outcomes.possible(builder.i32(0).type(), builder.i32(1).type());
      return builder.bool((Outcomes.of(condition, left.kind()) & below) != 0);
    }
    // Sign extension keeps both orders.
    Value narrowLeft = Match.signExtended(left);
    if (narrowLeft != null) {
      Value narrowRight =
          right instanceof Constant constant && constant.bits() == constant.asInt()
              ? builder.i32(constant.asInt())
              : Match.signExtended(right);
      return narrowRight == null ? null : builder.compare(condition, narrowLeft, narrowRight);
    }
    // x + MIN_VALUE < y + MIN_VALUE = x <u y, as compareUnsigned has it
    Value first = withoutSignFlip(left, builder);
    Value second = first == null ? null : withoutSignFlip(right, builder);
    return first == null || second == null
        ? null
        : builder.compare(otherSignedness(condition), first, second);
  }

  /** A hash table's index {@code h & (n - 1)} lies in {@code [0, n)} if n is positive. */
  private static boolean isReducedBelow(Value value, Value limit) {
    Instruction masked = Match.as(Op.AND, value);
    return masked != null
        && (isOneLess(masked.operand(0), limit) || isOneLess(masked.operand(1), limit));
  }

  private static boolean isOneLess(Value mask, Value limit) {
    Instruction sum = Match.withConstant(Op.ADD, mask.unrefined());
    return sum != null
        && Match.constant(sum) == -1
        && Match.same(sum.operand(0), limit)
        && mask.type().min() >= 0
        && mask.type().max() < Type.of(mask.kind()).max();
  }

  private static @Nullable Value withoutSignFlip(Value value, Builder builder) {
    long sign = Type.of(value.kind()).min();
    if (value instanceof Constant constant) {
      return builder.constant(value.kind(), constant.bits() ^ sign);
    }
    Instruction sum = Match.withConstant(Op.ADD, value);
    return sum != null && Match.constant(sum) == sign ? sum.operand(0) : null;
  }

  private static Condition otherSignedness(Condition condition) {
    return switch (condition) {
      case EQ, NE -> condition;
      case LT -> Condition.ULT;
      case LE -> Condition.ULE;
      case GT -> Condition.UGT;
      case GE -> Condition.UGE;
      case ULT -> Condition.LT;
      case ULE -> Condition.LE;
      case UGT -> Condition.GT;
      case UGE -> Condition.GE;
    };
  }

  private static @Nullable Value withConstant(
      Condition condition, Value left, Constant right, Builder builder) {
    // (b == true) = b, and so on: the other truth value has the other answer
    if (left.kind() == Kind.I1) {
      return holds(condition, builder.bool(true), right) == 1 ? left : builder.not(left);
    }
    if (!(left.unrefined() instanceof Instruction source)) {
      return null;
    }
    if (source.op() == Op.FROM_BOOL || source.op() == Op.SELECT) {
      return ofChoice(condition, source, right, builder);
    }
    // (x - y == 0) = (x ^ y == 0) = (x == y)
    boolean equality = condition == Condition.EQ || condition == Condition.NE;
    return equality && right.is(0) && (source.op() == Op.SUB || source.op() == Op.XOR)
        ? builder.compare(condition, source.operand(0), source.operand(1))
        : null;
  }

  /** {@code (b ? x : y) < c} is b, its negation or a constant, if the types decide both sides. */
  private static @Nullable Value ofChoice(
      Condition condition, Instruction choice, Constant right, Builder builder) {
    int ifTrue = holds(condition, side(choice, true, builder), right);
    int ifFalse = holds(condition, side(choice, false, builder), right);
    if (ifTrue == UNKNOWN || ifFalse == UNKNOWN) {
      return ofThreeWayCompare(condition, choice, right, builder);
    }
    if (ifTrue == ifFalse) {
      return builder.bool(ifTrue == 1);
    }
    return ifTrue == 1 ? choice.operand(0) : builder.not(choice.operand(0));
  }

  /** {@code (x < y ? -1 : x == y ? 0 : 1) <= 0} is {@code x <= y}, and all of that shape. */
  private static @Nullable Value ofThreeWayCompare(
      Condition condition, Instruction choice, Constant right, Builder builder) {
    Instruction outer = Match.as(Op.CMP, choice.operand(0));
    if (outer == null) {
      return null;
    }
    int ifTrue = holdsIn(condition, side(choice, true, builder), right, outer, builder);
    int ifFalse = holdsIn(condition, side(choice, false, builder), right, outer, builder);
    if (ifTrue == UNKNOWN || ifFalse == UNKNOWN) {
      return null;
    }
    Kind kind = outer.operand(0).kind();
    int chosen = Outcomes.of(outer.attribute(Condition.class), kind);
    Condition direct = Outcomes.condition((chosen & ifTrue) | (~chosen & ifFalse), kind);
    return direct == null ? null : builder.compare(direct, outer.operand(0), outer.operand(1));
  }

  /** The outcomes of the outer comparison's operands in which the condition holds for a value. */
  private static int holdsIn(
      Condition condition, Value value, Constant right, Instruction outer, Builder builder) {
    Kind kind = outer.operand(0).kind();
    int all = Outcomes.all(kind);
    int always = holds(condition, value, right);
    if (always != UNKNOWN) {
      return always * all;
    }
    if (!value.is(Op.FROM_BOOL) && !value.is(Op.SELECT)) {
      return UNKNOWN;
    }
    Instruction choice = (Instruction) value;
    Instruction inner = Match.as(Op.CMP, choice.operand(0));
    int ifTrue = holds(condition, side(choice, true, builder), right);
    int ifFalse = holds(condition, side(choice, false, builder), right);
    if (inner == null
        || ifTrue == UNKNOWN
        || ifFalse == UNKNOWN
        || !Match.same(inner.operand(0), outer.operand(0))
        || !Match.same(inner.operand(1), outer.operand(1))) {
      return UNKNOWN;
    }
    int chosen = Outcomes.of(inner.attribute(Condition.class), kind);
    return ifTrue * chosen | ifFalse * (all & ~chosen);
  }

  private static Value side(Instruction choice, boolean truth, Builder builder) {
    return choice.op() == Op.SELECT ? choice.operand(truth ? 1 : 2) : builder.i32(truth ? 1 : 0);
  }

  /** One if the types show that the condition holds, zero if that it fails, or else unknown. */
  private static int holds(Condition condition, Value left, Constant right) {
    Type answer =
        Outcomes.decide(condition, left.kind(), Outcomes.possible(left.type(), right.type()));
    return Inference.isSingle(answer) ? (int) answer.min() : UNKNOWN;
  }

  static @Nullable Value select(Instruction instruction, Builder builder) {
    Value condition = instruction.operand(0);
    Value ifTrue = instruction.operand(1);
    Value ifFalse = instruction.operand(2);
    // (true ? x : y) = (false ? y : x) = (b ? x : x) = x
    if (condition instanceof Constant || ifTrue == ifFalse) {
      return condition.is(0) ? ifFalse : ifTrue;
    }
    // (!b ? x : y) = (b ? y : x)
    Instruction negation = Match.withConstant(Op.XOR, condition);
    if (negation != null && Match.constant(negation) == 1) {
      return builder.op(Op.SELECT, negation.operand(0), ifFalse, ifTrue);
    }
    // (b ? 1 : 0) = b, and (b ? 0 : 1) = !b
    Kind kind = instruction.kind();
    if (kind != Kind.I64 && ((ifTrue.is(1) && ifFalse.is(0)) || (ifTrue.is(0) && ifFalse.is(1)))) {
      Value truth = ifTrue.is(1) ? condition : builder.not(condition);
      return kind == Kind.I1 ? truth : builder.op(Op.FROM_BOOL, truth);
    }
    return null;
  }
}
