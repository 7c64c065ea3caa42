package dev.tenon.phase.canonicalizer;

import java.util.Random;
import java.util.StringJoiner;

/**
 * Writes a function with any control flow, irreducible too, over a few variables that every block
 * takes as parameters. Each jump backwards passes a poll.
 */
final class RandomProgram {
  static final int[] NUMBERS = {
    0, 1, -1, 2, 3, 7, Integer.MAX_VALUE, Integer.MAX_VALUE - 1, Integer.MIN_VALUE
  };
  private static final String[] OPS = {
    "add", "add", "add", "sub", "mul", "and", "or", "xor", "shl", "shr", "ushr"
  };
  private static final String[] CONDITIONS = {
    "eq", "ne", "lt", "lt", "le", "gt", "ge", "ult", "ule", "ugt", "uge"
  };

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder latches = new StringBuilder();
  private final String[] variables = {"%x", "%y", "0"};
  private final int blocks;
  private int names;

  RandomProgram(long seed, int blocks) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.blocks = blocks;
  }

  String text() {
    text.append("version 1\nfunc @f(%a: ref[nonnull], %x: i32, %y: i32) -> i32 {\n");
    line("jump b0(" + String.join(", ", variables) + ")");
    for (int block = 0; block < blocks; block++) {
      StringJoiner parameters = new StringJoiner(", ", "b" + block + "(", "):\n");
      for (int i = 0; i < variables.length; i++) {
        variables[i] = "%v" + names++;
        parameters.add(variables[i] + ": i32");
      }
      text.append(parameters);
      for (int i = random.nextInt(4); i > 0; i--) {
        statement();
      }
      terminator(block);
    }
    return text + latches.toString() + "}\n";
  }

  private void statement() {
    int target = random.nextInt(variables.length);
    switch (random.nextInt(12)) {
      case 0 -> variables[target] = number();
      case 1 -> variables[target] = "" + random.nextInt(2);
      case 2 -> variables[target] = define("from_bool " + condition());
      case 3 -> variables[target] = define("array_get.int %a, " + index());
      case 4 -> line("array_set.int %a, " + index() + ", " + operand());
      case 5 -> line("guard.unreached " + condition() + " " + state(text));
      case 6, 7 ->
          variables[target] =
              define("add " + typed(variables[target]) + ", " + (random.nextBoolean() ? 1 : -1));
      default -> variables[target] = define(pick(OPS) + " " + typed(variable()) + ", " + operand());
    }
  }

  private String index() {
    String index = typed(random.nextBoolean() ? variable() : "" + random.nextInt(4));
    String inRange = define("cmp.ult " + index + ", " + define("array_length %a"));
    String state = state(text);
    String name = "%v" + names++;
    line(name + ": i32[0, 2147483646] = guard.range_check " + inRange + ", " + index + " " + state);
    return name;
  }

  private void terminator(int block) {
    int choice = random.nextInt(12);
    if (block == blocks - 1) {
      line("return " + variable());
    } else if (choice == 0) {
      line("deoptimize.unreached " + state(text));
    } else if (choice == 1) {
      String index = define("and " + typed(variable()) + ", 1");
      line("table " + index + ", " + edge(block) + ", " + edge(block));
    } else if (choice < 5) {
      line("jump " + edge(block));
    } else {
      line("branch " + condition() + ", " + edge(block) + ", " + edge(block));
    }
  }

  private String edge(int block) {
    String arguments = "(" + String.join(", ", variables) + ")";
    if (random.nextInt(6) > 0) {
      return "b" + Math.min(blocks - 1, block + 1 + random.nextInt(2)) + arguments;
    }
    String latch = "latch" + names++;
    latches.append(latch).append(":\n");
    String state = state(latches);
    int target = Math.max(0, block - random.nextInt(4));
    latches.append("  poll " + state + "\n  jump b" + target + arguments + "\n");
    return latch;
  }

  private String state(StringBuilder where) {
    int name = names++;
    where.append("  !s" + name + " = before " + name + " locals(" + variable() + ")\n");
    return "!s" + name;
  }

  private String condition() {
    return define("cmp." + pick(CONDITIONS) + " " + typed(variable()) + ", " + operand());
  }

  private static String typed(String operand) {
    return operand.startsWith("%") ? operand : operand + ":i32";
  }

  private String operand() {
    return random.nextBoolean() ? variable() : number();
  }

  private String variable() {
    return pick(variables);
  }

  private String number() {
    return "" + NUMBERS[random.nextInt(NUMBERS.length)];
  }

  private String pick(String[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String define(String instruction) {
    String name = "%v" + names++;
    line(name + " = " + instruction);
    return name;
  }

  private void line(String line) {
    text.append("  ").append(line).append('\n');
  }
}
