package dev.tenon.phase.values;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * Writes a function that makes many objects, links them, locks them and now and then lets one
 * escape. Its control flow is arbitrary, irreducible too. Every block takes all variables as
 * parameters, and two objects from the entry are visible throughout.
 */
final class RandomObjects {
  private static final String OPENING =
      """
      class Node
      class Leaf extends Node
      class java.lang.Integer final
      field java.lang.Integer::value: int final
      field Node::x: int
      field Node::b: byte final
      field Node::flag: int volatile
      field Node::next: ref[Node]
      field Node::any: ref
      field Node::count: int static
      field Node::kept: ref static
      method "Node::see(Ljava/lang/Object;)I" static
      func @f(%p: ref[Node], %x: i32, %y: i32) -> i32 {
      """;
  private static final String NODE = "ref[Node]";
  private static final String ARRAY = "ref[nonnull, exact java.lang.Object[]]";
  private static final String BOX = "ref[nonnull, java.lang.Integer]";
  private static final String[] TYPES = {"i32", "i32", NODE, NODE, ARRAY, BOX};

  private final SplittableRandom random;
  private final StringBuilder text = new StringBuilder(OPENING);
  private final String[] variables = {"%x", "%y", "%p", "%p", "", ""};
  private final List<String> everywhere = new ArrayList<>(List.of("%p"));
  private final List<String> locks = new ArrayList<>();
  private int names;

  private RandomObjects(long seed) {
    random = new SplittableRandom(seed);
  }

  static String text(long seed) {
    return new RandomObjects(seed).function();
  }

  private String function() {
    everywhere.add(newNode());
    everywhere.add(newNode());
    variables[2] = newNode();
    variables[3] = random.nextBoolean() ? newNode() : node();
    variables[4] = newArray();
    variables[5] = newBox();
    int blocks = random.nextInt(2, 8);
    List<Integer> headers = new ArrayList<>();
    line("jump " + edge("b0"));
    for (int block = 0; block < blocks; block++) {
      label("b" + block);
      if (random.nextInt(3) == 0) {
        headers.add(block);
        line("poll " + state());
        variables[0] = define("i32", "add " + variables[0] + ", 1");
      }
      statements(random.nextInt(5), 2);
      if (block == blocks - 1) {
        line("return " + read());
      } else {
        String first = edge(target(block, blocks, headers));
        String second = edge(target(block, blocks, List.of()));
        line(
            "branch " + condition() + ", " + first + pick(" 0.9", " 0.5", " 0.01") + ", " + second);
      }
    }
    return text + "}\n";
  }

  private String target(int block, int blocks, List<Integer> headers) {
    return headers.isEmpty() || random.nextBoolean()
        ? "b" + Math.min(blocks - 1, block + 1 + random.nextInt(2))
        : "b" + headers.get(random.nextInt(headers.size()));
  }

  private void statements(int count, int depth) {
    for (int i = 0; i < count; i++) {
      switch (random.nextInt(depth > 0 ? 27 : 18)) {
        case 0, 1, 2, 3 -> variables[2 + random.nextInt(2)] = newNode();
        case 4 -> variables[2 + random.nextInt(2)] = random.nextInt(4) == 0 ? "null" : node();
        case 5 ->
            variables[2 + random.nextInt(2)] = define(NODE, "field_get [Node::next] " + checked());
        case 6, 7 -> line("field_set " + numberField() + " " + checked() + ", " + number());
        case 8 -> line("field_set [Node::next] " + checked() + ", " + node());
        case 9 -> line("field_set [Node::any] " + checked() + ", " + anything());
        case 10 -> line("array_set.ref " + element() + ", " + anything());
        case 11, 12 -> variables[1] = read();
        case 13 -> variables[4] = newArray();
        case 14 -> variables[5] = newBox();
        case 15 ->
            variables[3] = define(NODE, "select " + condition() + ", " + newNode() + ", " + node());
        case 16 -> line("field_set [Node::count] " + number());
        case 17 -> line("guard.unreached " + pick("", "[committed] ") + likely() + " " + state());
        case 18, 19 -> locked(depth);
        case 20, 21, 22 -> holderOrNull();
        default -> seldom(depth);
      }
    }
  }

  private void locked(int depth) {
    locks.add(checked());
    line("lock " + locks.getLast() + " " + state());
    statements(random.nextInt(3), depth - 1);
    line("unlock [" + (locks.size() - 1) + "] " + locks.removeLast());
  }

  /** A merge of null with a new node that holds others. */
  private void holderOrNull() {
    int name = names++;
    line("branch " + condition() + ", some" + name + " 0.9, meet" + name + "(null)");
    text.append("some").append(name).append(":\n");
    String holder = newNode();
    String next = random.nextInt(4) == 0 ? pick(holder, node()) : newNode();
    line("field_set [Node::next] " + holder + ", " + next);
    line("field_set [Node::any] " + holder + ", " + pick(newBox(), next, "null"));
    line("jump meet" + name + "(" + holder + ")");
    text.append("meet%d(%%v%d: %s):\n".formatted(name, name, NODE));
    variables[2 + random.nextInt(2)] = "%v" + name;
  }

