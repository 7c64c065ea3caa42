package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds a kernel's arithmetic to its nodes, in the forms that take the fewest and narrowest ops. */
final class Idioms {
  private final Function function;
  private final List<Node> nodes;
  private final Node always;

  Idioms(Function function, List<Node> nodes, Node always) {
    this.function = function;
    this.nodes = nodes;
    this.always = always;
  }

  Node op(Op op, Type type, @Nullable Object attribute, Node... operands) {
    Node better = null;
    if (op == Op.ABS && operands[0].is(Op.SUB)) {
      better = distance(operands[0].operands[0], operands[0].operands[1]);
    } else if (op == Op.REM) {
      better = remainder(operands[0], operands[1], type);
    } else if ((op == Op.SHR || op == Op.USHR) && isOne(operands[1])) {
      better = average(operands[0]);
    } else if (attribute == Condition.EQ || attribute == Condition.NE) {
      int key = operands[0].uniform ? 0 : 1;
      Node equal = narrowEquality(operands[1 - key], operands[key]);
      better = equal != null && attribute == Condition.NE ? not(equal) : equal;
    }
    return better != null ? better : add(Node.op(op, type, attribute, operands));
  }

  Node constant(Kind kind, long value) {
    return add(Node.of(Node.Role.INVARIANT, function.constant(kind, value)));
  }

  Node not(Node truth) {
    return isNegation(truth) ? truth.operands[0] : logic(Op.XOR, truth, always);
  }

  /** The type holds for both values, in the iterations that choose them. */
  Node select(Node condition, Node ifTrue, Node ifFalse, Type type) {
    boolean flipped = isNegation(condition);
    Node test = flipped ? condition.operands[0] : condition;
    Node first = assuming(test, true, flipped ? ifFalse : ifTrue);
    Node second = assuming(test, false, flipped ? ifTrue : ifFalse);
    // c ? x : (d ? x : y) = (c | d) ? x : y, and so on for the other places of x.
    for (int side = 1; side <= 2; side++) {
      if (second.is(Op.SELECT) && second.operands[side] == first) {
        Node either = logic(Op.OR, test, chooses(second, side));
        return choice(either, first, second.operands[3 - side], type);
      } else if (first.is(Op.SELECT) && first.operands[side] == second) {
        Node both = logic(Op.AND, test, chooses(first, 3 - side));
        return choice(both, first.operands[3 - side], second, type);
      }
    }
    return choice(test, first, second, type);
  }

  /** Where c is known to hold, {@code (c & d) ? x : y} is {@code d ? x : y}. */
  private Node assuming(Node test, boolean holds, Node value) {
    if (!value.is(Op.SELECT) || !value.operands[0].is(Op.AND)) {
      return value;
    }
    Node[] parts = value.operands[0].operands;
    boolean known = holds ? parts[0] == test : isNegation(parts[0]) && parts[0].operands[0] == test;
    return known ? choice(parts[1], value.operands[1], value.operands[2], value.type) : value;
  }

  private Node chooses(Node selection, int side) {
    return side == 1 ? selection.operands[0] : not(selection.operands[0]);
  }

  private Node choice(Node condition, Node ifTrue, Node ifFalse, Type type) {
    if (ifTrue == ifFalse) {
      return ifTrue;
    }
    boolean flipped = isNegation(condition);
    Node test = flipped ? condition.operands[0] : condition;
    Node first = flipped ? ifFalse : ifTrue;
    Node second = flipped ? ifTrue : ifFalse;
    Type either =
        first.kind().isInteger() ? first.type.union(second.type).intersection(type) : type;
    if (first.kind() == Kind.I32 && (isFlag(first, second) || isFlag(second, first))) {
      Node set = isFlag(first, second) ? test : not(test);
      return add(Node.op(Op.FROM_BOOL, Type.range(Kind.I32, 0, 1), null, set));
    }
    Op extreme = extremeOf(test, first, second);
    return add(
        extreme == null
            ? Node.op(Op.SELECT, either, null, test, first, second)
            : Node.op(extreme, either, null, first, second));
  }

