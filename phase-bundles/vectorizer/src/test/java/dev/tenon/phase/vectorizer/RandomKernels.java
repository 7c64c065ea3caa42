package dev.tenon.phase.vectorizer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Writes a counted loop over arrays, with no range checks. Two references are often one array, and
 * the indexes are near each other. None is out of range.
 */
@SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are no dependency.
final class RandomKernels {
  private static final int LENGTH = 30;
  private static final int LAST = LENGTH - 5;
  private static final int MOST_TRIPS = 21;
  private static final String[] INTEGERS = {"byte", "byte", "short", "char", "int", "int", "long"};
  private static final String[] ORDERS = {"lt", "le", "gt", "ge", "eq", "ne", "ult", "ugt"};
  private static final String[] CONSTANTS = {
    "1", "3", "-1", "7", "8", "15", "16", "24", "35", "127", "128", "255", "-128", "256", "65535"
  };

  /** A value's name and kind. */
  private record Named(String name, String kind) {}

  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder();
  private final String[] storages = new String[2];
  private final String counterKind;
  private final String sumKind;
  private final String sumOp;
  private final boolean hasSum;
  private List<Named> values = new ArrayList<>();
  private String sum = "%sum";
  private int names;

  private RandomKernels(long seed) {
    random = new SplittableRandom(seed);
    storages[0] = random.nextInt(5) == 0 ? pick("float", "double") : pick(INTEGERS);
    storages[1] =
        random.nextBoolean() ? storages[0] : pick(pick(INTEGERS), pick(INTEGERS), "float");
    counterKind = pick("i32", "i32", "i64");
    sumKind = pick("i32", "i32", "i64");
    sumOp = pick("add", "add", "sub", "mul", "min", "max", "and", "or", "xor");
    hasSum = random.nextInt(3) == 0;
  }

  static String text(long seed) {
    RandomKernels kernels = new RandomKernels(seed);
    kernels.function();
    return kernels.text.toString();
  }

  private void function() {
    for (int i = 0; i < 4; i++) {
      line("object &o%d: %s[] length %d", i, storages[i / 2], LENGTH);
    }
    line("func @f(%%x: i32, %%y: i32, %%z: i64, %%f: f32, %%n: i32[0, 15]) -> %s {", sumKind);
    for (int i = 0; i < 4; i++) {
      String bit = define("cmp.eq %s, 0", define("and %%x, %d", 1 << i));
      int first = storages[0].equals(storages[1]) ? 0 : i / 2 * 2;
      line(
          "%%a%d: ref[nonnull, %s[]] = select %s, &o%d, &o%d",
          i, storages[i / 2], bit, first, i / 2 * 2 + 1);
    }
    line("%%k = add %s, -3", define("and %%y, 7"));
    line("%%fixed = and %%x, 15");
    loop();
    line("}");
  }

  /** The index is the counter less a base, which may bring the counter to an end of its range. */
  private void loop() {
    int step = random.nextInt(4) == 0 ? -1 : 1;
    long max = counterKind.equals("i32") ? Integer.MAX_VALUE : Long.MAX_VALUE;
    String order = step > 0 ? pick("lt", "lt", "le", "ne") : pick("gt", "ge");
    // A limit may wrap around, unless the loop would then never end.
    int room = order.endsWith("t") || order.equals("ne") ? 16 : MOST_TRIPS + 1;
    long base = random.nextInt(3) > 0 ? 0 : step > 0 ? max - room - 3 : -max - 1 + room - LAST;
    String start = (base + (step > 0 ? 3 : LAST)) + ":" + counterKind;
    String trips =
        convert(
            new Named(
                define("min %s, %d", define("add %%n, %s", define("and %%x, 15")), MOST_TRIPS),
                "i32"),
            counterKind);
    String limit = define("%s %s, %s", step > 0 ? "add" : "sub", start, trips);
    line("jump head(%s, %s, %%y)", start, sumKind.equals("i32") ? "%y" : "%z");
    line("head(%%i: %s, %%sum: %s, %%other: i32):", counterKind, sumKind);
    line("!s = before 1 locals(%s, %s, %%other)", slot("%i", counterKind), slot("%sum", sumKind));
    line("poll !s");
    int place = random.nextInt(6);
    if (place == 0) {
      line("guard.unreached %s !s", define("cmp.%s %%i, %s", order, limit));
    } else if (place > 1) {
      line("branch %s, body 0.99, out(%%sum)\nbody:", define("cmp.%s %%i, %s", order, limit));
    }
    line(
        "%%index = add %s, 0",
        convert(
            new Named(
                define("sub %%i, %d", counterKind.equals("i32") ? (int) base : base), counterKind),
            "i32"));
    values.add(new Named("%y", "i32"));
    values.add(new Named(pick("%z", "%i"), counterKind.equals("i64") ? "i64" : "none"));
    values.add(new Named(pick("%index", "%other"), "i32"));
    values.removeIf(value -> value.kind.equals("none"));
    for (int i = random.nextInt(1, 4); i > 0; i--) {
      statement(0);
    }
    line("%%next = add %%i, %d", step);
    String other = define("add %%other, %s", pick("3", "-70000", "1", "1", "%x"));
    if (place == 1) {
      String stays = define("cmp.%s %%next, %s", order.equals("ne") ? "lt" : order, limit);
      line("branch %s, latch 0.99, out(%s)\nlatch:", stays, sum);
    }
    line("jump head(%%next, %s, %s)", sum, other);
    if (place != 0) {
      line("out(%%result: %s):", sumKind);
      line("return %s", define("xor %%result, %s", convert(new Named("%other", "i32"), sumKind)));
    }
  }

