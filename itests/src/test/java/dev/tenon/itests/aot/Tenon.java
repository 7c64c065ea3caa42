package dev.tenon.itests.aot;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.testkit.Tool;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The distribution's command, and the classes that the tests give it. */
final class Tenon {
  static final Path SOURCES = Path.of("src/test/aot");

  static final Tool COMMAND = new Tool(System.getProperty("tenon.home") + "/bin/tenon");

  private Tenon() {}

  /** Runs {@code tenon compile}, with every check on. */
  static Tool.Result attempt(Object... arguments) {
    return COMMAND.attempt(
        "", Stream.concat(Stream.of("compile", "--verify"), Stream.of(arguments)).toArray());
  }

  /** The same, which must succeed and print nothing. */
  static void compile(Object... arguments) {
    assertEquals(new Tool.Result(0, "", ""), attempt(arguments));
  }

  /** Compiles Java sources into a directory, which it gives. */
  static Path javac(Path classes, List<Path> sources) {
    List<String> arguments =
        new ArrayList<>(
            List.of("-g", "-parameters", "-proc:none", "--add-modules=jdk.incubator.vector", "-d"));
    arguments.add(classes.toString());
    sources.forEach(source -> arguments.add(source.toString()));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));
    assertEquals(0, status, () -> errors.toString(StandardCharsets.UTF_8));
    return classes;
  }

  /** The same for one source file with this text. */
  static Path javac(Path directory, String fileName, String text) throws IOException {
    return javac(
        directory.resolve("classes"),
        List.of(Files.writeString(directory.resolve(fileName), text)));
  }
}
