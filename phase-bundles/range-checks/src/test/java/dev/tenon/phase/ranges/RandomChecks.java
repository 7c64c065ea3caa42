package dev.tenon.phase.ranges;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes straight code of arithmetic and checks on a few related numbers, so that later checks
 * often follow from earlier ones, and as often just fail to.
 */
final class RandomChecks {
  private static final String[] OPS = {
    "add", "add", "add", "sub", "sub", "min", "max", "and", "mul", "shl", "shr", "ushr", "div",
    "rem"
  };
  private static final String[] RELATIONS = {"lt", "lt", "le", "ge", "ult", "ult", "ult", "ule"};

  private RandomChecks() {}

  static String text(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    String kind = random.nextInt(3) == 0 ? "i64" : "i32";
    long greatest = kind.equals("i32") ? Integer.MAX_VALUE : Long.MAX_VALUE;
    StringBuilder text = new StringBuilder();
    text.append("func @f(%%x: %s, %%n: %1$s[0, %d]) -> i32 {\n".formatted(kind, greatest));
    List<String> values = new ArrayList<>(List.of("%x", "%n"));
    for (int i = 0; i < 12; i++) {
      String left = values.get(random.nextInt(values.size()));
      String right = values.get(random.nextInt(values.size()));
      if (i < 2 || random.nextInt(5) < 2) {
        String op = OPS[random.nextInt(OPS.length)];
        if (op.contains("sh") || op.equals("div") || op.equals("rem")) {
          right = Integer.toString(random.nextInt(1, 4));
        } else if (random.nextBoolean()) {
          right = Long.toString(random.nextInt(12) == 0 ? greatest : random.nextInt(-3, 4));
        }
        text.append("%%v%d = %s %s, %s\n".formatted(i, op, left, right));
        values.add("%v" + i);
        continue;
      }
      String relation = RELATIONS[random.nextInt(RELATIONS.length)];
      right = random.nextBoolean() ? right : relation.equals("ge") ? "0" : "%n";
      text.append("%%c%d = cmp.%s %s, %s\n".formatted(i, relation, left, right));
      text.append(
          (seed % 2 == 0
                  ? "!s%d = before %1$d\nguard.range_check %%c%1$d !s%1$d\n"
                  : "branch %%c%d, b%1$d, done(%1$d) 1e-5\nb%1$d:\n")
              .formatted(i));
    }
    return text + "jump done(-1)\ndone(%result: i32):\nreturn %result\n}\n";
  }
}
