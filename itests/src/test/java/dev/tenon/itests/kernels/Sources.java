package dev.tenon.itests.kernels;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Java classes of the unnamed package, compiled into a directory that stays for a look. */
final class Sources {
  private static final Tool TENON =
      new Tool(Path.of(System.getProperty("tenon.home"), "bin/tenon").toString());

  final Path directory;
  private final ClassLoader loader;

  /** Compiles texts, which are given by the names of their classes. */
  Sources(String name, Map<String, String> texts) throws IOException {
    directory = Files.createDirectories(Path.of("target/kernels", name).toAbsolutePath());
    List<String> arguments =
        new ArrayList<>(List.of("--add-modules=jdk.incubator.vector", "-proc:none", "-nowarn"));
    arguments.addAll(List.of("-parameters", "-d", directory.toString()));
    for (Map.Entry<String, String> text : texts.entrySet()) {
      arguments.add(Files.writeString(file(text.getKey() + ".java"), text.getValue()).toString());
    }
    StringWriter errors = new StringWriter();
    PrintWriter out = new PrintWriter(errors, true);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new));
    assertEquals(0, status, errors::toString);
    loader = new URLClassLoader(new URL[] {directory.toUri().toURL()});
  }

  /** A class among this package's resources. */
  static Sources of(String className) throws IOException {
    return new Sources(className, Map.of(className, resource(className + ".java")));
  }

  static String resource(String name) throws IOException {
    try (InputStream text = Sources.class.getResourceAsStream(name)) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  Path file(String name) {
    return directory.resolve(name);
  }

  /** Puts one of this package's resources into the directory. */
  Path copy(String name) throws IOException {
    return Files.writeString(file(name), resource(name));
  }

  Class<?> load(String className) throws ClassNotFoundException {
    return loader.loadClass(className);
  }

  /** A class's public static methods, by name. */
  List<Method> kernelsOf(String className) throws ClassNotFoundException {
    return Stream.of(load(className).getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  /** Runs {@code tenon compile} with verification, for an object and a header of this name. */
  Tool.Result attempt(Platform platform, String name, List<String> arguments) throws Exception {
    return TENON.attempt(
        "",
        "compile",
        "--verify",
        platform.options(),
        "-cp",
        directory,
        "-o",
        file(name + ".o"),
        arguments);
  }

  /** The same, which must succeed. Gives what it has printed. */
  String compile(Platform platform, String name, List<String> arguments) throws Exception {
    Tool.Result result = attempt(platform, name, arguments);
    assertEquals(0, result.status(), () -> "in " + directory + ": " + result.error());
    return result.error();
  }
}
