package dev.tenon.analysis.internal;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;

/** What a test whose answer is known says about the types of its operands. */
public final class Implications {
  private static final int MOST_CONNECTIVES = 3;

  private Implications() {}

  /** The relation between a comparison's operands when it has this answer. */
  public static Condition relation(Instruction compare, boolean truth) {
    Condition condition = compare.attribute(Condition.class);
    return truth ? condition : condition.negated(compare.operand(0).kind());
  }

  /** The type of an edge's argument, narrowed by the comparison that chose the edge. */
  public static Type along(Edge edge, int argument, Type type) {
    Instruction branch = edge.source().terminator();
    if (branch.op() != Op.BRANCH || !branch.operand(0).is(Op.CMP)) {
      return type;
    }
    return compared(
        (Instruction) branch.operand(0), branch.edge(0) == edge, edge.argument(argument), type);
  }

  /** The type that a value has wherever the condition holds, whatever else was tested there. */
  public static Type shownBy(Value condition, Value value) {
    return shownBy(condition, true, value, MOST_CONNECTIVES);
  }

  private static Type shownBy(Value condition, boolean truth, Value value, int depth) {
    Type type = value.type();
    if (depth < 0 || !(condition instanceof Instruction test)) {
      return type;
    }
    return switch (test.op()) {
      case CMP -> compared(test, truth, value, type);
      case INSTANCE_OF, HAS_CLASS ->
          truth && test.operand(0).unrefined() == value.unrefined()
              ? type.intersection(passing(test))
              : type;
      case XOR -> test.operand(1).is(1) ? shownBy(test.operand(0), !truth, value, depth - 1) : type;
      case AND, OR -> {
        Type first = shownBy(test.operand(0), truth, value, depth - 1);
        Type second = shownBy(test.operand(1), truth, value, depth - 1);
        yield truth == (test.op() == Op.AND) ? first.intersection(second) : first.union(second);
      }
      default -> type;
    };
  }

  /** The objects for which an {@code INSTANCE_OF} or a {@code HAS_CLASS} holds. */
  public static Type passing(Instruction test) {
    return Type.object(
        test.attribute(JavaClass.class), test.op() == Op.HAS_CLASS, Type.Nullness.NEVER);
  }

  private static Type compared(Instruction compare, boolean truth, Value value, Type type) {
    Condition relation = relation(compare, truth);
    Value root = value.unrefined();
    if (root == compare.operand(0).unrefined()) {
      return narrow(type, relation, compare.operand(1).type());
    }
    return root == compare.operand(1).unrefined()
        ? narrow(type, relation.swapped(), compare.operand(0).type())
        : type;
  }

  /** The type of the left operand; the same object if the relation adds nothing. */
  public static Type narrow(Type left, Condition relation, Type right) {
    if (left.kind().isFloat()) {
      return left;
    }
    if (relation == Condition.EQ) {
      return left.intersection(right);
    }
    if (left.kind().isReference()) {
      return right.isNull() && !left.isNull() ? left.withNullness(Type.Nullness.NEVER) : left;
    }
    // At the ends of the range of long, a step wraps around and so says nothing.
    return switch (relation) {
      case LT -> clip(left, left.min(), right.max() - 1);
      case LE -> clip(left, left.min(), right.max());
      case GT -> clip(left, right.min() + 1, left.max());
      case GE -> clip(left, right.min(), left.max());
      case ULT -> right.min() < 0 ? left : clip(left, 0, right.max() - 1);
      case ULE -> right.min() < 0 ? left : clip(left, 0, right.max());
      case UGT -> left.min() < 0 ? left : clip(left, Math.max(right.min(), 0) + 1, left.max());
      case UGE -> left.min() < 0 ? left : clip(left, right.min(), left.max());
      default -> right.min() == right.max() ? without(left, right.min()) : left;
    };
  }

  private static Type without(Type type, long value) {
    return clip(
        type,
        type.min() == value ? value + 1 : type.min(),
        type.max() == value ? value - 1 : type.max());
  }

  private static Type clip(Type type, long min, long max) {
    long low = Math.max(min, type.min());
    long high = Math.min(max, type.max());
    boolean same = low == type.min() && high == type.max();
    return same || low > high ? type : Type.range(type.kind(), low, high);
  }
}
