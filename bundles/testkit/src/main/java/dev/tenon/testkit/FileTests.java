package dev.tenon.testkit;

import dev.tenon.interpreter.Meanings;
import dev.tenon.plugin.Phase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Makes a JUnit test of each {@link FileTest} in a directory.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; files() {
 *   return FileTests.in(Path.of("src/test/tir"), new MyPhase());
 * }
 * </pre>
 */
public final class FileTests {
  private FileTests() {}

  /**
   * A test for each {@code .tir} file in or below the directory, of which there must be some.
   *
   * @param phases those that the files may run
   */
  public static Stream<DynamicTest> in(Path directory, Phase... phases) {
    return in(directory, Meanings.OPAQUE, phases);
  }

  /** The same, with meanings for extensions or calls that the phases make or replace. */
  public static Stream<DynamicTest> in(Path directory, Meanings meanings, Phase... phases) {
    List<Path> files;
    try (Stream<Path> all = Files.walk(directory)) {
      files = all.filter(file -> file.toString().endsWith(".tir")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot list " + directory, e);
    }
    if (files.isEmpty()) {
      throw new AssertionError("there is no .tir file in " + directory);
    }
    return files.stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    directory.relativize(file).toString(),
                    file.toUri(),
                    () -> run(file, meanings, phases)));
  }

  private static void run(Path file, Meanings meanings, Phase... phases) throws IOException {
    try {
      FileTest.run(Files.readString(file), meanings, phases);
    } catch (AssertionError failure) {
      throw new AssertionError(file + ": " + failure.getMessage(), failure);
    }
  }
}
