package dev.tenon.itests.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.testkit.Tool;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A C program that makes {@link Call}s through the header of some kernels, and prints answers. */
final class Driver {
  private static final Pattern CODE = Pattern.compile("#define (TENON_\\w+) \\d+ /\\* (\\S+) \\*/");

  private final Platform platform;
  private final List<Method> methods;
  private final Path program;
  private final StringBuilder text = new StringBuilder();
  private final Set<Class<?>> records = new HashSet<>();

  /** Compiles the methods, with further options for {@code tenon compile}, and links them. */
  Driver(Sources sources, Platform platform, List<Method> methods, String... options)
      throws Exception {
    this.platform = platform;
    this.methods = methods;
    String name = platform.name();
    List<String> arguments = new ArrayList<>(List.of(options));
    methods.forEach(
        each -> arguments.add(each.getDeclaringClass().getName() + "::" + each.getName()));
    sources.compile(platform, name, arguments);
    sources.copy("driver.h");
    text.append("#include \"%s.h\"\n#include \"driver.h\"\n".formatted(name));
    text.append("static const char *exception(int32_t code) {\n");
    CODE.matcher(Files.readString(sources.file(name + ".h")))
        .results()
        .forEach(
            code ->
                text.append(
                    "  if (code == %s) return \"%s\";\n".formatted(code.group(1), code.group(2))));
    text.append("  return \"unknown\";\n}\n");
    methods.forEach(this::define);
    text.append("static void (*const CALLS[])(void) = {");
    methods.forEach(method -> text.append("call_").append(symbol(method)).append(", "));
    text.append("};\nint main(void) { return serve(CALLS); }\n");
    Path source = Files.writeString(sources.file(name + ".c"), text);
    program =
        platform.link(sources.file(name), "-Wall", "-Werror", source, sources.file(name + ".o"));
  }

  private static String symbol(Method method) {
    return method.getDeclaringClass().getName() + "_" + method.getName();
  }

  /** The suffix of the functions for a type, which are defined if need be. */
  private String transfer(Class<?> type) {
    String name = type.getName().replace('$', '_');
    if (type.isRecord() && records.add(type)) {
      StringBuilder body = new StringBuilder();
      for (RecordComponent part : type.getRecordComponents()) {
        body.append(
            " move_%s(&((%s *) at)->%s);"
                .formatted(transfer(part.getType()), name, part.getName()));
      }
      text.append(
          "typedef %1$s of_%1$s;\nstatic void move_%1$s(void *at) {%2$s }\n".formatted(name, body));
    }
    return name;
  }

  private void define(Method method) {
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    List<String> arguments = new ArrayList<>();
    Parameter[] parameters = method.getParameters();
    for (int i = 0; i < parameters.length; i++) {
      Class<?> type = parameters[i].getType();
      String name = transfer(type.isArray() ? type.componentType() : type);
      if (!type.isArray()) {
        before.append("  of_%1$s a%2$d; move_%1$s(&a%2$d);\n".formatted(name, i));
        arguments.add("a" + i);
        continue;
      }
      String klass = type.componentType().isRecord() ? "TENON_CLASS_" + name : "0";
      before.append(
          "  read_array(%1$d, sizeof(of_%2$s), move_%2$s, %3$s);\n".formatted(i, name, klass));
      arguments.add(
          (type.componentType().isRecord()
                  ? "arrays[%d].it"
                  : "arrays[%1$d].it.data, arrays[%1$d].it.length")
              .formatted(i));
      after.append("  write_array(%d, \"%s\");\n".formatted(i, parameters[i].getName()));
    }
    if (method.getReturnType() != void.class) {
      String name = transfer(method.getReturnType());
      before.append("  of_%s result;\n".formatted(name));
      arguments.add("&result");
      after.insert(0, "  if (code == TENON_OK) move_%s(&result);\n".formatted(name));
    }
    text.append(
        """
        static void call_%1$s(void) {
        %2$s  int32_t code = %1$s(%3$s);
          begin_answer(code == TENON_OK ? "ok" : exception(code));
        %4$s}
        """
            .formatted(symbol(method), before, String.join(", ", arguments), after));
  }

  /** What C gets for each call, in the form of {@link Call#answer}. The arguments do not change. */
  List<String> answers(List<Call> calls) {
    StringBuilder input = new StringBuilder();
    for (Call call : calls) {
      input.append("%x %s\n".formatted(methods.indexOf(call.method()), call.input()));
    }
    Tool.Result result = platform.run(program, input.toString());
    List<String> answers = result.output().lines().toList();
    Call last = calls.get(Math.min(answers.size(), calls.size() - 1));
    assertEquals(
        0, result.status(), () -> program + " crashes in " + last.method() + " on " + last.input());
    assertEquals(calls.size(), answers.size());
    return answers;
  }

  /** Demands the JVM's answers, and gives them. */
  List<String> compare(List<Call> calls) throws IllegalAccessException {
    List<String> answers = answers(calls);
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      String input = call.input();
      assertEquals(
          call.answer(), answers.get(i), () -> program + ": " + call.method() + " on " + input);
    }
    return answers;
  }
}
