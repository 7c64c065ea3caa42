package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;

/** Reductions. The API leaves open in which order the lanes of floats are combined. */
final class ReductionMethods {
  private ReductionMethods() {}

  static void addTo(Table table) {
    table.add("Vector.reduceLanes(Associative, Mask?)", ReductionMethods::reduce);
    table.add("Vector.reduceLanesToLong(Associative, Mask?)", call -> call.toLong(reduce(call)));
  }

  private static Value reduce(Expansion call) {
    Operator operator = call.operator();
    Kind kind = call.kind();
    Value start = call.constant(kind, start(operator, kind));
    Value vector = call.masked(call.at(0), start);
    if (operator == Operator.FIRST_NONZERO) {
      // If there is none, the index wraps around to a lane that is zero.
      Value nonzero = call.compare(Condition.NE, call.bits(vector), 0);
      return call.lane(vector, MaskMethods.firstTrue(call, nonzero));
    }
    if (operator == Operator.UMIN || operator == Operator.UMAX) {
      vector = call.lanewise(operator.lanewise(), vector, start);
    }
    Value total = call.reduce(operator.lanewise(), vector);
    // A sum starts with a positive zero, which no sum of negative zeros changes.
    return operator == Operator.ADD && kind.hasFloatLanes()
        ? call.builder().op(Op.FADD, total, call.builder().constant(kind.scalar(), 0))
        : total;
  }

  /**
   * The bits of the value that the library starts with. For the unsigned minimum and maximum, JDK
   * 25 takes the signed extremes, which are not neutral. Compiled code must agree with the
   * interpreter.
   */
  private static long start(Operator operator, Kind kind) {
    long greatest = LanewiseMethods.greatest(kind);
    long sign = 1L << (kind.laneBits() - 1);
    return switch (operator) {
      case MUL -> one(kind);
      case MIN, UMIN -> greatest;
      case MAX, UMAX -> kind.hasFloatLanes() ? sign | greatest : sign;
      case AND -> -1;
      default -> 0;
    };
  }

  private static long one(Kind kind) {
    return switch (kind.lane()) {
      case FLOAT -> Float.floatToRawIntBits(1);
      case DOUBLE -> Double.doubleToRawLongBits(1);
      default -> 1;
    };
  }
}
