package dev.tenon.testkit;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * Writes a function of one block. It has few different ops, which mostly take recent values and
 * boundary constants, so that rules often match. Every value is kept alive, and so compared.
 */
final class RandomExpression {
  private static final int STEPS = 8;
  private static final Kind[] KINDS = {Kind.I32, Kind.I64, Kind.F32, Kind.F64, Kind.I1};

  /** A target need not have {@code frem}, so it is not in lowered code. */
  private static final List<Op> OPS =
      EnumSet.range(Op.ADD, Op.SELECT).stream().filter(op -> op != Op.FREM).toList();

  /** Ops that rules combine. */
  private static final List<List<Op>> THEMES =
      List.of(
          List.of(Op.ADD, Op.SUB, Op.NEG, Op.MUL),
          List.of(Op.ADD, Op.SUB, Op.XOR, Op.AND, Op.CMP),
          List.of(Op.AND, Op.SHL, Op.SHR, Op.USHR),
          List.of(Op.CMP, Op.SELECT, Op.FROM_BOOL, Op.XOR),
          List.of(Op.CMP, Op.SELECT),
          List.of(Op.SEXT, Op.ZEXT, Op.TRUNC, Op.AND, Op.CMP),
          List.of(Op.SEXT8, Op.SEXT16, Op.AND),
          List.of(Op.ADD, Op.SEXT, Op.SHL, Op.LOAD),
          List.of(Op.TO_FLOAT, Op.TO_INT, Op.FCONVERT, Op.BITCAST, Op.SEXT),
          List.of(Op.FNEG, Op.FABS, Op.FDIV),
          List.of());

  private static final long[] SMALL = {0, 0, 1, 1, -1, -1, 2, -2, 3, 4, 7, 10, 24};
  private static final int[] POWERS = {5, 6, 7, 8, 15, 16, 30, 31, 31, 32, 62, 63, 63};
  private static final double[] FLOATS = {
    0,
    1,
    2,
    0.5,
    2.5,
    3,
    0.1,
    0x1p31,
    0x1p63,
    0x1p127,
    0x1p-127,
    0x1p1023,
    Float.MIN_VALUE,
    Double.MIN_VALUE,
    Double.POSITIVE_INFINITY
  };

  private record Named(String name, Kind kind) {}

  private final SplittableRandom random;
  private final List<Op> ops;
  private final List<Named> values = new ArrayList<>();
  private final StringJoiner parameters = new StringJoiner(", ");
  private final StringJoiner results = new StringJoiner(", ");
  private final StringBuilder body = new StringBuilder();
  private final Kind usualIntegers;
  private final Kind usualFloats;

  RandomExpression(long seed) {
    random = new SplittableRandom(seed);
    ops = new ArrayList<>(THEMES.get(random.nextInt(THEMES.size())));
    for (int i = ops.isEmpty() ? 2 : random.nextInt(2); i > 0; i--) {
      ops.add(OPS.get(random.nextInt(OPS.size())));
    }
    usualIntegers = KINDS[random.nextInt(2)];
    usualFloats = KINDS[2 + random.nextInt(2)];
  }

  String text() {
    for (int i = 0; i < STEPS; i++) {
      step(ops.get(random.nextInt(ops.size())));
    }
    return "func @f(" + parameters + ") {\n" + body + "  keep_alive " + results + "\n  return\n}\n";
  }

