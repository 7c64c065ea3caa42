package dev.tenon.phase.ranges;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes a counted loop whose checks compare induction variables with limits.
 *
 * <p>A <em>wild</em> loop starts anywhere, mostly near an end of its kind's range, and is short
 * unless its counter wraps around. A <em>tame</em> one has small numbers and no way out but its
 * test, so that a predicate has no reason to fail unless a check would.
 */
final class RandomLoop {
  private final SplittableRandom random;
  private final boolean tame;
  private final String kind;
  private final long greatest;
  private final StringBuilder text = new StringBuilder();
  private final List<String> numbers = new ArrayList<>();
  private final boolean rising;
  private String start = "";
  private String sum = "%sum";
  private int names;

  private RandomLoop(long seed, boolean tame) {
    random = new SplittableRandom(seed);
    this.tame = tame;
    kind = pick("i32", "i32", "i64");
    greatest = kind.equals("i32") ? Integer.MAX_VALUE : Long.MAX_VALUE;
    rising = random.nextInt(3) > 0;
  }

  static String wild(long seed) {
    return new RandomLoop(seed, false).function();
  }

  /** Its parameters are ints: a start, a distance, a positive step, and a length. */
  static String tame(long seed) {
    return new RandomLoop(seed, true).function();
  }

  private String function() {
    line(
        tame
            ? "func @f(%x: i32, %d: i32, %s: i32, %n: i32[0, 1000]) -> i32 {"
            : "func @f(%x: "
                + kind
                + ", %d: i32[-3, 12], %s: i32[-1, 4], %n: i32[0, "
                + pick("7", "40", "2147483647")
                + "], %m: "
                + kind
                + ", %a: ref[int[]]) -> i32 {");
    start = tame ? wide("%x") : pick("%x", "%x", define("add %x, " + small()), edge(), number(0));
    String distance = wide("%d");
    String limit = define((rising ? "add " : "sub ") + start + ", " + distance);
    limit = tame || random.nextInt(3) > 0 ? limit : pick("%m", edge(), distance, wide("%n"));
    String step = random.nextInt(4) == 0 ? wide("%s") : number(stride());
    numbers.addAll(List.of(distance, wide("%s"), wide("%n")));
    line("jump head(" + start + ", " + limit + ", 0)");
    line("head(%i: " + kind + ", %j: " + kind + ", %sum: i32):");
    line("poll " + state());
    line("%next = " + (rising ? "add" : "sub") + " %i, " + step);
    boolean meeting = random.nextInt(6) == 0;
    line("%back = add %j, " + (!meeting ? 0 : rising ? -1 : 1));
    checks(random.nextInt(3) / 2);
    test(pick("%i", "%i", "%next"), meeting ? "%j" : limit, step.equals(number(1)) && !meeting);
    checks(random.nextInt(1, 4));
    line("jump head(%next, %back, " + sum + ")\ndone(%result: i32):\nreturn %result");
    if (text.indexOf("fail(") >= 0) {
      line("fail(%so_far: i32):\n%bad = xor %so_far, -1");
      line(tame ? "!end = before 0\ndeoptimize.unreached !end" : "return %bad");
    }
    return text + "}\n";
  }

  private long stride() {
    long[] strides = {1, 1, 1, 1, 2, 2, 3, 4, 7, tame ? 5 : greatest / 2 + 1, tame ? 1 : greatest};
    return strides[random.nextInt(strides.length)];
  }

  private void test(String counter, String limit, boolean byOne) {
    String relation = rising ? pick("lt", "lt", "le") : pick("gt", "ge");
    if (!tame && random.nextInt(4) == 0) {
      relation = pick("u" + relation, byOne ? "ne" : pick("ne", "lt", "gt"));
    }
    String operands = counter + ", " + limit;
    if (kind.equals("i32") && random.nextInt(5) == 0) {
      String widening = tame ? "sext " : pick("sext ", "sext ", "zext ");
      String wideLimit = define("sext " + limit);
      operands = define(widening + counter) + ", " + define("add " + wideLimit + ", " + small());
    }
    String more = define("cmp." + relation + " " + operands);
    if (!tame && random.nextInt(8) == 0) {
      line("guard.unreached [committed] " + more + " " + state());
      branch(define("cmp.ne " + sum + ", 77"), "done(" + sum + ")", 0.01);
    } else {
      branch(more, "done(" + sum + ")", 0.01);
    }
  }

