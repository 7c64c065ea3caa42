package dev.tenon.phase.vectorboxes;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Writes functions in which boxes flow through any graph, irreducible ones too. Each block takes
 * two vectors, a mask, an object of any class and a count that ends the run.
 */
final class RandomBoxes {
  private static final String INTS = "ref[nonnull, Ints]";
  private static final String MASK = "ref[nonnull, IntMask]";
  private static final String HEADER =
      """
      class jdk.incubator.vector.VectorMask abstract
      class Ints final
      class IntMask extends jdk.incubator.vector.VectorMask final
      class Sink
      field Sink::kept: ref static
      field Sink::count: int static
      method "Sink::take(Ljava/lang/Object;)V" static
      func @f(%v: i32x4, %x: i32, %o: ref[nonnull, Ints]) -> ref {
        !s = before 0
        %b: ref[nonnull, Ints] = vector_box [Ints] %v !s
        %lanes: i32x4 = broadcast %x
        %less: i32x4 = compare_lanes.lt %v, %lanes
        %m: ref[nonnull, IntMask] = vector_box [IntMask] %less !s
        jump b0(%b, %o, %m, %b, 0)
      exit(%result: ref):
        return %result
      """;

  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder(HEADER);
  private final List<String> vectors = new ArrayList<>();
  private final int blocks;
  private String mask = "";
  private String any = "";
  private int names;

  private RandomBoxes(long seed) {
    random = new SplittableRandom(seed);
    blocks = 1 + random.nextInt(5);
  }

  static String text(long seed) {
    RandomBoxes writer = new RandomBoxes(seed);
    for (int i = 0; i < writer.blocks; i++) {
      writer.block(i);
    }
    return writer.text + "}\n";
  }

  private void block(int number) {
    vectors.clear();
    vectors.addAll(List.of(name(), name()));
    mask = name();
    any = name();
    String count = name();
    text.append(
        "b%d(%s: %s, %s: %s, %s: %s, %s: ref, %s: i32):\n"
            .formatted(number, vectors.get(0), INTS, vectors.get(1), INTS, mask, MASK, any, count));
    line("poll " + state());
    for (int i = random.nextInt(5); i > 0; i--) {
      statement();
    }
    String next = define("i32", "add " + count + ", 1");
    String going = define("i1", "cmp.lt " + next + ", 7");
    line("branch %s, on%d 0.9, exit(%s)".formatted(going, number, object()));
    text.append("on").append(number).append(":\n");
    String condition = condition(count);
    String onward = edge((number + 1) % blocks, next);
    String elsewhere = edge(random.nextInt(blocks), next);
    line("branch %s, %s 0.%d, %s".formatted(condition, onward, 1 + random.nextInt(9), elsewhere));
  }

  private void statement() {
    switch (random.nextInt(9)) {
      case 0 -> line("field_set [Sink::count] %x");
      case 1 -> line("field_set [Sink::kept] " + object());
      case 2 ->
          line("invoke.static [\"Sink::take(Ljava/lang/Object;)V\"] " + object() + " " + state());
      case 3 -> line("guard.unreached " + define("i1", "cmp.ne %x, 3") + " " + state());
      case 4 ->
          vectors.add(define(INTS, "select " + condition("1") + ", " + vector() + ", " + vector()));
      case 5 -> {
        String less = define("i32x4", "compare_lanes.lt " + lanes() + ", " + lanes());
        mask = define(MASK, "vector_box [IntMask] " + less + " " + state());
      }
      default -> {
        String set = define("i32x4", "vector_unbox [IntMask] " + mask);
        String sum = define("i32x4", "lanewise.add " + lanes() + ", " + set);
        vectors.add(define(INTS, "vector_box [Ints] " + sum + " " + state()));
      }
    }
  }

  private String edge(int target, String count) {
    return "b%d(%s, %s, %s, %s, %s)".formatted(target, vector(), vector(), mask, object(), count);
  }

  private String condition(String count) {
    String bit = define("i32", "and " + define("i32", "shr %x, " + count) + ", 1");
    return define("i1", "cmp.eq " + bit + ", 0");
  }

  private String lanes() {
    return define("i32x4", "vector_unbox [Ints] " + vector());
  }

  private String vector() {
    return random.nextInt(12) == 0 ? "%o" : vectors.get(random.nextInt(vectors.size()));
  }

  private String object() {
    return switch (random.nextInt(8)) {
      case 0 -> "null";
      case 1 -> mask;
      case 2, 3 -> any;
      default -> vector();
    };
  }

  private String state() {
    int number = ++names;
    line("!s%d = before %d locals(%s, %s, %s)".formatted(number, number, vector(), mask, object()));
    return "!s" + number;
  }

  private String define(String type, String operation) {
    String name = name();
    line(name + ": " + type + " = " + operation);
    return name;
  }

  private String name() {
    return "%n" + ++names;
  }

  private void line(String line) {
    text.append("  ").append(line).append('\n');
  }
}