  private void step(Op op) {
    // Going on with the kind of the last value makes chains.
    Kind last = values.isEmpty() ? usualIntegers : values.getLast().kind();
    Kind integers = last == Kind.I32 || last == Kind.I64 ? last : usualIntegers;
    Kind floats = last.isFloat() ? last : usualFloats;
    Kind any = random.nextInt(4) == 0 ? KINDS[random.nextInt(KINDS.length)] : integers;
    StringJoiner operands = new StringJoiner(", ");
    Kind first = Kind.VOID;
    for (char letter : op.operandLetters().toCharArray()) {
      Kind kind =
          switch (letter) {
            case 'I' -> integers;
            case 'B' -> last == Kind.I1 ? last : integers;
            case 'F' -> floats;
            case 'T' -> any;
            case '?' -> last.isFloat() ? last : integers;
            default -> fixedKind(letter);
          };
      operands.add(operand(kind, first == Kind.VOID ? 1 : 4));
      first = first == Kind.VOID ? kind : first;
    }
    Kind result =
        switch (op) {
          case FCONVERT -> first == Kind.F32 ? Kind.F64 : Kind.F32;
          case BITCAST -> KINDS[Arrays.asList(KINDS).indexOf(first) ^ 2];
          case TO_FLOAT -> usualFloats;
          case TO_INT -> usualIntegers;
          case SELECT -> any;
          case LOAD -> Kind.I32;
          default ->
              Character.isUpperCase(op.resultLetter()) ? first : fixedKind(op.resultLetter());
        };
    String name = name(result);
    results.add(name);
    body.append("  %s: %s = %s %s\n".formatted(name, word(result), spelling(op), operands));
  }

  private static Kind fixedKind(char letter) {
    return letter == 'b' ? Kind.I1 : letter == 'i' ? Kind.I32 : Kind.I64;
  }

  private String spelling(Op op) {
    return switch (op) {
      case CMP -> "cmp." + word(Condition.values()[random.nextInt(Condition.values().length)]);
      case LOAD -> "load.int [offset " + integer(Kind.I32) + "]";
      default -> op.mnemonic();
    };
  }

  /** It is a constant so many times in eight; else mostly a recent value, or a new parameter. */
  private String operand(Kind kind, int constants) {
    if (random.nextInt(8) < (kind == Kind.I1 ? 1 : constants)) {
      return constant(kind);
    }
    for (Named earlier : values.reversed()) {
      if (earlier.kind() == kind && random.nextInt(5) < 3) {
        return earlier.name();
      }
    }
    return kind == Kind.I1 ? test() : parameter(kind);
  }

  /** A truth value cannot be a parameter. */
  private String test() {
    Kind kind = random.nextInt(4) == 0 ? usualFloats : usualIntegers;
    String operands = operand(kind, 0) + ", " + operand(kind, 2);
    String name = name(Kind.I1);
    body.append("  %s = %s %s\n".formatted(name, spelling(Op.CMP), operands));
    return name;
  }

  private String parameter(Kind kind) {
    String range = "";
    if (kind.isInteger() && random.nextBoolean()) {
      long one = integer(kind);
      long other = integer(kind);
      range = "[" + Math.min(one, other) + ", " + Math.max(one, other) + "]";
    }
    String name = name(kind);
    parameters.add(name + ": " + word(kind) + range);
    return name;
  }

  private String constant(Kind kind) {
    if (kind == Kind.I1) {
      return Boolean.toString(random.nextBoolean());
    }
    if (kind.isInteger()) {
      return integer(kind) + ":" + word(kind);
    }
    double value = FLOATS[random.nextInt(FLOATS.length)] * (random.nextBoolean() ? 1 : -1);
    value = random.nextInt(FLOATS.length) == 0 ? Double.NaN : value;
    return (kind == Kind.F32 ? Float.toString((float) value) : Double.toString(value))
        + ":"
        + word(kind);
  }

  private long integer(Kind kind) {
    long value = SMALL[random.nextInt(SMALL.length)];
    if (random.nextBoolean()) {
      long power = 1L << POWERS[random.nextInt(POWERS.length)];
      value = (random.nextInt(4) == 0 ? -power : power) + SMALL[random.nextInt(6)];
    }
    return kind == Kind.I32 ? (int) value : value;
  }

  private String name(Kind kind) {
    values.add(new Named("%v" + values.size(), kind));
    return values.getLast().name();
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
