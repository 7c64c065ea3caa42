package dev.tenon.phase.loops;

import java.util.SplittableRandom;

/**
 * Writes counted loops, one after or inside another, whose counters run near the ends of their
 * range. They have few trips on most inputs, so that the interpreter sees them end.
 */
final class RandomLoops {
  private static final String OPENING =
      """
      class Box
      field Box::x: int
      method "Box::see(I)I" static
      func @f(%a: ref[nonnull, int[]], %p: ref[Box], %x: i32, %y: i32, %z: i64) -> i32 {
      """;
  private static final int[] STRIDES = {1, 1, 1, 1, -1, -1, 2, -2, 3, -7};
  private static final String[] ORDERS = {"lt", "le", "gt", "ge", "ne", "eq", "ult"};

  /** The loop that is being written. */
  private record Frame(String name, String kind, String counter, int stride, String start) {}

  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder(OPENING);
  private String first = "%y";
  private String second = "1:i32";
  private int names;

  private RandomLoops(long seed) {
    random = new SplittableRandom(seed);
  }

  static String text(long seed) {
    RandomLoops loops = new RandomLoops(seed);
    for (int i = loops.random.nextInt(1, 3); i > 0; i--) {
      loops.loop(true);
    }
    loops.line("return " + loops.define("xor " + loops.first + ", " + loops.second));
    return loops.text + "}\n";
  }

  private void loop(boolean mayNest) {
    String name = "l" + names++;
    String kind = random.nextInt(4) == 0 ? "i64" : "i32";
    int stride = STRIDES[random.nextInt(STRIDES.length)];
    String start = start(kind, stride);
    String limit = limit(kind, start, stride);
    String counter = "%i" + names++;
    Frame frame = new Frame(name, kind, counter, stride, start);
    line("jump " + name + "(" + start + ", " + first + ", " + second + ")");
    first = "%v" + names++;
    second = "%v" + names++;
    text.append("%s(%s: %s, %s: i32, %s: i32):\n".formatted(name, counter, kind, first, second));
    line("poll " + state(frame));
    String[] result = {first, second};
    boolean atTop = random.nextInt(3) > 0;
    boolean guarded = random.nextInt(10) == 0;
    if (atTop) {
      test(frame, sum(counter, random.nextInt(4) == 0 ? random.nextInt(-2, 3) : 0), limit, guarded);
    }
    for (int i = random.nextInt(4); i > 0; i--) {
      statement(frame, mayNest);
    }
    first = define("add " + define("mul " + first + ", 31") + ", " + narrow(frame));
    String next = sum(counter, stride);
    if (!atTop) {
      test(frame, next, limit, guarded);
    }
    boolean swap = random.nextInt(4) == 0;
    String other = random.nextInt(8) == 0 ? "0" : second;
    line("jump %s(%s, %s, %s)".formatted(name, next, swap ? other : first, swap ? first : other));
    text.append(name).append("out:\n");
    first = define("add " + result[0] + ", " + narrow(frame));
    second = result[1];
  }

  private String start(String kind, int stride) {
    long max = kind.equals("i32") ? Integer.MAX_VALUE : Long.MAX_VALUE;
    boolean ahead = random.nextInt(4) > 0;
    long end = ahead == (stride > 0) ? max : -max - 1;
    return switch (random.nextInt(5)) {
      case 0, 1 -> random.nextInt(-1, 3) + ":" + kind;
      case 2 -> (end - Long.signum(end) * random.nextLong(24)) + ":" + kind;
      case 3 -> sum(kind.equals("i32") ? "%x" : "%z", -stride * random.nextInt(12));
      default -> kind.equals("i32") ? "%x" : "%z";
    };
  }

  /** It may come from an earlier loop, and wrap around. */
  private String limit(String kind, String start, int stride) {
    int far = stride * random.nextInt(22) + random.nextInt(2);
    if (random.nextInt(3) == 0) {
      return sum(start, far);
    }
    String trips =
        random.nextInt(4) == 0 ? define("array_length %a") : define("and " + first + ", 15");
    String distance = define("mul " + widen(kind, trips) + ", " + stride);
    String limit = define("add " + start + ", " + distance);
    return random.nextInt(4) == 0 ? define("add " + limit + ", " + widen(kind, "%y")) : limit;
  }

  private void test(Frame frame, String value, String limit, boolean guarded) {
    String order =
        frame.stride > 0
            ? pick("lt", "lt", "lt", "le", "ne", "ult")
            : pick("gt", "gt", "ge", "ne", "ugt");
    String stays = define("cmp." + order + " " + value + ", " + limit);
    if (guarded) {
      line("guard.unreached " + pick("[committed] ", "") + stays + " " + state(frame));
      leaveIf(define("cmp.eq " + first + ", 7"), frame, 0.001);
    } else if (random.nextBoolean()) {
      leaveIf(define("xor " + stays + ", true"), frame, random.nextBoolean() ? 0.1 : 0.01);
    } else {
      String body = "b" + names++;
      line("branch %s, %s 0.95, %sout 0.05\n%s:".formatted(stays, body, frame.name, body));
    }
  }