  private static boolean isFlag(Node set, Node clear) {
    return isOne(set) && clear.role == Node.Role.INVARIANT && clear.value().is(0);
  }

  private static boolean isOne(Node node) {
    return node.role == Node.Role.INVARIANT && node.value().is(1);
  }

  /** {@code x < y ? x : y} is {@code min(x, y)} on integers. Null for any other selection. */
  private static @Nullable Op extremeOf(Node test, Node ifTrue, Node ifFalse) {
    if (!test.is(Op.CMP) || !ifTrue.kind().isInteger() || ifTrue.kind() == Kind.I1) {
      return null;
    }
    boolean straight = test.operands[0] == ifTrue && test.operands[1] == ifFalse;
    if (!straight && (test.operands[1] != ifTrue || test.operands[0] != ifFalse)) {
      return null;
    }
    return switch (straight ? test.condition() : test.condition().swapped()) {
      case LT, LE -> Op.MIN;
      case GT, GE -> Op.MAX;
      default -> null;
    };
  }

  /** {@code abs(x - y) = max(x, y) - min(x, y)}, which needs no wider lanes than x and y do. */
  private @Nullable Node distance(Node x, Node y) {
    Type either = x.type.union(y.type);
    if (Widths.leastBits(either) > Short.SIZE) {
      return null;
    }
    Node high = add(Node.op(Op.MAX, either, null, x, y));
    Node low = add(Node.op(Op.MIN, either, null, x, y));
    Type apart = Type.range(x.kind(), 0, either.max() - either.min());
    return add(Node.op(Op.SUB, apart, null, high, low));
  }

  /** {@code x % d = x - x / d * d}, for a positive constant. */
  private Node remainder(Node x, Node divisor, Type type) {
    long d = divisor.type.min();
    long least = x.type.min() / d;
    long most = x.type.max() / d;
    Node quotient = add(Node.op(Op.DIV, Type.range(x.kind(), least, most), null, x, divisor));
    Type multiples = Type.range(x.kind(), least * d, most * d);
    Node multiple = add(Node.op(Op.MUL, multiples, null, quotient, divisor));
    return add(Node.op(Op.SUB, type, null, x, multiple));
  }

  /** Half of {@code x + y + 1} needs no wider lanes than x and y do. Null for any other sum. */
  private @Nullable Node average(Node sum) {
    if (sum.uniform || !sum.is(Op.ADD) || !isOne(sum.operands[1]) || !sum.operands[0].is(Op.ADD)) {
      return null;
    }
    Type either = Widths.operandsOf(sum.operands[0]);
    return Widths.unsignedBits(either) > Short.SIZE
        ? null
        : add(Node.op(Op.LANEWISE, either, Lanewise.UAVERAGE, sum.operands[0].operands));
  }

  /**
   * A narrow element equals a wider key if it equals the nearest number of its own type, and so
   * does the key. Null unless the key is uniform.
   */
  private @Nullable Node narrowEquality(Node element, Node key) {
    Node load = element.is(Op.AND) ? element.operands[0] : element;
    if (load.role != Node.Role.LOAD
        || element.uniform
        || !key.uniform
        || element.kind() != Kind.I32
        || load.elements().storage().bytes() > Short.BYTES
        || Widths.leastBits(element.type.union(key.type)) <= Widths.leastBits(element.type)) {
      return null;
    }
    Node least = constant(Kind.I32, element.type.min());
    Node most = constant(Kind.I32, element.type.max());
    Node capped = add(Node.op(Op.MIN, Type.I32, null, key, most));
    Node nearest = add(Node.op(Op.MAX, element.type, null, capped, least));
    return logic(
        Op.AND,
        add(Node.op(Op.CMP, Type.I1, Condition.EQ, element, nearest)),
        add(Node.op(Op.CMP, Type.I1, Condition.EQ, key, nearest)));
  }

  private static boolean isNegation(Node truth) {
    return truth.is(Op.XOR) && truth.operands[1].isTrue();
  }

  private Node logic(Op op, Node left, Node right) {
    return add(Node.op(op, Type.I1, null, left, right));
  }

  private Node add(Node node) {
    nodes.add(node);
    return node;
  }
}
