package dev.tenon.itests.aot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.conformance.Toolchain;
import dev.tenon.itests.kit.VendorTarget;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples, called from C, give the JVM's results, stores and exceptions, and leak nothing. */
class CalledFromCTest {
  private static final List<String> SAMPLES =
      List.of("Loops", "Tables", "Calls", "Locals", "Numbers", "Vectors", "Sugar", "Everyday");
  private static final int CALLS_OF_EACH = 60;
  private static final Pattern CODE = Pattern.compile("#define TENON_\\w+ (\\d+) /\\* (\\S+) \\*/");

  /** The answer is a line of the driver's, with the name of the exception for its code. */
  private record Call(Method method, String request, String answer) {}

  @TempDir static Path classes;
  @TempDir Path directory;

  private static final List<Method> METHODS = new ArrayList<>();
  private static final List<Call> CALLS = new ArrayList<>();

  @BeforeAll
  static void askTheJvm() throws Exception {
    Tenon.javac(
        classes, SAMPLES.stream().map(name -> Tenon.SOURCES.resolve(name + ".java")).toList());
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      loader.setDefaultAssertionStatus(false);
      for (String name : SAMPLES) {
        Stream.of(loader.loadClass(name).getDeclaredMethods())
            .filter(method -> Modifier.isPublic(method.getModifiers()))
            .sorted(Comparator.comparing(Method::getName))
            .forEach(METHODS::add);
      }
      for (Method method : METHODS) {
        Random random = new Random(method.getName().hashCode());
        for (int i = 0; i < CALLS_OF_EACH; i++) {
          Object[] arguments = Inputs.of(method, random);
          String request = Driver.request(METHODS.indexOf(method), arguments);
          CALLS.add(new Call(method, request, answer(method, arguments)));
        }
      }
    }
  }

  private static String answer(Method method, Object[] arguments) throws IllegalAccessException {
    boolean isVoid = method.getReturnType() == void.class;
    StringBuilder line = new StringBuilder();
    try {
      Object result = method.invoke(null, arguments);
      line.append("ok").append(isVoid ? "" : Driver.words(result));
    } catch (InvocationTargetException thrown) {
      line.append(thrown.getTargetException().getClass().getName()).append(isVoid ? "" : " 0");
    }
    for (int i = 0; i < arguments.length; i++) {
      line.append(method.getParameterTypes()[i].isArray() ? Driver.words(arguments[i]) : "");
    }
    return line.toString();
  }

  @Test
  @Tag("long")
  void onTheLeastProcessor() throws IOException {
    check(Toolchain.LOCAL, SAMPLES, "--target", "x86-64", "--cpu", "x86-64");
  }

  @Test
  void onThisProcessor() throws IOException {
    check(Toolchain.LOCAL, SAMPLES, "--cpu", "native");
  }

  @Test
  void onAarch64() throws IOException {
    check(Toolchain.emulated(Tool.GCC_AARCH64, Tool.QEMU_AARCH64), SAMPLES, "--target", "aarch64");
  }

  @Test
  @Tag("long")
  void onAVendorsTarget() throws Exception {
    Toolchain toolchain = Toolchain.emulated(Tool.GCC_RISCV64, Tool.QEMU_RISCV64);
    check(toolchain, SAMPLES, "--bundle", VendorTarget.jar().toString(), "--target", "rv64");
  }

  @Test
  void withTheMinimalPipeline() throws IOException {
    check(Toolchain.LOCAL, List.of("Loops"), "--pipeline", "minimal");
  }

  @Test
  @Tag("long")
  void underStress() throws IOException {
    for (int seed = 0; seed < 3; seed++) {
      check(Toolchain.LOCAL, SAMPLES, "--stress", "registers,order", "--stress-seed", "" + seed);
    }
  }

  private void check(Toolchain toolchain, List<String> samples, String... options)
      throws IOException {
    Path object = directory.resolve("code.o");
    List<String> patterns = samples.stream().map(name -> name + "::*").toList();
    Tenon.compile(List.of(options), "-cp", classes, "-o", object, patterns);
    List<Method> methods =
        METHODS.stream()
            .filter(each -> samples.contains(each.getDeclaringClass().getName()))
            .toList();
    assertEquals(METHODS.subList(0, methods.size()), methods);
    Path source = Files.writeString(directory.resolve("driver.c"), Driver.source(methods));
    Path program = directory.resolve("driver");
    toolchain
        .compiler()
        .run(
            List.of("-Wall", "-Werror", "-static", "-Wl,--wrap=calloc,--wrap=free"),
            List.of("-I" + Tenon.SOURCES, "-I" + directory),
            List.of("-o", program, source, object, "-lm"));

    List<Call> calls = CALLS.stream().filter(call -> methods.contains(call.method())).toList();
    Tool.Result result =
        toolchain.run(program, calls.stream().map(Call::request).collect(Collectors.joining("\n")));
    List<String> lines = result.output().lines().toList();
    Map<String, String> exceptions = exceptionsIn(directory.resolve("code.h"));
    Map<Method, String> mistakes = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(calls.size(), lines.size() + 1); i++) {
      Call call = calls.get(i);
      String line = i < lines.size() ? lines.get(i) : "crashed with status " + result.status();
      String code = line.split(" ", 2)[0];
      String answer = exceptions.getOrDefault(code, code) + line.substring(code.length());
      if (!agrees(call, answer)) {
        mistakes.putIfAbsent(
            call.method(),
            "%s\n given %.200s\n  Java %.200s\n     C %.200s"
                .formatted(call.method(), call.request(), call.answer(), answer));
      }
    }
    assertTrue(mistakes.isEmpty(), () -> String.join("\n", mistakes.values()));
    assertEquals(0, result.status(), result.error());
  }

  private static Map<String, String> exceptionsIn(Path header) throws IOException {
    Map<String, String> exceptions = new HashMap<>(Map.of("0", "ok"));
    CODE.matcher(Files.readString(header))
        .results()
        .forEach(macro -> exceptions.put(macro.group(1), macro.group(2)));
    return exceptions;
  }

  /** Each side may be one unit in the last place from the true value. */
  private static boolean agrees(Call call, String answer) {
    if (call.method().getName().startsWith("about") && answer.matches("ok \\S+")) {
      long distance =
          Long.parseLong(answer.substring(3)) - Long.parseLong(call.answer().substring(3));
      return distance >= -2 && distance <= 2;
    }
    return answer.equals(call.answer());
  }
}
