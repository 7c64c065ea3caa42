package dev.tenon.itests.aot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The header is valid in C and in C++, whatever the Java names are. */
class HeaderTest {
  private static final String SOURCE =
      """
      public class K {
        static class \u00c4rger$ extends RuntimeException {}

        public static int dot(int[] a, int[] b) { return 1; }
        public static int f(int a) { return 2; }
        public static int f(int[] a, int a_length) { return 3; }
        public static int f() { return 4; }
        public static int f_int(int result, int register, int template, int int32_t) { return 5; }
        public static int a$b(int unix, int errno, int NULL, int EOF, int I, int bool) { return 6; }
        public static int a_b(int $, int $$, int __x, int _X, int TENON_OK, int and) { return 7; }
        public static int gr\u00f6\u00dfe(int \u03c0, int u03c0, int \ud835\udc65) { return 8; }
        public static int thrown(int stdin) { if (stdin > 0) throw new \u00c4rger$(); return 9; }
      }
      class INT32 { public static int MAX() { return 10; } }
      class int32 { public static int t() { return 11; } }
      class tenon { public static int array() { return 12; } }
      class TENON { public static int OK() { return 13; } }
      class thread { public static int local() { return 14; } }
      class K_a { public static int b() { return 15; } }
      class $ { public static int $() { return 16; } }
      """;

  private static final Pattern DECLARATION = Pattern.compile("(?m)^int32_t (\\w+)\\((.*)\\);$");

  @TempDir Path directory;

  @Test
  void eachMethodHasAFunctionOfItsOwn() throws IOException {
    Path classes = Tenon.javac(directory, "K.java", SOURCE);
    Path object = directory.resolve("odd name.v1.o");
    Tenon.compile("-cp", classes, "-o", object, "*::*");
    String header = Files.readString(directory.resolve("odd name.v1.h"));
    assertTrue(
        header.contains(
            "int32_t K_dot(int32_t *a, int32_t a_length, int32_t *b, int32_t b_length, int32_t *result);"),
        header);
    for (String name : List.of("K_f", "K_f_int", "K_f_int_array_int", "K_gru00f6u00dfe")) {
      assertTrue(header.contains(" " + name + "("), name);
    }

    StringBuilder program = new StringBuilder();
    for (String file :
        List.of("complex", "errno", "inttypes", "math", "signal", "stdio", "stdlib")) {
      program.append("#include <" + file + ".h>\n");
    }
    program
        .append("#include \"odd name.v1.h\"\n".repeat(2))
        .append("int main(void) {\n int32_t r;\n");
    for (var declaration : DECLARATION.matcher(header).results().toList()) {
      String zeros = "0, ".repeat(declaration.group(2).split(",", -1).length - 1);
      program.append(" if (%s(%s&r)) return 1;\n".formatted(declaration.group(1), zeros));
      program.append(" printf(\"%d\\n\", r);\n");
    }
    Path source = Files.writeString(directory.resolve("main.c"), program.append("}\n"));
    Path executable = directory.resolve("main");
    for (String language : List.of("c -std=gnu11", "c -std=c2x", "c++ -std=gnu++20")) {
      (language.contains("++") ? Tool.GXX : Tool.GCC)
          .run(
              List.of("-Wall", "-Wextra", "-pedantic", "-Werror", "-o", executable, object, "-x"),
              List.of(language.split(" ", -1)),
              source);
      assertEquals(
          Stream.iterate(1, n -> n + 1).limit(16).toList(),
          new Tool(executable.toString()).run().lines().map(Integer::valueOf).sorted().toList());
    }
  }
}
