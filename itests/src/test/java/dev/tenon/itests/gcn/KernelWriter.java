package dev.tenon.itests.gcn;

import dev.tenon.itests.gcn.Expressions.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes the source of a random kernel. It ends, and its answer does not depend on the order of the
 * items: each writes only its own elements, and ignores what an atomic gives.
 */
final class KernelWriter {
  /** How many elements of an output each item owns. */
  static final int SLOTS = 4;

  private static final int MAX_NESTING = 3;

  private final Random random;
  private final Expressions expressions;
  private final List<Variable> scope;
  private final List<Variable> outputs = new ArrayList<>();
  private final List<String> loops = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private int names;
  private int nesting;
  private int budget;

  private KernelWriter(long seed) {
    random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
    expressions = new Expressions(random);
    scope = expressions.scope;
    budget = 4 + random.nextInt(24);
  }

  /** A class with the kernel {@code run}. */
  static String write(String name, long seed) {
    KernelWriter writer = new KernelWriter(seed);
    writer.line("import dev.tenon.gpu.Gpu;");
    writer.line("public class %s {", name);
    writer.line("record Pair(int first, long second) {");
    writer.line(
        "Pair with(int x) { return x > first ? new Pair(x, second + first) : new Pair(first - x, second ^ x); }");
    writer.line("}");
    writer.helper();
    writer.kernel();
    writer.line("}");
    return writer.text.toString();
  }

  private void helper() {
    scope.addAll(
        List.of(new Variable("a", "int", false, true), new Variable("b", "long", false, true)));
    line("static long helper(int a, long b) {");
    line("for (int k = a & 3; k > 0; k--) {");
    line("if (%s) return %s;", expression("boolean"), expression("long"));
    line("b += %s;", expression("long"));
    line("}");
    line("return b;");
    line("}");
    scope.clear();
  }

  private void kernel() {
    List<String> parameters = new ArrayList<>();
    for (int count = 3 + random.nextInt(8); count > 0; count--) {
      List<Variable> kind = List.of(scope, expressions.inputs, outputs).get(count % 3);
      Variable parameter = new Variable("p" + names++, type(), true, false);
      kind.add(parameter);
      parameters.add(parameter.type() + (count % 3 == 0 ? " " : "[] ") + parameter.name());
    }
    scope.add(new Variable("i", "int", false, false));
    line(
        "public static void run(int i, %s, int[] counts, long[] digests) {",
        String.join(", ", parameters));
    for (Variable input : expressions.inputs) {
      declare(input.type(), input.name() + "[i]", false);
    }
    // One in eight has more values alive than fit the registers of the best occupancy.
    for (int count = random.nextInt(8) == 0 ? 40 : 3; count > 0; count--) {
      declaration();
    }
    while (budget > 0) {
      statement();
    }
    finish();
    line("}");
  }

  /** Makes every variable matter. */
  private void finish() {
    line("long digest = 0;");
    for (Variable variable : scope) {
      String bits =
          switch (variable.type()) {
            case "float" -> "Float.floatToIntBits(" + variable.name() + ")";
            case "double" -> "Double.doubleToLongBits(" + variable.name() + ")";
            default -> Expressions.cast("long", variable.type(), variable.name());
          };
      line("digest = (digest << 5) - digest + %s;", bits);
    }
    line("digests[i] = digest;");
  }

  private void statement() {
    budget--;
    switch (random.nextInt(nesting < MAX_NESTING ? 20 : 13)) {
      case 0 -> declaration();
      case 1, 2, 3, 4, 5 -> assignment();
      case 6, 7 -> store();
      case 8 -> reload();
      case 9 -> rarity();
      case 10, 11, 12 -> jump();
      case 13, 14, 15 -> branch();
      case 16 -> choice();
      default -> loop();
    }
  }

  private void declaration() {
    String type = type();
    boolean uniform = random.nextInt(3) == 0;
    declare(type, expressions.of(type, 2, uniform), uniform);
  }

  private void declare(String type, String value, boolean uniform) {
    scope.add(new Variable("v" + names++, type, uniform, true));
    line("%s %s = %s;", type, scope.getLast().name(), value);
  }

  /** Under a divergent branch, this makes a uniform variable diverge. */
  private void assignment() {
    Variable variable = assignable();
    String operator =
        variable.type().equals("boolean") ? "^=" : expressions.pick(List.of("=", "+=", "-="));
    line(
        "%s %s %s;",
        variable.name(), operator, expressions.of(variable.type(), 3, variable.uniform()));
  }

