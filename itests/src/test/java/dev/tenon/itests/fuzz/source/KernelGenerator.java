package dev.tenon.itests.fuzz.source;

import dev.tenon.itests.fuzz.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Generates programs that need no JVM, from those templates of {@link SourceGenerator} that have no
 * use for one. What they would allocate is a parameter of {@code run} instead.
 *
 * <p>An array whose name ends in {@code Row} or {@code Other} has 100 elements, and any other from
 * 8 to 24. Arrays may be null or the same. The parameter {@code nullable} says that all arrays of
 * records can hold null.
 */
public final class KernelGenerator {
  /** The classes that the programs share, as the text of one source file. */
  public static final String SHARED =
      """
      record Point(float x, float y) {}
      record Pair(int a, int b) {}
      record Rgb(byte r, byte g, byte b) {}
      record Vec(double x, double y, double z) {}
      record Item(short mark, long count, float weight, boolean on, char code) {}
      record Segment(Point from, Point to, int width) {
        Segment {
          java.util.Objects.requireNonNull(from);
          java.util.Objects.requireNonNull(to);
        }
      }
      final class Trouble extends RuntimeException {}
      final class Faults {
        static final Object[] THINGS = {new Pair(3, 4), "text"};
        static int scratch(boolean fails, int x) {
          int[] local = new int[(x & 1023) + (fails ? -1024 : 1)];
          local[local.length / 2] = x;
          return local[0] + local.length;
        }
        static int cast(boolean fails, int x) {
          return x + ((Pair) THINGS[fails ? 1 : 0]).b();
        }
        static int store(boolean fails, int x) {
          Object[] texts = new String[2];
          texts[x & 1] = THINGS[fails ? 0 : 1];
          return texts[0] == null ? 1 : 2;
        }
        static int dive(boolean fails, int x) {
          return fails || (x & 7) != 0 ? 31 * dive(fails, x + 1) + x : x;
        }
        static int own(boolean fails, int x) {
          if (fails) throw new Trouble();
          return x;
        }
      }
      """;

  private static final List<String> TOPICS =
      List.of(
          "native",
          "records",
          "arithmetic",
          "control",
          "loops",
          "ranges",
          "library",
          "pressure",
          "vectors",
          "kernels");

  private static final List<String> ELEMENTS =
      List.of(
          "int", "long", "byte", "short", "char", "float", "double", "boolean", "Point", "Pair",
          "Rgb", "Vec", "Item", "Segment");

  private static final Pattern ROW =
      Pattern.compile("(\\w+)(?:Row|Lanes)\\(#int\\)|new (\\w+)\\[(?:100|\\$n \\+ 4)]");

  private static final Pattern NEEDS_JVM =
      Pattern.compile(
          "\\b(Node|Object|String|Colour|MemorySegment|Hooks|Arrays?|System|escaped|species|VarHandle|ByteBuffer|clone)\\b"
              + "|declaration\\.\\w+(Row|Lanes)|View|Elements|--- members|\\[]\\[]|toArray|\\bnew \\w+\\[");

  private final Grammar grammar = new Grammar(TOPICS, KernelGenerator::withoutJvm);

  private static String withoutJvm(String template) {
    String adapted =
        ROW.matcher(template)
            .replaceAll("(#boolean ? $1$2Row : $1$2Other)")
            .replace("Arrays.hashCode", "(int) hash")
            .replace("Hooks.pause()", "h++")
            .replace("Hooks.opaque(#int", "opaque(#int")
            .replace("Hooks.opaque(#rare", "opaque(#rare");
    return NEEDS_JVM.matcher(adapted).find() ? null : adapted.replace("--- methods", "--- members");
  }

  /** The source of a class in the unnamed package, whose one public method is {@code run}. */
  public String source(String name, long seed) {
    String body = SourceGenerator.layOut(Derivation.derive(grammar, Choices.seeded(seed)));
    Set<String> words = Set.copyOf(List.of(body.split("\\W+")));
    List<String> parameters = new ArrayList<>(List.of("final boolean nullable"));
    List<String> arguments = new ArrayList<>(List.of("nullable"));
    for (String element : ELEMENTS) {
      for (String suffix : List.of("First", "Second", "Row", "Other")) {
        if (words.contains(element + suffix)) {
          parameters.add("final " + element + "[] " + element + suffix);
          arguments.add(element + suffix);
        }
      }
    }
    return "import java.util.Objects;\nimport jdk.incubator.vector.*;\n\npublic final class %s {%s}\n"
        .formatted(
            name,
            body.replace("PARAMETERS", String.join(", ", parameters))
                .replace("ARGUMENTS", String.join(", ", arguments)));
  }
}