  private void leaveIf(String condition, Frame frame, double probability) {
    String onward = "b" + names++;
    line(
        "branch %s, %sout %s, %s\n%s:"
            .formatted(condition, frame.name, probability, onward, onward));
  }

  private void statement(Frame frame, boolean mayNest) {
    switch (random.nextInt(13)) {
      case 0 -> leaveIf(condition(frame), frame, 0.001);
      case 1, 2, 3 -> diamond(frame);
      case 4 -> {
        String onward = "b" + names++;
        String next = sum(frame.counter, random.nextInt(6) == 0 ? 0 : frame.stride);
        String back = "%s(%s, %s, %s)".formatted(frame.name, next, sum(first, 1), second);
        line("branch %s, %s 0.1, %s\n%s:".formatted(condition(frame), back, onward, onward));
      }
      case 5, 6 -> element(frame);
      case 7 -> {
        String some = define("cmp.ne %p, null");
        String box =
            define("ref[nonnull, Box]", "guard.null_check " + some + ", %p " + state(frame));
        second = define("add " + second + ", " + define("field_get [Box::x] " + box));
      }
      case 8 -> {
        String some = define("cmp.ne %y, 0");
        String divisor = define("i32", "guard.zero_check " + some + ", %y " + state(frame));
        second = define("xor " + second + ", " + define("div %x, " + divisor));
      }
      case 9 -> call(frame);
      case 10 -> second = define("xor " + second + ", " + define("sub %y, " + narrow(frame)));
      default -> {
        if (mayNest) {
          loop(false);
        }
      }
    }
  }

  private void diamond(Frame frame) {
    String name = "b" + names++;
    String chance = pick("0.05", "0.5", "0.95");
    line("branch %s, %s %s, %sjoin(%s)".formatted(condition(frame), name, chance, name, second));
    text.append(name).append(":\n");
    line(
        "jump %sjoin(%s)"
            .formatted(name, define("add " + define("mul " + second + ", 3") + ", 1")));
    second = "%v" + names++;
    text.append("%sjoin(%s: i32):\n".formatted(name, second));
  }

  private void element(Frame frame) {
    String index = define("and " + narrow(frame) + ", 1");
    String inRange = define("cmp.ult " + index + ", " + define("array_length %a"));
    index = define("i32[0, 1]", "guard.range_check " + inRange + ", " + index + " " + state(frame));
    String old = define("array_get.int %a, " + index);
    line("array_set.int %a, " + index + ", " + define("add " + old + ", " + first));
  }

  /** The exception leaves the loop, with one of its values. */
  private void call(Frame frame) {
    String name = "b" + names++;
    String result = define("i32", "invoke.static [\"Box::see(I)I\"] " + first + " " + state(frame));
    line("catch %s 0.999, %spad 0.001\n%spad:".formatted(name, name, name));
    define("exception");
    line("return " + define("add " + second + ", " + narrow(frame)) + "\n" + name + ":");
    second = result;
  }

  private String condition(Frame frame) {
    String order = "cmp." + pick(ORDERS) + " ";
    return switch (random.nextInt(6)) {
      case 0 -> define(order + "%x, %y");
      case 1 -> define("cmp." + pick("eq", "ne") + " %p, null");
      case 2 -> define(order + define("and " + first + ", 7") + ", 3");
      case 3 -> define(order + frame.counter + ", " + frame.start);
      default -> define(order + sum(frame.counter, random.nextInt(-2, 3)) + ", " + bound(frame));
    };
  }

  /** An invariant that can be named anywhere. */
  private String bound(Frame frame) {
    return pick(frame.kind.equals("i32") ? "%x" : "%z", random.nextInt(-9, 10) + "", frame.start);
  }

  private String state(Frame frame) {
    int name = names++;
    String counter = frame.counter + (frame.kind.equals("i64") ? ", _" : "");
    line("^o" + name + " = virtual Box(Box::x)");
    line(
        "!s%d = before %d locals(%s, %s, ^o%d) with ^o%d(%s)"
            .formatted(name, name, counter, first, name, name, second));
    return "!s" + name;
  }

  private String narrow(Frame frame) {
    return frame.kind.equals("i32") ? frame.counter : define("trunc " + frame.counter);
  }

  private String widen(String kind, String value) {
    return kind.equals("i32") ? value : define("sext " + value);
  }

  private String sum(String value, int addend) {
    String suffix = value.endsWith(":i64") ? ":i64" : "";
    return addend == 0 ? value : define("add " + value + ", " + addend + suffix);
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
