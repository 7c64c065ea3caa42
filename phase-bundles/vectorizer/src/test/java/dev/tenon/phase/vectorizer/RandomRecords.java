package dev.tenon.phase.vectorizer;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes a loop over two flat arrays of a record with up to five fields of one size. The fields
 * that it stores are often computed alike. Arrays that are not flat, or too short, are left alone.
 */
final class RandomRecords {
  private static final String[][] STORAGES = {
    {"byte"}, {"short", "char"}, {"int", "float"}, {"int"}, {"float"}, {"long", "double"}
  };
  private static final int[] SIZES = {1, 2, 4, 4, 4, 8};

  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder();
  private final List<String> fields = new ArrayList<>();
  private final int size;
  private int names;

  private RandomRecords(long seed) {
    random = new SplittableRandom(seed);
    int family = random.nextInt(STORAGES.length);
    size = SIZES[family];
    for (int i = random.nextInt(1, 6); i > 0; i--) {
      fields.add(STORAGES[family][random.nextInt(STORAGES[family].length)]);
    }
  }

  static String text(long seed) {
    return new RandomRecords(seed).function();
  }

  private String function() {
    StringBuilder layout = new StringBuilder();
    text.append("class R final\n");
    for (int i = 0; i < fields.size(); i++) {
      text.append("field R::f%d: %s final\n".formatted(i, fields.get(i)));
      layout.append(", R::f%d at %d".formatted(i, i * size));
    }
    boolean up = random.nextInt(4) > 0;
    text.append(
        """
        flat R bytes %d%s
        func @f(%%a: ref[nonnull, R[]], %%b: ref[nonnull, R[]]) {
        %%flatA = array_is.flat %%a
        %%flatB = array_is.flat %%b
        %%both = and %%flatA, %%flatB
        %%lengthA = array_length %%a
        %%lengthB = array_length %%b
        %%least = min %%lengthA, %%lengthB
        %%some = min %%least, 20
        %%n = add %%some, -2
        branch %%both, head(%s), out
        head(%%i: i32):
        !s = before 1 locals(%%i)
        poll !s
        %%more = cmp.%s
        branch %%more, body 0.99, out
        body:
        %%j = add %%i, 1
        """
            .formatted(
                (fields.size() + random.nextInt(4) / 3) * size,
                layout,
                up ? "0" : "%n",
                up ? "le %i, %n" : "ge %i, 0"));
    for (int i = random.nextInt(1, 3); i > 0; i--) {
      storeElement();
    }
    text.append(
        "%%next = add %%i, %d\njump head(%%next)\nout:\nreturn\n}\n".formatted(up ? 1 : -1));
    return text.toString();
  }

  private void storeElement() {
    long shared = random.nextLong();
    boolean alike = random.nextBoolean();
    String place = place(random);
    StringBuilder stores = new StringBuilder();
    int certain = random.nextInt(fields.size());
    for (int field = 0; field < fields.size(); field++) {
      if (field == certain || random.nextInt(5) > 0) {
        String value = value(new SplittableRandom(alike ? shared : random.nextLong()), field, 2);
        stores.append("flat_set%s %s, %s\n".formatted(access(field), place, value));
      }
    }
    text.append(stores);
  }

  /** An expression for a field, whose shape follows from the dice. */
  private String value(SplittableRandom shape, int field, int depth) {
    String kind = kindOf(field);
    int choice = shape.nextInt(depth == 0 ? 5 : 12);
    if (choice == 0) {
      return random.nextInt(-3, 200) + (kind.startsWith("f") ? ".5:" : ":") + kind;
    }
    if (choice < 5) {
      int other = random.nextInt(fields.size());
      int read = choice == 1 && kindOf(other).equals(kind) ? other : field;
      return define("flat_get" + access(read) + " " + place(shape));
    }
    String[] ops =
        kind.startsWith("f")
            ? new String[] {"fadd", "fsub", "fmul", "fmin"}
            : new String[] {"add", "mul", "xor", "max"};
    String op = ops[shape.nextInt(ops.length)];
    return define(
        op + " " + value(shape, field, depth - 1) + ", " + value(shape, field, depth - 1));
  }

  private static String place(SplittableRandom dice) {
    return (dice.nextBoolean() ? "%a, " : "%b, ") + (dice.nextInt(8) == 0 ? "%j" : "%i");
  }

  private String access(int field) {
    return ".%s [R, offset %d]".formatted(fields.get(field), field * size);
  }

  private String kindOf(int field) {
    return RandomKernels.kindOf(fields.get(field));
  }

  private String define(String instruction) {
    String name = "%v" + names++;
    text.append(name).append(" = ").append(instruction).append('\n');
    return name;
  }
}
