package dev.tenon.itests.fuzz.source;

import dev.tenon.itests.fuzz.Program;
import dev.tenon.itests.fuzz.ProgramGenerator;
import dev.tenon.itests.jit.Programs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Generates programs as Java source, and has javac compile them. Should a template give invalid
 * Java, that program has no classes and its text ends in javac's errors, so it fails with its seed.
 */
public final class SourceGenerator implements ProgramGenerator {
  private static final List<String> IMPORTS =
      List.of(
          "fuzzing.Hooks",
          "java.lang.foreign.MemorySegment",
          "java.lang.foreign.ValueLayout",
          "java.lang.invoke.MethodHandles",
          "java.lang.invoke.VarHandle",
          "java.lang.reflect.Array",
          "java.nio.ByteBuffer",
          "java.nio.ByteOrder",
          "java.util.ArrayList",
          "java.util.Arrays",
          "java.util.Iterator",
          "java.util.List",
          "java.util.Objects",
          "java.util.Optional",
          "java.util.function.IntSupplier",
          "java.util.function.IntUnaryOperator",
          "java.util.function.LongBinaryOperator",
          "jdk.incubator.vector.ByteVector",
          "jdk.incubator.vector.DoubleVector",
          "jdk.incubator.vector.FloatVector",
          "jdk.incubator.vector.IntVector",
          "jdk.incubator.vector.LongVector",
          "jdk.incubator.vector.ShortVector",
          "jdk.incubator.vector.VectorMask",
          "jdk.incubator.vector.VectorOperators",
          "jdk.incubator.vector.VectorShuffle",
          "jdk.incubator.vector.VectorSpecies");

  private final Grammar grammar;

  public SourceGenerator() {
    this(new Grammar());
  }

  SourceGenerator(Grammar grammar) {
    this.grammar = grammar;
  }

  @Override
  public String name() {
    return "java";
  }

  @Override
  public List<Program> generate(List<Order> orders) {
    Map<String, String> sources = new LinkedHashMap<>();
    orders.forEach(order -> sources.put(order.name(), source(order)));
    Javac.Output output = Javac.compile(sources, Programs.CLASSES);
    List<Program> programs = new ArrayList<>();
    for (Order order : orders) {
      String name = order.name();
      Map<String, byte[]> classes = new TreeMap<>(output.classes());
      classes.keySet().removeIf(other -> !other.equals(name) && !other.startsWith(name + "$"));
      String text = sources.get(name) + output.errors().getOrDefault(name, "");
      programs.add(new Program(name, text, classes));
    }
    return programs;
  }

  String source(Order order) {
    String body = layOut(Derivation.derive(grammar, order.choices()));
    Set<String> words = Set.copyOf(List.of(body.split("\\W+")));
    int dot = order.name().lastIndexOf('.');
    List<String> imports =
        IMPORTS.stream()
            .filter(name -> words.contains(name.substring(name.lastIndexOf('.') + 1)))
            .map(name -> "import " + name + ";")
            .toList();
    return String.join(
        "\n",
        Stream.of(
                List.of("package " + order.name().substring(0, dot) + ";", ""),
                imports,
                List.of("", "public final class " + order.name().substring(dot + 1) + " {"),
                List.of(body + "}", ""))
            .flatMap(List::stream)
            .toList());
  }

  /** Indents by the braces, and sets a class's methods and nested classes apart. */
  static String layOut(List<String> lines) {
    StringBuilder text = new StringBuilder();
    int depth = 1;
    for (String line : lines) {
      depth -= line.startsWith("}") ? 1 : 0;
      if (depth == 1 && line.endsWith("{")) {
        text.append('\n');
      }
      text.repeat("  ", depth).append(line).append('\n');
      depth += line.endsWith("{") ? 1 : 0;
    }
    return text.toString();
  }
}
