package dev.tenon.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * Writes a function at the Java level, with every check that a parser would make. It works on three
 * integer variables and one reference, which every block takes as parameters.
 */
final class RandomProgram {
  private static final String OPENING =
      """
      interface Shape
      class Point
      class Dot extends Point
      field Point::x: int
      field Point::b: byte
      field Point::flag: int volatile
      field Point::next: ref[Point]
      field Point::count: int static
      method "Point::see(LPoint;)I" static
      func @f(%a: ref[nonnull, int[]], %b: ref[int[]], %p: ref[Point], %x: i32, %y: i32) -> i32 {
      """;
  private static final int[] NUMBERS = {
    0, 0, 1, -1, 2, 3, 7, Integer.MAX_VALUE, Integer.MAX_VALUE - 1, Integer.MIN_VALUE
  };
  private static final String[] OPS = {
    "add", "add", "add", "sub", "mul", "and", "or", "xor", "shl", "shr", "ushr", "min"
  };
  private static final String[] CONDITIONS = {
    "eq", "ne", "lt", "lt", "le", "gt", "ge", "ult", "ule", "ugt", "uge"
  };
  private static final String[] FIELDS = {"x", "x", "x", "x", "b", "flag"};

  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder(OPENING);
  private final String[] variables = {"0:i32", "%x", "%y"};
  private String point = "%p";

  /** Whether the first variable is a loop's counter, which statements leave alone. */
  private boolean counting;

  private int names;

  RandomProgram(long seed) {
    random = new SplittableRandom(seed);
  }

  /** Edges go forward, or back to a block that polls. */
  String anyFlow() {
    int blocks = random.nextInt(2, 10);
    List<Integer> headers = new ArrayList<>();
    line("jump " + edge("b0"));
    for (int block = 0; block < blocks; block++) {
      label("b" + block);
      if (random.nextInt(4) == 0) {
        headers.add(block);
        line("poll " + state());
      }
      statements(random.nextInt(3));
      if (block == blocks - 1) {
        line("return " + pick(variables));
      } else {
        terminator(target(block, blocks, headers), target(block, blocks, headers));
      }
    }
    return text + "}\n";
  }

  private String target(int block, int blocks, List<Integer> headers) {
    return headers.isEmpty() || random.nextInt(5) > 0
        ? "b" + Math.min(blocks - 1, block + 1 + random.nextInt(2))
        : "b" + headers.get(random.nextInt(headers.size()));
  }

  private void terminator(String first, String second) {
    switch (random.nextInt(16)) {
      case 0 -> line("deoptimize.unreached " + state());
      case 1 -> {
        String index = define("and " + pick(variables) + ", 1");
        line("table " + index + ", " + edge(first) + ", " + edge(second));
      }
      case 2, 3, 4, 5, 6 -> line("jump " + edge(first));
      default -> line("branch " + condition() + ", " + edge(first) + ", " + edge(second));
    }
  }

  String countedLoop() {
    counting = true;
    int step = new int[] {1, 1, 1, -1, 2}[random.nextInt(5)];
    variables[0] = pick("0:i32", "1:i32", "%x");
    line("jump " + edge("head"));
    label("head");
    line("poll " + state());
    String result = pick(variables);
    String limit = random.nextBoolean() ? define("array_length %a") : operand();
    String test = step > 0 ? pick("lt", "lt", "le", "ult") : pick("gt", "ge");
    String more = define("cmp." + test + " " + variables[0] + ", " + (step > 0 ? limit : "0"));
    line("branch " + more + ", body 0.99, done 0.01\nbody:");
    statements(random.nextInt(3));
    if (random.nextBoolean()) {
      variables[1] = define("array_get.int " + element("%a", random.nextInt(-2, 1)));
      statements(random.nextInt(2));
      String value = define("add " + variables[1] + ", " + operand());
      line("array_set.int " + element("%a", random.nextInt(-1, 1)) + ", " + value);
    }
    if (random.nextInt(3) == 0) {
      String counter = variables[0];
      line("branch " + condition() + ", side, " + edge("latch") + "\nside:");
      statements(1);
      line("jump " + edge("latch"));
      label("latch");
      variables[0] = counter;
    }
    variables[0] = define("add " + variables[0] + ", " + step);
    line("jump " + edge("head") + "\ndone:");
    line("return " + result);
    return text + "}\n";
  }

  private void statements(int count) {
    for (int i = 0; i < count; i++) {
      if (random.nextInt(3) == 0) {
        action();
      } else {
        String value = value();
        variables[random.nextInt(counting ? 1 : 0, variables.length)] = value;
      }
    }
  }

