package dev.tenon.phase.alias;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes a function that does little but read and write a few places, with hardly a guard between.
 *
 * <p>Every block takes a sum, an index, an object and an array, so addresses change along edges.
 * Arrays have at least eight elements, and indexes stay below four. A counter bounds the cycles,
 * which may be irreducible. Each value read goes into the sum.
 */
final class RandomAccesses {
  private static final String DECLARATIONS =
      """
      class Point
      field Point::x: int
      field Point::y: int
      field Point::b: byte
      field Point::c: char
      field Point::flag: int volatile
      field Point::count: int static
      method "Point::see(LPoint;)V" static
      callee anything
      """;
  private static final String POINT = "ref[nonnull, Point]";
  private static final String ARRAY = "ref[nonnull, int[]]";

  private final SplittableRandom random;
  private final boolean lowered;
  private final StringBuilder text = new StringBuilder(DECLARATIONS);
  private final List<String> values = new ArrayList<>();
  private String sum = "0:i32";
  private String index = "0:i32";
  private String point = "%p";
  private String array = "%a";
  private String rounds = "0:i32";
  private int names;

  private RandomAccesses(long seed, boolean lowered) {
    this.random = new SplittableRandom(seed);
    this.lowered = lowered;
  }

  /** On fields and elements, with {@code Unsafe} and allocations. */
  static String beforeLowering(long seed) {
    return new RandomAccesses(seed, false).function();
  }

  /** On addresses, of objects and of the thread, in widths that overlap. */
  static String afterLowering(long seed) {
    return new RandomAccesses(seed, true).function();
  }

  private String function() {
    line("func @f(%p: " + POINT + ", %q: " + POINT + ", %x: i32, %y: i32) -> i32 {");
    if (lowered) {
      line("%a: " + POINT + " = refine %p");
      line("%b: " + POINT + " = refine %q");
    } else {
      line("%own = new [Point] " + state());
      for (String name : List.of("%a", "%other", "%local")) {
        line(name + " = new_array [int[]] 8 " + state());
      }
      line("%b: " + ARRAY + " = select " + define("cmp.lt %x, %y") + ", %a, %other");
    }
    int blocks = random.nextInt(2, 9);
    statements();
    line("jump " + edge(0));
    for (int block = 0; block < blocks; block++) {
      label(block);
      statements();
      terminator(block, blocks);
    }
    return text + "}\n";
  }

  private void terminator(int block, int blocks) {
    if (block == blocks - 1) {
      line("return " + sum);
      return;
    }
    int forward = Math.min(blocks - 1, block + 1 + random.nextInt(2));
    int kind = random.nextInt(4);
    if (kind == 0) {
      line("jump " + edge(forward));
    } else if (kind == 1) {
      line("poll " + state());
      rounds = define("add " + rounds + ", 1");
      String again = define("cmp.lt " + rounds + ", 4");
      line("branch " + again + ", " + edge(random.nextInt(block + 1)) + " 0.9, " + edge(forward));
    } else {
      String bit = define("and " + pick(sum, "%x", "%y") + ", " + pick("1", "2", "4"));
      String test = define("cmp.eq " + bit + ", 0");
      String odds = pick(" 0.1, ", " 0.5, ", " 0.9, ");
      line("branch " + test + ", " + edge(block + 1) + odds + edge(forward));
    }
  }

  private void statements() {
    for (int left = random.nextInt(5); left > 0; left--) {
      switch (random.nextInt(16)) {
        case 0 -> other();
        case 1 -> move();
        case 2, 3, 4, 5, 6, 7 -> line(place("set", "store") + stored());
        default -> {
          String place = place("get", "load");
          String value =
              define(place.endsWith(", ") ? place.substring(0, place.length() - 2) : place);
          values.add(value);
          sum = define("add " + define("mul " + sum + ", 31") + ", " + value);
        }
      }
    }
  }

