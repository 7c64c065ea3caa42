package dev.tenon.itests.gcn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The programs and files of these tests. */
final class Tools {
  static final Path HOME = Path.of(System.getProperty("tenon.home"));
  static final Path TENON = HOME.resolve("bin/tenon");

  /** Sources, classes and code objects stay here, for a look after a failure. */
  static final Path WORK = Path.of("target/gcn").toAbsolutePath();

  /** The lock of the classes that share those files, and the code objects that are made once. */
  static final String SHARED = "the GPU samples";

  private Tools() {}

  static Tool.Result tenon(Object... arguments) {
    return new Tool(TENON.toString()).attempt("", arguments);
  }

  /** The output of a program that must succeed, and complain of nothing. */
  static String output(Object program, Object... arguments) {
    Tool.Result result = new Tool(program.toString()).attempt("", arguments);
    assertEquals("", result.error(), () -> program + " " + List.of(arguments));
    assertEquals(0, result.status(), () -> program + " " + List.of(arguments));
    return result.output();
  }

  static Path write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  static Path write(String name, byte[] bytes) {
    try {
      Files.createDirectories(WORK.resolve(name).getParent());
      return Files.write(WORK.resolve(name), bytes);
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }
}
