package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Compilation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Builds random expressions through the builder, while it computes them with Java's operators for
 * one choice of arguments. Each uses few ops and recent values, so that rules often match.
 */
final class RandomExpressions {
  /** What the builder gave, and what Java gives. */
  record Sample(Value value, Number expected) {}

  private static final long[] INTEGERS = {
    0,
    0,
    1,
    1,
    -1,
    -1,
    2,
    -2,
    3,
    4,
    8,
    24,
    31,
    32,
    33,
    63,
    64,
    127,
    128,
    -128,
    255,
    256,
    32767,
    65535,
    1L << 30,
    Integer.MAX_VALUE,
    Integer.MAX_VALUE - 1,
    Integer.MIN_VALUE,
    Integer.MIN_VALUE + 1,
    1L << 31,
    0xffff_ffffL,
    1L << 32,
    (1L << 60) + (1L << 36) + 1,
    1L << 62,
    Long.MAX_VALUE,
    Long.MAX_VALUE - 1,
    Long.MIN_VALUE,
    Long.MIN_VALUE + 1
  };
  private static final double[] FLOATS = {
    0.0,
    -0.0,
    1,
    -1,
    2,
    0.5,
    2.5,
    -4,
    3,
    0.1,
    0x1p31,
    0x1p63,
    0x1p127,
    0x1p-127,
    0x1p1023,
    Float.MIN_VALUE,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };
  private static final Kind[] KINDS = {Kind.I32, Kind.I64, Kind.F32, Kind.F64, Kind.I1};
  private static final List<Op> OPS =
      EnumSet.range(Op.ADD, Op.SELECT).stream().filter(op -> op != Op.BITCAST).toList();

  private final Random random;
  private final Builder builder;
  private final List<Sample> samples = new ArrayList<>();
  private final Map<Value, Number> arguments = new HashMap<>();
  private final List<Op> ops = new ArrayList<>();
  private final Kind integers;
  private final Kind floats;

  RandomExpressions(long seed, Compilation compilation) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    Function function = new Function("f", Kind.VOID, compilation);
    builder = new Builder(function).at(function.entry());
    integers = KINDS[random.nextInt(2)];
    floats = KINDS[2 + random.nextInt(2)];
    for (int i = 0; i < 3; i++) {
      ops.add(OPS.get(random.nextInt(OPS.size())));
    }
    ops.addAll(random.nextBoolean() ? List.of(Op.CMP, Op.SELECT) : List.of(Op.ADD, Op.AND));
  }

  private Function function() {
    return builder.function();
  }

  /** Applies one more op; null if that would divide by zero. */
  @Nullable Sample next() {
    Op op = ops.get(random.nextInt(ops.size()));
    Kind chosen = KINDS[random.nextInt(op == Op.SELECT ? KINDS.length : KINDS.length - 1)];
    Kind any = random.nextBoolean() ? integers : chosen;
    Sample[] operands =
        op.operandLetters()
            .chars()
            .mapToObj(letter -> operand(kind((char) letter, any)))
            .toArray(Sample[]::new);
    Kind result =
        op == Op.FCONVERT
            ? (floats == Kind.F32 ? Kind.F64 : Kind.F32)
            : kind(op.resultLetter(), any);
    Condition condition = op == Op.CMP ? Condition.values()[random.nextInt(10)] : null;
    Number[] numbers = Arrays.stream(operands).map(Sample::expected).toArray(Number[]::new);
    if (op.effect() == Effect.PINNED && numbers[1].longValue() == 0) {
      return null;
    }
    Value[] values = Arrays.stream(operands).map(Sample::value).toArray(Value[]::new);
    Sample sample =
        new Sample(
            builder.emit(op, Type.of(result), condition, null, values),
            JavaOperators.apply(op, result, condition, numbers));
    samples.add(sample);
    return sample;
  }

  private Kind kind(char letter, Kind any) {
    return switch (letter) {
      case 'b' -> Kind.I1;
      case 'i' -> Kind.I32;
      case 'l' -> Kind.I64;
      case 'I' -> integers;
      case 'B' -> any.isInteger() ? any : Kind.I1;
      case 'F' -> floats;
      default -> any;
    };
  }

  private Sample operand(Kind kind) {
    int choice = random.nextInt(8);
    for (int i = samples.size() - 1; choice > 2 && i >= 0; i--) {
      Sample earlier = samples.get(i);
      if (earlier.value().kind() == kind
          && !(earlier.value() instanceof Constant)
          && random.nextBoolean()) {
        return earlier;
      }
    }
    Number number = number(kind);
    if (choice < 3) {
      return new Sample(
          kind == Kind.I1 ? builder.bool(number.intValue() == 1) : function().literal(number),
          number);
    }
    Type type = Type.of(kind);
    if (kind.isInteger() && random.nextBoolean()) {
      long[] three = {number.longValue(), number(kind).longValue(), number(kind).longValue()};
      Arrays.sort(three);
      type = Type.range(kind, three[0], three[2]);
    }
    Sample parameter = new Sample(function().entry().addParameter(type), number);
    arguments.put(parameter.value(), number);
    samples.add(parameter);
    return parameter;
  }

  private Number number(Kind kind) {
    if (kind.isFloat()) {
      return JavaOperators.cast(kind, FLOATS[random.nextInt(FLOATS.length)]);
    }
    long bits = INTEGERS[random.nextInt(INTEGERS.length)];
    return JavaOperators.cast(kind, kind == Kind.I1 ? bits & 1 : bits);
  }

  /** What the built instructions compute. */
  Number evaluate(Value value) {
    if (value instanceof Instruction instruction) {
      Number[] operands =
          Arrays.stream(instruction.operands()).map(this::evaluate).toArray(Number[]::new);
      return JavaOperators.apply(instruction.op(), value.kind(), instruction.attribute(), operands);
    } else if (value instanceof Constant constant) {
      return switch (value.kind()) {
        case F32 -> constant.asFloat();
        case F64 -> constant.asDouble();
        default -> JavaOperators.cast(value.kind(), constant.bits());
      };
    }
    return Objects.requireNonNull(arguments.get(value));
  }
}