  private String value() {
    return switch (random.nextInt(16)) {
      case 0 -> number() + ":i32";
      case 1 -> random.nextInt(2) + ":i32";
      case 2, 3 -> define("from_bool " + condition());
      case 4, 5 -> define("array_get.int " + element());
      case 6, 7 -> define("field_get " + field());
      case 8 -> define("field_get [Point::count]");
      case 9 -> quotient();
      case 10, 11 -> define("add " + pick(variables) + ", " + pick("1", "-1"));
      default -> define(pick(OPS) + " " + operand() + ", " + operand());
    };
  }

  private void action() {
    switch (random.nextInt(13)) {
      case 0, 1 -> line("array_set.int " + element() + ", " + operand());
      case 2, 3 -> line("field_set " + field() + ", " + operand());
      case 4 -> line("field_set [Point::count] " + operand());
      case 5, 6 -> line("guard.unreached " + condition() + " " + state());
      case 7 -> point = define("ref[Point]", "field_get [Point::next] " + object());
      case 8 -> line("field_set [Point::next] " + object() + ", " + pick(point, "%p", "null"));
      case 9 -> point = define("ref[Point]", "new [" + pick("Point", "Dot") + "] " + state());
      case 10 -> point = pick("%p", "null");
      case 11 -> point = guard("ref[nonnull, Dot]", "cast", "instance_of [Dot] " + point, point);
      default -> call();
    }
  }

  /** The exception is caught half of the time. */
  private void call() {
    variables[2] =
        define("i32", "invoke.static [\"Point::see(LPoint;)I\"] " + point + " " + state());
    if (random.nextBoolean()) {
      int name = names++;
      line("catch normal" + name + " 0.99, pad" + name + " 0.01\npad" + name + ":");
      define("exception");
      line("return " + variables[1] + "\nnormal" + name + ":");
    }
  }

  private String quotient() {
    String divisor = operand();
    String checked = guard("i32", "zero", "cmp.ne " + divisor + ", 0", divisor);
    return define(pick("div", "rem") + " " + operand() + ", " + checked);
  }

  private String element() {
    return element(random.nextInt(3) > 0 ? "%a" : nonNull("%b", "int[]"), random.nextInt(-1, 2));
  }

  /** The array and a checked index. */
  private String element(String array, int addend) {
    String base = counting ? variables[0] : pick(pick(variables), "1:i32");
    String index = addend == 0 ? base : define("add " + base + ", " + addend);
    String inRange = "cmp.ult " + index + ", " + define("array_length " + array);
    return array + ", " + guard("i32[0, 2147483646]", "range", inRange, index);
  }

  private String field() {
    return "[Point::" + pick(FIELDS) + "] " + object();
  }

  private String object() {
    return nonNull(pick(point, "%p"), "Point");
  }

  private String nonNull(String value, String type) {
    return guard("ref[nonnull, " + type + "]", "null", "cmp.ne " + value + ", null", value);
  }

  private String guard(String type, String check, String test, String value) {
    String condition = define(test);
    return define(type, "guard." + check + "_check " + condition + ", " + value + " " + state());
  }

  private String condition() {
    return switch (random.nextInt(16)) {
      case 0 -> define("cmp." + pick("eq ", "ne ") + point + ", " + pick("null", "null", "%p"));
      case 1 -> define("instance_of [" + pick("Point", "Dot", "Shape") + "] " + point);
      case 2 -> define("has_class [" + pick("Point", "Dot") + "] " + object());
      case 3 -> define(pick("and ", "or ", "xor ") + comparison() + ", " + comparison());
      case 4 -> define("xor " + comparison() + ", true");
      default -> comparison();
    };
  }

  private String comparison() {
    return define("cmp." + pick(CONDITIONS) + " " + pick(variables) + ", " + operand());
  }

  private void label(String name) {
    StringJoiner parameters = new StringJoiner(", ", name + "(", "):\n");
    for (int i = 0; i < variables.length; i++) {
      variables[i] = "%v" + names++;
      parameters.add(variables[i] + ": i32");
    }
    point = "%v" + names++;
    text.append(parameters.add(point + ": ref[Point]"));
  }

  private String edge(String target) {
    return target + "(" + String.join(", ", variables) + ", " + point + ")";
  }

  private String state() {
    int name = names++;
    line("!s" + name + " = before " + name + " locals(" + pick(variables) + ", " + point + ")");
    return "!s" + name;
  }

  private String operand() {
    return switch (random.nextInt(5)) {
      case 0, 1 -> pick(variables);
      case 2 -> pick("%x", "%y");
      default -> number() + ":i32";
    };
  }

  private int number() {
    return NUMBERS[random.nextInt(NUMBERS.length)];
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String define(String instruction) {
    return define("", instruction);
  }

  private String define(String type, String instruction) {
    String name = "%v" + names++;
    line(name + (type.isEmpty() ? "" : ": " + type) + " = " + instruction);
    return name;
  }

  private void line(String line) {
    text.append("  ").append(line).append('\n');
  }
}