  private void statement(int depth) {
    int choice = random.nextInt(depth < 2 ? 5 : 4);
    if (choice == 4) {
      diamond(depth);
    } else if (hasSum && choice < 2) {
      sum = define("%s %s, %s", sumOp, sum, convert(expression(2), sumKind));
    } else {
      store(random.nextInt(4), index());
    }
  }

  private void store(int array, String index) {
    String storage = storages[array / 2];
    line(
        "array_set.%s %%a%d, %s, %s",
        storage, array, index, convert(expression(3), kindOf(storage)));
  }

  private void diamond(int depth) {
    int name = names++;
    boolean sameStore = random.nextInt(3) == 0;
    int array = random.nextInt(4);
    line("branch %s, side%d_0, side%d_1", condition(), name, name);
    List<Named> before = values;
    String sumBefore = sum;
    for (int side = 0; side < 2; side++) {
      values = new ArrayList<>(before);
      sum = sumBefore;
      line("side%d_%d:", name, side);
      if (random.nextBoolean()) {
        statement(depth + 1);
      }
      String chosen = convert(expression(1), "i32");
      if (sameStore) {
        store(array, "%index");
      }
      line("jump join%d(%s, %s)", name, sum, chosen);
    }
    values = before;
    sum = "%sum" + name;
    line("join%d(%s: %s, %%chosen%d: i32):", name, sum, sumKind, name);
    values.add(new Named("%chosen" + name, "i32"));
    if (random.nextBoolean()) {
      store(random.nextInt(4), "%index");
    }
  }

  private String condition() {
    Named left = expression(1);
    return define("cmp.%s %s, %s", pick(ORDERS), left.name, operand(left.kind, 1));
  }

  private Named expression(int depth) {
    if (depth == 0 || random.nextInt(5) == 0) {
      return random.nextInt(4) == 0 ? values.get(random.nextInt(values.size())) : load();
    }
    Named left = expression(depth - 1);
    String name = left.kind.startsWith("f") ? floating(left, depth) : integer(left, depth);
    values.add(new Named(name, left.kind));
    return values.getLast();
  }

  private String floating(Named left, int depth) {
    return random.nextInt(4) == 0
        ? define("%s %s", pick("fneg", "fabs", "sqrt", "floor"), left.name)
        : define(
            "%s %s, %s",
            pick("fadd", "fsub", "fmul", "fdiv", "fmin", "fmax"),
            left.name,
            operand(left.kind, depth));
  }

  private String integer(Named left, int depth) {
    return switch (random.nextInt(10)) {
      case 0 ->
          define(
              "%s %s",
              left.kind.equals("i32") ? pick("neg", "abs", "sext8", "sext16") : pick("neg", "abs"),
              left.name);
      case 1, 2, 3 ->
          define(
              "%s %s, %s",
              pick("shl", "shr", "shr", "ushr", "ushr", "rotate_left"),
              left.name,
              random.nextInt(5) == 0 ? operand("i32", depth) : pick(CONSTANTS));
      case 4 -> define("select %s, %s, %s", condition(), left.name, operand(left.kind, depth));
      case 5 ->
          convert(
              new Named(
                  random.nextBoolean()
                      ? define("from_bool %s", condition())
                      : define("%s %s", pick("bit_count", "leading_zeros"), left.name),
                  "i32"),
              left.kind);
      default ->
          define(
              "%s %s, %s",
              pick("add", "add", "sub", "mul", "and", "and", "or", "xor", "min", "max"),
              left.name,
              operand(left.kind, depth));
    };
  }

  private String operand(String kind, int depth) {
    if (random.nextInt(3) > 0) {
      return convert(expression(depth - 1), kind);
    }
    return kind.startsWith("f") ? convert(new Named("%f", "f32"), kind) : pick(CONSTANTS);
  }

  private Named load() {
    int array = random.nextInt(4);
    String storage = storages[array / 2];
    String index = random.nextInt(12) == 0 ? "%fixed" : index();
    return new Named(define("array_get.%s %%a%d, %s", storage, array, index), kindOf(storage));
  }

  private String index() {
    return random.nextInt(4) > 0
        ? "%index"
        : define("add %%index, %s", pick("%k", "%k", "1", "-1", "2", "-2", "4"));
  }

  private String convert(Named value, String kind) {
    if (value.kind.equals(kind)) {
      return value.name;
    }
    String op =
        switch (value.kind.charAt(0) + ">" + kind.charAt(0)) {
          case "i>i" -> kind.equals("i32") ? "trunc" : pick("sext", "sext", "zext");
          case "i>f" -> "to_float";
          case "f>i" -> "to_int";
          default -> "fconvert";
        };
    String name = "%v" + names++;
    line("%s: %s = %s %s", name, kind, op, value.name);
    return name;
  }

  static String kindOf(String storage) {
    return switch (storage) {
      case "long" -> "i64";
      case "float" -> "f32";
      case "double" -> "f64";
      default -> "i32";
    };
  }

  private static String slot(String name, String kind) {
    return kind.equals("i64") ? name + ", _" : name;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String define(String format, Object... arguments) {
    String name = "%v" + names++;
    text.append(name).append(" = ");
    line(format, arguments);
    return name;
  }

  private void line(String format, Object... arguments) {
    text.append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }
}