  private void store() {
    Variable output = expressions.pick(outputs);
    line("%s = %s;", slot(output), expression(output.type()));
  }

  private void reload() {
    Variable output = expressions.pick(outputs);
    assign(output.type(), slot(output));
  }

  private String slot(Variable output) {
    String which =
        random.nextBoolean()
            ? "" + random.nextInt(SLOTS)
            : "(" + expression("int") + " & " + (SLOTS - 1) + ")";
    return "%s[%d * i + %s]".formatted(output.name(), SLOTS, which);
  }

  private void rarity() {
    String name = "t" + names++;
    switch (random.nextInt(4)) {
      case 0 ->
          line(
              "Gpu.atomicAdd(counts, %s, %s);",
              expressions.index(1, random.nextBoolean()), expression("int"));
      case 1 -> assign("long", "helper(%s, %s)".formatted(expression("int"), expression("long")));
      case 2 -> {
        line(
            "Pair %s = new Pair(%s, %s).with(%s);",
            name, expression("int"), expression("long"), expression("int"));
        assign("long", "(%1$s.first() + %1$s.second())".formatted(name));
      }
      default -> {
        String type = type();
        line("%s[] %s = new %1$s[8];", type, name);
        line("%s[%s & 7] = %s;", name, expression("int"), expression(type));
        line("%s[%d] = %s;", name, random.nextInt(8), expression(type));
        assign(type, "%s[%s & 7]".formatted(name, expression("int")));
      }
    }
  }

  private void assign(String type, String value) {
    Variable variable = assignable();
    line("%s = %s;", variable.name(), Expressions.cast(variable.type(), type, value));
  }

  private void jump() {
    if (!loops.isEmpty() && random.nextInt(5) > 0) {
      line(
          "if (%s) %s %s;",
          condition(), random.nextBoolean() ? "break" : "continue", expressions.pick(loops));
    } else if (random.nextInt(3) > 0) {
      assignment();
    } else {
      String end =
          random.nextInt(4) == 0
              ? "throw new IllegalStateException();"
              : "digests[i] += " + expression("long") + "; return;";
      line("if (%s && (i + %d) %% 5 == 0) { %s }", condition(), random.nextInt(5), end);
    }
  }

  private void branch() {
    line("if (%s) {", condition());
    block();
    if (random.nextBoolean()) {
      line("} else {");
      block();
    }
    line("}");
  }

  private void choice() {
    int spread = random.nextBoolean() ? 1 : 100;
    line("switch ((%s & 7) * %d) {", expressions.of("int", 2, random.nextInt(3) == 0), spread);
    for (int key = random.nextInt(2); key < 8; key += 1 + random.nextInt(3)) {
      line("%s: {", key == 4 ? "default" : "case " + key * spread);
      block();
      line(random.nextInt(4) == 0 ? "}" : "} break;");
    }
    line("}");
  }

  private void loop() {
    boolean uniform = random.nextBoolean();
    String bound =
        random.nextInt(4) == 0
            ? "" + random.nextInt(2, 6)
            : "(" + expressions.of("int", 1, uniform) + " & 3) + 1";
    String counter = "k" + names++;
    loops.add("loop" + names++);
    boolean testsLast = random.nextInt(3) == 0;
    if (testsLast) {
      line("int %s = 0;", counter);
      line("%s: do {", loops.getLast());
    } else {
      line("%s: for (int %s = 0; %2$s < %s; %2$s++) {", loops.getLast(), counter, bound);
    }
    scope.add(new Variable(counter, "int", true, false));
    block();
    scope.removeLast();
    loops.removeLast();
    line(testsLast ? "} while (++" + counter + " < " + bound + ");" : "}");
  }

  private void block() {
    int visible = scope.size();
    nesting++;
    for (int count = budget > 0 ? random.nextInt(4) : 0; count > 0; count--) {
      statement();
    }
    assignment();
    nesting--;
    scope.subList(visible, scope.size()).clear();
  }

  private Variable assignable() {
    return expressions.pick(scope.stream().filter(Variable::assignable).toList());
  }

  private String condition() {
    return expressions.of("boolean", 2, random.nextInt(3) == 0);
  }

  private String expression(String type) {
    return expressions.of(type, 2, false);
  }

  private String type() {
    return expressions.pick(Expressions.TYPES);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void line(String format, Object... arguments) {
    text.append("  ".repeat(nesting))
        .append(arguments.length == 0 ? format : format.formatted(arguments))
        .append('\n');
  }
}
