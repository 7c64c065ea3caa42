package dev.tenon.itests.kit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** The distribution's example of a target for RV64, which Maven builds once for all tests. */
public final class VendorTarget {
  /** A copy of the example, so that the distribution stays as it was built. */
  static final Path PROJECT = Path.of("target/rv64").toAbsolutePath();

  private static boolean built;

  private VendorTarget() {}

  /** The bundle, for {@code --bundle}. The example's own tests run under {@link TutorialTest}. */
  public static synchronized Path jar() throws Exception {
    if (!built) {
      copy(Programs.HOME.resolve("examples/rv64"));
      Files.createDirectories(Programs.WORK);
      List<String> maven =
          List.of("mvn", "-B", "-q", "package", "-DskipTests", "-Dtenon.home=" + Programs.HOME);
      ProcessBuilder build = Programs.process("rv64", maven).directory(PROJECT.toFile());
      build.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
      Programs.Result result = Programs.run(build);
      assertEquals(0, result.status(), result.output() + result.error());
      built = true;
    }
    return PROJECT.resolve("target/rv64.jar");
  }

  private static void copy(Path example) throws IOException {
    try (Stream<Path> files = Files.walk(example)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = PROJECT.resolve(example.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
