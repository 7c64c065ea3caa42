package dev.tenon.itests.aot;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A C program that calls compiled methods. For each line of its input, which has a method's number
 * and arguments, it prints the code, the result and what the arrays then hold.
 */
final class Driver {
  /** The length that stands for null, and the one for the argument before. */
  private static final int NULL = -1;

  private static final int SAME = -2;

  private static final Map<Class<?>, String> TYPES =
      Map.of(
          boolean.class, "bool",
          byte.class, "int8_t",
          char.class, "uint16_t",
          short.class, "int16_t",
          int.class, "int32_t",
          long.class, "int64_t",
          float.class, "float",
          double.class, "double");

  private Driver() {}

  /** It includes {@code driver.h} and {@code code.h}. */
  static String source(List<Method> methods) {
    StringBuilder text = new StringBuilder("#include \"driver.h\"\n#include \"code.h\"\n");
    text.append("static void call(int method) {\n  switch (method) {\n");
    for (int i = 0; i < methods.size(); i++) {
      text.append("  case %d: {\n%s    break;\n  }\n".formatted(i, call(methods.get(i))));
    }
    return text.append("  }\n}\n").toString();
  }

  private static String call(Method method) {
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    StringJoiner arguments = new StringJoiner(", ");
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      Class<?> element = types[i];
      int depth = 0;
      for (; element.isArray(); element = element.componentType()) {
        depth++;
      }
      String shape = "'%s', %d".formatted(element.descriptorString(), depth);
      if (depth == 0) {
        before.append("    %s a%d; take(&a%d, %s);\n".formatted(TYPES.get(element), i, i, shape));
        arguments.add("a" + i);
      } else {
        before.append("    tenon_array a%d; take(&a%d, %s);\n".formatted(i, i, shape));
        String pointer = depth == 1 ? TYPES.get(element) : "tenon_array";
        arguments.add("(%s *) a%d.data, a%d.length".formatted(pointer, i, i));
        after.append("    show(&a%d, %s);\n".formatted(i, shape));
      }
    }
    Class<?> result = method.getReturnType();
    if (result != void.class) {
      before.append("    %s result = 0;\n".formatted(TYPES.get(result)));
      arguments.add("&result");
      after.insert(0, "    show(&result, '%s', 0);\n".formatted(result.descriptorString()));
    }
    String name = method.getDeclaringClass().getName() + "_" + method.getName();
    return "%s    printf(\"%%d\", %s(%s));\n%s".formatted(before, name, arguments, after);
  }

  /** The line of input for a call. */
  static String request(int method, Object[] arguments) {
    StringBuilder line = new StringBuilder().append(method);
    for (int i = 0; i < arguments.length; i++) {
      boolean isArray = arguments[i] != null && arguments[i].getClass().isArray();
      boolean isSame = isArray && i > 0 && arguments[i] == arguments[i - 1];
      line.append(isSame ? " " + SAME : words(arguments[i]));
    }
    return line.toString();
  }

  /** A value as the program reads and prints it. A real is its bits, with one pattern for NaN. */
  static String words(@Nullable Object value) {
    return switch (value) {
      case null -> " " + NULL;
      case Boolean truth -> truth ? " 1" : " 0";
      case Character letter -> " " + (int) letter;
      case Float real -> " " + Float.floatToIntBits(real);
      case Double real -> " " + Double.doubleToLongBits(real);
      case Number whole -> " " + whole;
      default -> {
        StringBuilder text = new StringBuilder(" " + Array.getLength(value));
        for (int i = 0; i < Array.getLength(value); i++) {
          text.append(words(Array.get(value, i)));
        }
        yield text.toString();
      }
    };
  }
}