  /** A side path that is said to be rare, where something may escape. */
  private void seldom(int depth) {
    int name = names++;
    line("branch " + condition() + ", side" + name + " 0.01, " + edge("meet" + name));
    text.append("side").append(name).append(":\n");
    statements(random.nextInt(2), depth - 1);
    switch (random.nextInt(3)) {
      case 0 -> line("field_set [Node::kept] " + anything());
      case 1 -> call();
      default -> statements(1, 0);
    }
    line("jump " + edge("meet" + name));
    label("meet" + name);
  }

  private void call() {
    String result =
        define(
            "i32",
            "invoke.static [\"Node::see(Ljava/lang/Object;)I\"] " + anything() + " " + state());
    if (!locks.isEmpty() || random.nextBoolean()) {
      int name = names++;
      line("catch normal" + name + " 0.99, pad" + name + " 0.01\npad" + name + ":");
      define("ref", "exception");
      for (int i = locks.size() - 1; i >= 0; i--) {
        line("unlock [" + i + "] " + locks.get(i));
      }
      line("return " + define("i32", "field_get [Node::x] " + everywhere.get(1)));
      text.append("normal").append(name).append(":\n");
    }
    variables[1] = result;
  }

  private String newNode() {
    String type = random.nextInt(6) == 0 ? "Leaf" : "Node";
    String node = define("ref[nonnull, exact " + type + "]", "new [" + type + "] " + state());
    line("field_set " + numberField() + " " + node + ", " + number());
    if (random.nextBoolean()) {
      line("fence.store_store " + node);
    }
    return node;
  }

  private String newArray() {
    return define(ARRAY, "new_array [java.lang.Object[]] 2 " + state());
  }

  private String newBox() {
    return define(BOX, "box [java.lang.Integer] " + number() + " " + state());
  }

  private String read() {
    return switch (random.nextInt(5)) {
      case 0 -> define("i32", "field_get [java.lang.Integer::value] " + variables[5]);
      case 1 -> define("i32", "from_bool " + condition());
      default -> define("i32", "field_get " + numberField() + " " + checked());
    };
  }

  private String condition() {
    return switch (random.nextInt(12)) {
      case 0 -> define("i1", "cmp.eq " + anything() + ", " + anything());
      case 1 -> define("i1", "cmp.ne " + node() + ", null");
      case 2 -> define("i1", "instance_of [Leaf] " + anything());
      case 3 -> define("i1", "has_class [Node] " + checked());
      default -> define("i1", "cmp.ult " + define("i32", "and " + number() + ", 3") + ", 2");
    };
  }

  private String likely() {
    return define("i1", "cmp.ne " + number() + ", 2");
  }

  private String anything() {
    return switch (random.nextInt(8)) {
      case 0 -> variables[4];
      case 1 -> variables[5];
      case 2 -> define("ref", "array_get.ref " + element());
      case 3 -> define("ref", "field_get [Node::any] " + checked());
      default -> node();
    };
  }

  private String element() {
    return variables[4] + ", " + random.nextInt(2);
  }

  private String checked() {
    String node = node();
    String some = define("i1", "cmp.ne " + node + ", null");
    return define("ref[nonnull, Node]", "guard.null_check " + some + ", " + node + " " + state());
  }

  private String node() {
    return random.nextInt(5) == 0
        ? everywhere.get(random.nextInt(everywhere.size()))
        : variables[2 + random.nextInt(2)];
  }

  private String numberField() {
    return "[Node::" + pick("x", "x", "x", "b", "flag") + "]";
  }

  private String number() {
    return pick(variables[0], variables[0], variables[1], "%y", "1000");
  }

  /** Some of the variables, shared between a frame and its caller's, and all locks. */
  private String state() {
    int name = names++;
    line("!c" + name + " = during 0 locals(" + slot() + ")");
    String held = locks.isEmpty() ? "" : " locks(" + String.join(", ", locks) + ")";
    line(
        "!s%d = before %d locals(%s, %s)%s in !c%d"
            .formatted(name, name, slot(), slot(), held, name));
    return "!s" + name;
  }

  private String slot() {
    String variable = pick(variables);
    return variable.isEmpty() ? "_" : variable;
  }

  private void label(String name) {
    StringJoiner parameters = new StringJoiner(", ", name + "(", "):\n");
    for (int i = 0; i < variables.length; i++) {
      variables[i] = "%v" + names++;
      parameters.add(variables[i] + ": " + TYPES[i]);
    }
    text.append(parameters);
  }

  private String edge(String target) {
    return target + "(" + String.join(", ", variables) + ")";
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String define(String type, String instruction) {
    String name = "%v" + names++;
    line(name + ": " + type + " = " + instruction);
    return name;
  }

  private void line(String line) {
    text.append("  ").append(line).append('\n');
  }
}
