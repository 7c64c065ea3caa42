package dev.tenon.target.aarch64;

import static dev.tenon.testkit.machine.Samples.word;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.testkit.machine.Computation;
import dev.tenon.testkit.machine.Computation.Input;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs seeded chains of the ops that selection folds into one another, against the interpreter. */
final class FoldingTest {
  private static final List<String> BINARY =
      List.of("add", "sub", "and", "or", "xor", "mul", "min", "max");
  private static final List<String> SHIFTS = List.of("shl", "shr", "ushr", "rotate_left");

  private final StringBuilder code = new StringBuilder();
  private Random random = new Random();
  private int values;

  @Test
  void some() {
    check(0, 500);
  }

  @Tag("long")
  @Test
  void many() {
    for (int first = 500; first < 10_500; first += 5000) {
      check(first, 5000);
    }
  }

  private void check(int firstSeed, int count) {
    Emulator emulator = new Emulator("cortex-a72");
    List<Input> inputs = Stream.of(Kind.I32, Kind.I32, Kind.I64, Kind.I64).map(Input::any).toList();
    for (int seed = firstSeed; seed < firstSeed + count; seed++) {
      random = new Random(new SplittableRandom(seed).nextLong());
      code.setLength(0);
      values = 0;
      Kind kind = anyKind();
      String last = expression(kind, 2 + random.nextInt(2));
      new Computation(code.toString().replace(last + ":", "%r:"), kind, inputs)
          .check(List.of(emulator), 6);
    }
    emulator.finish();
  }

  /** An input or an earlier op. At a depth above zero it is a new op. */
  private String operand(Kind kind, int depth) {
    if (depth == 0 || random.nextInt(5) == 0) {
      return "%" + (char) ((kind == Kind.I32 ? 'a' : 'c') + random.nextInt(2));
    }
    String value = expression(kind, depth);
    if (random.nextInt(8) == 0) {
      code.append("keep_alive ").append(value).append('\n');
    }
    return value;
  }

  private String expression(Kind kind, int depth) {
    int below = depth - 1;
    boolean wide = kind == Kind.I64;
    return define(
        kind,
        switch (random.nextInt(12)) {
          case 0, 1, 2 -> pick(BINARY) + " " + operand(kind, below) + ", " + operand(kind, below);
          case 3 -> pick(BINARY) + " " + operand(kind, below) + ", " + constant(kind);
          case 4 -> "and " + operand(kind, below) + ", " + constant(kind);
          case 5, 6 -> pick(SHIFTS) + " " + operand(kind, below) + ", " + count(below);
          case 7 ->
              wide
                  ? pick(List.of("sext ", "zext ")) + operand(Kind.I32, below)
                  : "trunc " + operand(Kind.I64, below);
          case 8 ->
              wide
                  ? "sext " + operand(Kind.I32, below)
                  : pick(List.of("sext8 ", "sext16 ")) + operand(kind, below);
          case 9 ->
              pick(List.of("neg %s", "xor %s, -1", "add %s, 1", "abs %s"))
                  .formatted(operand(kind, below));
          default ->
              "select " + truth(below) + ", " + either(kind, below) + ", " + either(kind, below);
        });
  }

  private String truth(int depth) {
    Kind kind = anyKind();
    String condition = word(pick(List.of(Condition.values())));
    String test =
        define(
            Kind.I1, "cmp." + condition + " " + operand(kind, depth) + ", " + either(kind, depth));
    if (random.nextBoolean()) {
      return test;
    }
    // The same truth by way of a branch, which has instructions of its own.
    String name = "v" + values++;
    code.append("branch %s, %2$s_yes, %2$s_no\n".formatted(test, name));
    code.append("%1$s_yes:\njump %1$s(true)\n%1$s_no:\njump %1$s(false)\n".formatted(name));
    code.append("%1$s(%%%1$s: i1):\n".formatted(name));
    return "%" + name;
  }

  private String either(Kind kind, int depth) {
    return switch (random.nextInt(4)) {
      case 0 -> random.nextInt(-1, 2) + ":" + word(kind);
      case 1 -> constant(kind);
      default -> operand(kind, depth);
    };
  }

  private String count(int depth) {
    return switch (random.nextInt(4)) {
      case 0 -> operand(Kind.I32, depth);
      case 1 -> Integer.toString(random.nextInt(6));
      default -> Integer.toString(random.nextInt(-1, 66));
    };
  }

  /** Runs of ones, single bits, and the edges of a sum's immediate. */
  private String constant(Kind kind) {
    long ones = -1L >>> random.nextInt(Long.SIZE);
    long value =
        switch (random.nextInt(6)) {
          case 0 -> pick(List.of(0L, 31L, 63L, 0xFFL, 0xFFFFL, 0xFFFF_FFFFL));
          case 1 -> ones;
          case 2 -> Long.rotateLeft(ones, random.nextInt(Long.SIZE));
          case 3 -> 1L << random.nextInt(kind.bits());
          case 4 ->
              (random.nextBoolean() ? 1 : -1) * (4095L << (12 * random.nextInt(2)))
                  + random.nextInt(2);
          default -> random.nextLong() >> random.nextInt(Long.SIZE);
        };
    return (kind == Kind.I32 ? (int) value : value) + ":" + word(kind);
  }

  private String define(Kind kind, String op) {
    String name = "%v" + values++;
    code.append(name).append(": ").append(word(kind)).append(" = ").append(op).append('\n');
    return name;
  }

  private Kind anyKind() {
    return random.nextBoolean() ? Kind.I32 : Kind.I64;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
