package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcnisa.Chip;
import java.io.File;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Classes of kernels in a directory of their own, for this JVM and for Tenon. */
final class Classes {
  private static final Path LIBRARY = Tools.HOME.resolve("lib/kit/gcn-kernel.jar");

  private final Path directory;
  private final List<String> names;
  private final ClassLoader loader;
  private final Map<List<Object>, Path> objects = new HashMap<>();

  /** For class files that are already in the directory of this name. */
  Classes(String directory, List<String> names) {
    this.directory = Tools.WORK.resolve(directory);
    this.names = names;
    try {
      loader =
          new URLClassLoader(
              new URL[] {this.directory.toUri().toURL()}, getClass().getClassLoader());
    } catch (MalformedURLException cause) {
      throw new IllegalArgumentException(directory, cause);
    }
  }

  static Classes compile(String directory, List<Path> sources) {
    List<String> arguments = new ArrayList<>(List.of("-g", "-proc:none", "-Xlint:none"));
    arguments.addAll(
        List.of("-cp", LIBRARY.toString(), "-d", Tools.WORK.resolve(directory).toString()));
    sources.forEach(source -> arguments.add(source.toString()));
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertEquals(0, javac.run(System.out, System.err, arguments.toArray(String[]::new)));
    return new Classes(
        directory,
        sources.stream()
            .map(source -> source.getFileName().toString().replace(".java", ""))
            .toList());
  }

  /** The name of a method's kernel. */
  static String symbol(Method method) {
    return method.getDeclaringClass().getName() + "_" + method.getName();
  }

  /** The public methods, by name. */
  List<Method> kernels() {
    return names.stream()
        .flatMap(name -> Stream.of(load(name).getDeclaredMethods()))
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .sorted(Comparator.comparing(Classes::symbol))
        .toList();
  }

  String classPath() {
    return directory + File.pathSeparator + LIBRARY;
  }

  /** What {@code tenon compile} makes of all the kernels. It is made once. */
  Path object(Chip chip, String... options) {
    return objects.computeIfAbsent(
        List.of(chip, List.of(options)), _ -> compile(chip, List.of(options)));
  }

  private Path compile(Chip chip, List<String> options) {
    Path object =
        directory.resolve(chip + String.join("", options).replaceAll("\\W+", "-") + ".out");
    List<String> patterns = names.stream().map(name -> name + "::*").toList();
    Tools.output(
        Tools.TENON,
        "compile",
        "--target=gcn",
        "--cpu=" + chip,
        "--verify",
        options,
        "-cp",
        classPath(),
        "-o",
        object,
        patterns);
    return object;
  }

  private Class<?> load(String name) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException cause) {
      throw new AssertionError(cause);
    }
  }
}