  private String stored() {
    return values.isEmpty() || random.nextBoolean()
        ? pick(sum, "%x", "0", "300", "-1")
        : values.get(random.nextInt(values.size()));
  }

  /** An access up to its last operand. */
  private String place(String javaVerb, String lowVerb) {
    if (lowered) {
      return lowVerb + address();
    }
    return switch (random.nextInt(12)) {
      case 0 -> "field_" + javaVerb + " [Point::count] ";
      case 1 ->
          "unsafe_" + javaVerb + pick(".int ", ".short ") + object() + pick(", 16, ", ", 18, ");
      case 2, 3, 4, 5, 6 -> {
        String at =
            random.nextBoolean() ? pick("0", "1") : define("add " + index + pick(", 0", ", 1"));
        yield "array_"
            + javaVerb
            + ".int "
            + pick(array, array, "%a", "%b", "%local")
            + ", "
            + at
            + ", ";
      }
      default -> {
        String field = pick("x", "x", "x", "x", "y", "b", "c");
        yield "field_"
            + javaVerb
            + " [Point::"
            + field
            + "] "
            + pick(object(), object(), "%own")
            + ", ";
      }
    };
  }

  private String address() {
    return switch (random.nextInt(8)) {
      case 0, 1, 2 -> ".int [offset 12, alias Point::x] " + object() + ", 0, ";
      case 3 -> ".byte [offset 16, alias Point::b] " + object() + ", 0, ";
      case 4 -> pick(".int", ".char") + " [offset " + pick("12", "14") + "] " + object() + ", 0, ";
      case 5 -> {
        String access = pick(".int", ".short") + " [offset " + pick("0", "2", "4");
        yield access + ", alias thread] " + define("thread") + ", 0, ";
      }
      default -> {
        String scaled = define("shl " + define("zext " + index) + ", 2");
        String access = ".int [offset " + pick("24", "28") + ", alias \"int[]\"] ";
        yield access + pick(array, "%a") + ", " + pick("0", scaled) + ", ";
      }
    };
  }

  private String object() {
    return pick(point, point, "%p", "%q");
  }

  private void move() {
    switch (random.nextInt(4)) {
      case 0 -> array = pick("%a", "%b");
      case 1 ->
          point = lowered || random.nextBoolean() ? object() : define("new [Point] " + state());
      default -> index = define("and " + pick(sum, "%x", define("add " + index + ", 1")) + ", 3");
    }
  }

  private void other() {
    switch (random.nextInt(lowered ? 4 : 6)) {
      case 0 -> line("fence." + pick("acquire", "release", "store_store"));
      case 1 -> line("guard.unreached " + define("cmp.ne " + sum + ", 7") + " " + state());
      case 2, 3 ->
          line(
              (lowered ? "call [anything] " : "invoke.static [\"Point::see(LPoint;)V\"] ")
                  + object()
                  + " "
                  + state());
      case 4 -> define("field_get [Point::flag] " + object());
      default ->
          define("array_copy " + pick("%b", "%local") + ", 0, " + pick(array, "%local") + ", 1, 2");
    }
  }

  private void label(int block) {
    values.clear();
    sum = name();
    index = name();
    point = name();
    array = name();
    rounds = name();
    text.append(
        "b%d(%s: i32, %s: i32, %s: %s, %s: %s, %s: i32):\n"
            .formatted(block, sum, index, point, POINT, array, lowered ? POINT : ARRAY, rounds));
  }

  private String edge(int block) {
    return "b" + block + "(" + String.join(", ", sum, index, point, array, rounds) + ")";
  }

  private String state() {
    int name = names++;
    line("!s" + name + " = before " + name + " locals(" + sum + ", " + point + ")");
    return "!s" + name;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String name() {
    return "%v" + names++;
  }

  private String define(String instruction) {
    String name = name();
    line(name + " = " + instruction);
    return name;
  }

  private void line(String line) {
    text.append("  ").append(line).append('\n');
  }
}