  private void checks(int count) {
    for (int i = 0; i < count; i++) {
      if (random.nextInt(5) > 0) {
        check();
        continue;
      }
      String join = "b" + names++;
      String odd = define("and " + pick(sum, narrow("%i")) + ", 1");
      branch(define("cmp.eq " + odd + ", 0"), join + "(" + sum + ")", 0.3);
      check();
      line("jump " + join + "(" + sum + ")");
      sum = "%v" + names++;
      line(join + "(" + sum + ": i32):");
    }
  }

  private void check() {
    String index = index();
    int shape = random.nextInt(tame ? 3 : 6);
    if (shape >= 4) {
      element(narrow(index));
      return;
    }
    String length = shape == 3 ? pick("%m", edge(), "%j") : numbers.getLast();
    String relation = shape == 3 ? pick("lt", "le", "gt", "ge", "ult", "ule", "ugt") : "ult";
    if (shape == 2 && kind.equals("i32")) {
      String scaled = define("mul " + define("sext " + index) + ", " + pick("1", "4", "8"));
      require(define("cmp.ult " + scaled + ", " + define("sext " + length)), "");
    } else {
      require(define("cmp." + relation + " " + index + ", " + length), "");
    }
    sum = define("add " + define("mul " + sum + ", 3") + ", " + narrow(index));
  }

  private void element(String index) {
    String some = define("cmp.ne %a, null");
    String array = require(some, "%a: ref[nonnull, int[]]");
    String length = "%v" + names++;
    line(length + ": i32[0, 2147483647] = array_length " + array);
    String checked =
        require(define("cmp.ult " + index + ", " + length), index + ": i32[0, 2147483646]");
    sum = define("add " + sum + ", " + define("array_get.int " + array + ", " + checked));
    line("array_set.int " + array + ", " + checked + ", " + sum);
  }

  /** A guard or a branch, which refines "VALUE: TYPE" if that is given. */
  private String require(String condition, String refinement) {
    String[] parts = refinement.split(": ", 2);
    String result = "%v" + names++;
    if (random.nextInt(4) > 0) {
      String guard = "guard.range_check " + condition;
      line(
          parts.length < 2
              ? guard + " " + state()
              : result + ": " + parts[1] + " = " + guard + ", " + parts[0] + " " + state());
    } else {
      branch(condition, "fail(" + sum + ")", 1e-5);
      if (parts.length == 2) {
        line(result + ": " + parts[1] + " = refine " + parts[0]);
      }
    }
    return result;
  }

  private String index() {
    String gone = define(rising ? "sub %i, " + start : "sub " + start + ", %i");
    String index = pick(gone, gone, gone, "%i", "%next", "%j", define("sub %j, %i"));
    for (int ops = random.nextInt(3); ops > 0; ops--) {
      String other = numbers.get(random.nextInt(numbers.size()));
      index =
          switch (random.nextInt(tame ? 6 : 8)) {
            case 0, 1 -> define("add " + index + ", " + small());
            case 2 -> define("mul " + index + ", " + pick("2", "3", "-1", other));
            case 3 -> define("add " + index + ", " + other);
            case 4 -> define("sub " + other + ", " + index);
            case 5 -> define("shl " + index + ", 1");
            case 6 -> define(pick("mul ", "add ") + index + ", " + edge());
            default -> define("shl " + index + ", " + pick("30", "31", "62", "63"));
          };
    }
    return index;
  }

  private void branch(String condition, String otherwise, double probability) {
    String onward = "b" + names++;
    line("branch " + condition + ", " + onward + ", " + otherwise + " " + probability);
    line(onward + ":");
  }

  private String state() {
    String name = "!s" + names;
    String slots = kind.equals("i32") ? "%i, %j, " : "%i, _, %j, _, ";
    line(name + " = before " + names++ + " locals(" + slots + sum + ")");
    return name;
  }

  private String wide(String value) {
    return kind.equals("i32") ? value : define("sext " + value);
  }

  private String narrow(String value) {
    return kind.equals("i32") ? value : define("trunc " + value);
  }

  private String edge() {
    long inside = greatest - pick(0, 0, 1, 2, 3, 8);
    return number(random.nextBoolean() ? inside : ~inside);
  }

  private int small() {
    return random.nextInt(-2, 4);
  }

  private String number(long value) {
    return value + ":" + kind;
  }

  private String define(String instruction) {
    String name = "%v" + names++;
    line(name + " = " + instruction);
    return name;
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private int pick(int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
