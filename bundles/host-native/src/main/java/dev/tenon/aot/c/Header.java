package dev.tenon.aot.c;

import dev.tenon.aot.layout.ClassIds;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileMethod;
import dev.tenon.model.FlatLayout;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/** Names a program's roots, and declares them for C and C++. */
public final class Header {
  private static final String PREFACE =
      """
      /* Written by tenon compile. Each function returns TENON_OK, or the code of the exception
         that Java would have thrown. A null pointer is Java's null. Two arrays that are passed to
         one call must be identical or disjoint. */
      """;

  private final Map<FileMethod, String> symbols = new LinkedHashMap<>();
  private final CNames globals = new CNames();
  private final StructTypes structs = new StructTypes(globals);

  /** Overloads among the roots get their parameters' types after their names. */
  public Header(List<FileMethod> roots) {
    Map<String, Long> counts =
        roots.stream().collect(Collectors.groupingBy(CNames::plain, Collectors.counting()));
    Predicate<FileMethod> isAlone = root -> counts.getOrDefault(CNames.plain(root), 0L) == 1;
    roots.forEach(root -> symbols.put(root, ""));
    // A method that needs no suffix keeps its name, whatever the others' suffixes spell.
    roots.stream()
        .filter(isAlone)
        .forEach(root -> symbols.put(root, globals.fresh(CNames.plain(root))));
    for (FileMethod root : roots.stream().filter(isAlone.negate()).toList()) {
      StringJoiner name = new StringJoiner("_").add(CNames.plain(root));
      parameterTypes(root).forEach(type -> name.add(type.replace("[]", "_array")));
      symbols.put(root, globals.fresh(name.toString()));
    }
  }

  public String symbolOf(FileMethod root) {
    return Objects.requireNonNull(symbols.get(root));
  }

  /**
   * The whole file.
   *
   * @param codes of the exceptions that it is to name
   */
  public String text(Map<FileClass, Integer> codes, ClassIds ids) {
    StringJoiner functions = new StringJoiner("\n");
    symbols.forEach((root, symbol) -> functions.add(declaration(root, symbol)));
    return text(PREFACE, codes, arrayType() + structs.text(ids), functions.toString());
  }

  /** The same with another opening comment and other declarations. */
  public static String text(
      String preface, Map<FileClass, Integer> codes, String types, String functions) {
    StringBuilder macros = new StringBuilder();
    CNames names = new CNames();
    codes.forEach(
        (exception, code) ->
            macros.append(
                "#define %s %s /* %s */\n"
                    .formatted(names.unique(macro(exception)), code, comment(exception.name()))));
    CRC32 hash = new CRC32();
    hash.update((macros + types + functions).getBytes(StandardCharsets.UTF_8));
    return preface + file("TENON_HEADER_%08X".formatted(hash.getValue()), macros, functions, types);
  }

  private static String arrayType() {
    return """
      #ifndef TENON_ARRAY_DEFINED
      #define TENON_ARRAY_DEFINED
      typedef struct tenon_array {
        void *data;
        int32_t length;
        uint32_t klass;
      } tenon_array;
      /* For an array of records, klass is their TENON_CLASS_ macro with any of these bits. Unless
         the array is flat, data points to pointers, and a record that a function makes and stores
         there is allocated, by default with malloc, and then belongs to the caller. */
      #define TENON_FLAT 0x%xu
      #define TENON_NULL_FREE 0x%xu
      #endif

      """
        .formatted(ClassIds.FLAT, ClassIds.NULL_FREE);
  }

  /** The parts are the include guard, and then the sections in their order. */
  private static String file(Object... parts) {
    return """
      #ifndef %1$s
      #define %1$s

      #include <stdbool.h>
      #include <stdint.h>

      #define TENON_OK 0
      %2$s
      %4$s\
      #ifdef __cplusplus
      extern "C" {
      #endif

      %3$s
      #ifdef __cplusplus
      }
      #endif

      #endif
      """
        .formatted(parts);
  }

  private static String macro(FileClass exception) {
    Class<?> type = exception.javaClass();
    return type.getPackageName().equals("java.lang")
        ? "TENON_"
            + type.getSimpleName().replaceAll("(?<=[a-z])(?=[A-Z])", "_").toUpperCase(Locale.ROOT)
        : "TENON_EXCEPTION_" + CNames.spelt(exception.name());
  }

  private String declaration(FileMethod root, String symbol) {
    List<Signature.Part> parts = new Signature(root).parts();
    CNames names = new CNames();
    // The last goes first, so that it is the result that is called so.
    List<String> parameters = new ArrayList<>();
    for (Signature.Part part : parts.reversed()) {
      FlatLayout struct = part.struct();
      String spelling = part.spelling().formatted(struct == null ? "" : structs.nameOf(struct));
      parameters.addFirst(spelling + names.fresh(part.name()));
    }
    String java =
        "%s %s.%s(%s)"
            .formatted(
                root.resultType(),
                root.holder(),
                root.name(),
                String.join(", ", parameterTypes(root)));
    return "/* %s */\nint32_t %s(%s);\n"
        .formatted(comment(java), symbol, parts.isEmpty() ? "void" : String.join(", ", parameters));
  }

  private static List<String> parameterTypes(FileMethod method) {
    List<String> types = new ArrayList<>();
    for (int i = 0; i < method.parameters().size(); i++) {
      types.add(String.valueOf(method.parameterType(i)));
    }
    return types;
  }

  /** Text that can neither end a comment nor make a compiler warn of one. */
  static String comment(String text) {
    StringBuilder safe = new StringBuilder();
    for (int character : text.codePoints().toArray()) {
      boolean isPlain = character >= ' ' && character <= '~' && "*/\\?".indexOf(character) < 0;
      safe.append(isPlain ? Character.toString(character) : "<U+%04X>".formatted(character));
    }
    return safe.toString();
  }
}
