package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.List;

/** Arithmetic, comparisons and blends, which treat each lane by itself. */
final class LanewiseMethods {
  private LanewiseMethods() {}

  static void addTo(Table table) {
    Row.Body lanewise = LanewiseMethods::lanewise;
    Row.Body compare = LanewiseMethods::compare;
    table.add("Vector.lanewise(Unary, Mask?) Vector", lanewise);
    table.add("Vector.test(Test, Mask?) Mask", LanewiseMethods::test);
    table.add("Vector.addIndex(int) Vector", LanewiseMethods::addIndex);
    table.add("Vector.neg() Vector", Operator.NEG, lanewise);
    table.add("Vector.abs() Vector", Operator.ABS, lanewise);
    table.add("Vector.not() Vector", Operator.NOT, lanewise);
    table.add("Vector.sqrt() Vector", Operator.SQRT, lanewise);
    for (String owner : List.of("Vector", "Mask", "Shuffle")) {
      table.add(owner + ".equals(Object)", LanewiseMethods::areEqual);
    }
    for (String second : List.of("Vector", "Scalar")) {
      table.add("Vector.lanewise(Binary, " + second + ", Mask?) Vector", lanewise);
      table.add("Vector.add(" + second + ", Mask?) Vector", Operator.ADD, lanewise);
      table.add("Vector.sub(" + second + ", Mask?) Vector", Operator.SUB, lanewise);
      table.add("Vector.mul(" + second + ", Mask?) Vector", Operator.MUL, lanewise);
      table.add("Vector.div(" + second + ", Mask?) Vector", Operator.DIV, lanewise);
      table.add("Vector.min(" + second + ") Vector", Operator.MIN, lanewise);
      table.add("Vector.max(" + second + ") Vector", Operator.MAX, lanewise);
      table.add("Vector.and(" + second + ") Vector", Operator.AND, lanewise);
      table.add("Vector.or(" + second + ") Vector", Operator.OR, lanewise);
      table.add("Vector.fma(" + second + ", " + second + ") Vector", Operator.FMA, lanewise);
      table.add("Vector.compare(Comparison, " + second + ", Mask?) Mask", compare);
      table.add("Vector.eq(" + second + ") Mask", Operator.EQ, compare);
      table.add("Vector.lt(" + second + ") Mask", Operator.LT, compare);
      table.add("Vector.blend(" + second + ", Mask) Vector", LanewiseMethods::blend);
      for (String third : List.of("Vector", "Scalar")) {
        String both = second + ", " + third;
        table.add("Vector.lanewise(Ternary, " + both + ", Mask?) Vector", lanewise);
        table.add("Vector.bitwiseBlend(" + both + ") Vector", Operator.BITWISE_BLEND, lanewise);
      }
    }
  }

  /** The index of the operand after the receiver and the operator. */
  private static int second(Expansion call) {
    return call.row().implied() == null ? 2 : 1;
  }

  private static Value lanewise(Expansion call) {
    return call.masked(apply(call, call.operator(), call.at(0), second(call)), call.at(0));
  }

  private static Value apply(Expansion call, Operator operator, Value first, int second) {
    return switch (operator) {
      case NOT -> call.not(first);
      case EXP -> new Logarithms(call, call.kind()).exp(first);
      case LOG -> new Logarithms(call, call.kind()).log(first);
      case ZOMO -> zeroOrMinusOne(call, first);
      case FIRST_NONZERO ->
          call.blend(call.compare(Condition.EQ, call.bits(first), 0), call.vector(second), first);
      case DIV -> call.lanewise(Lanewise.DIV, first, divisor(call, call.vector(second)));
      case FMA -> call.lanewise(Lanewise.FMA, first, call.vector(second), call.vector(second + 1));
      case BITWISE_BLEND -> {
        Value differences = call.lanewise(Lanewise.XOR, first, call.vector(second));
        Value taken = call.lanewise(Lanewise.AND, differences, call.vector(second + 1));
        yield call.lanewise(Lanewise.XOR, first, taken);
      }
      default -> {
        if (operator.shifts()) {
          yield shift(call, operator, first, call.at(second));
        }
        Lanewise op = operator.lanewise();
        yield op.operandCount() == 1
            ? call.lanewise(op, first)
            : call.lanewise(op, first, call.vector(second));
      }
    };
  }

