package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.object.Argument;
import dev.tenon.target.gcnisa.object.CodeObject;
import dev.tenon.target.gcnisa.object.Metadata;
import dev.tenon.testkit.Tool;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** C and C++ lay the header's structs out as the metadata says, whatever the Java names are. */
class ArgumentsHeaderTest {
  private static final String SOURCE =
      """
      public class Odd {
        public static void mixed(int i, boolean z, long l, byte b, char c, double d, short s,
            float[] f, byte last) {}
        public static void gr\u00f6\u00dfe$(int i, int[] error, int items, int error_length,
            int template, int[] int32_t, int NULL, int \u03c0, int __x) {}
        public static void k(int i) {}
        public static void k(int i, long[] Odd_k_int_long_array_arguments) {}
        public static void k_int_arguments(int i) {}
        public static void k_int_group_size(int i) {}
      }
      """;

  @Test
  void theStructsMatchTheMetadata() {
    Classes classes = Classes.compile("odd", List.of(Tools.write("odd/Odd.java", SOURCE)));
    Path object = classes.object(Chip.GFX900, "--set=gcn.group-size=128");
    List<CodeObject.Routine> kernels = CodeObject.read(Tools.read(object)).kernels();
    assertEquals(classes.kernels().size(), kernels.size());
    StringBuilder program = new StringBuilder("#include <assert.h>\n#include <stddef.h>\n");
    program.append("#include \"%s\"\n".formatted(object.toString().replaceFirst("out$", "h")));
    for (CodeObject.Routine kernel : kernels) {
      Metadata metadata = kernel.metadata();
      String struct = "struct " + kernel.name() + "_arguments";
      program.append(holds(kernel.name() + "_group_size", 128));
      program.append(holds("sizeof(" + struct + ")", metadata.kernargBytes()));
      for (Argument argument : metadata.arguments()) {
        program.append(
            holds("offsetof(%s, %s)".formatted(struct, argument.name()), argument.offset()));
      }
    }
    List<String> strict = List.of("-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only");
    Tool.GCC.pipe(program.toString(), strict, "-std=c11", "-xc", "-");
    Tool.GXX.pipe(program.toString(), strict, "-xc++", "-");
  }

  private static String holds(String expression, int value) {
    return "static_assert(%s == %s, \"\");\n".formatted(expression, value);
  }
}