  /** The library also takes floats, though the operator denies it. A zero keeps its sign. */
  private static Value zeroOrMinusOne(Expansion call, Value vector) {
    Value nonzero = call.compare(Condition.NE, vector, 0);
    return vector.kind().hasFloatLanes()
        ? call.blend(nonzero, call.cast(call.kind(), nonzero), vector)
        : nonzero;
  }

  /** A lane that the mask does not set may be zero, and is divided by one instead. */
  private static Value divisor(Expansion call, Value given) {
    if (given.kind().hasFloatLanes()) {
      return given;
    }
    Value divisor = call.mask() == null ? given : call.masked(given, call.constant(call.kind(), 1));
    call.require(call.isEmpty(call.compare(Condition.EQ, divisor, 0)), ArithmeticException.class);
    return divisor;
  }

  private static Value shift(Expansion call, Operator operator, Value vector, Value count) {
    boolean negated = operator == Operator.ROR;
    if (count.kind().isVector()) {
      Value counts = negated ? call.lanewise(Lanewise.NEG, count) : count;
      return call.lanewise(operator.lanewise(), vector, counts);
    }
    Value all = negated ? call.builder().op(Op.NEG, call.toInt(count)) : call.toInt(count);
    return call.shift(operator.lanewise(), vector, all);
  }

  private static Value compare(Expansion call) {
    Condition condition = call.operator().condition();
    return call.within(call.compare(condition, call.at(0), call.vector(second(call))));
  }

  /** Only an object of the receiver's class can be equal to it. A NaN is equal to nothing. */
  private static Value areEqual(Expansion call) {
    Builder builder = call.builder();
    Form form = call.species().form(call.row().owner());
    Value isAlike = builder.opWith(Op.INSTANCE_OF, form.type(), call.at(1));
    if (isAlike.is(0)) {
      return isAlike;
    }
    Join join = new Join(builder);
    join.arriveIf(builder.not(isAlike), Builder.RARE, builder.i32(0));
    Value other = call.unbox(builder.refine(call.at(1), Type.exactly(form.type())), form);
    Value differences = call.maskToBits(call.compare(Condition.NE, call.at(0), other));
    join.arrive(builder.op(Op.FROM_BOOL, builder.compare(Condition.EQ, differences, 0)));
    return join.finishWithValue();
  }

  private static Value test(Expansion call) {
    Operator operator = call.operator();
    Value bits = call.bits(call.at(0));
    if (operator == Operator.IS_DEFAULT || operator == Operator.IS_NEGATIVE) {
      return call.within(call.compare(operator.condition(), bits, 0));
    }
    Value magnitude = call.lanewise(Lanewise.AND, bits, greatest(bits.kind()));
    return call.within(call.compare(operator.condition(), magnitude, greatest(call.kind())));
  }

  /** The bits of the greatest value of a lane, which for floats is infinity. */
  static long greatest(Kind kind) {
    return switch (kind.lane()) {
      case FLOAT -> Float.floatToRawIntBits(Float.POSITIVE_INFINITY);
      case DOUBLE -> Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
      default -> -1L >>> (Long.SIZE - kind.laneBits() + 1);
    };
  }

  private static Value blend(Expansion call) {
    return call.blend(call.at(2), call.vector(1), call.at(0));
  }

  private static Value addIndex(Expansion call) {
    Builder builder = call.builder();
    Value scale = call.at(1);
    call.require(
        builder.compare(Condition.GE, scale, call.property("minScale")),
        IllegalArgumentException.class);
    call.require(
        builder.compare(Condition.LE, scale, call.property("maxScale")),
        IllegalArgumentException.class);
    Value numbers = call.cast(call.kind(), call.iota());
    Value scales = call.cast(call.kind(), call.indexes(scale));
    return call.lanewise(Lanewise.ADD, call.at(0), call.lanewise(Lanewise.MUL, numbers, scales));
  }
}
