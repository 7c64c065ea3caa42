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
  /** Stands in for the distribution, which is to stay as it was built. */
  private static final Path HOME = Path.of("target/vendor").toAbsolutePath();

  static final Path PROJECT = HOME.resolve("examples/rv64");

  private static boolean built;

  private VendorTarget() {}

  /** The bundle, for {@code --bundle}. The example's own tests run under {@link TutorialTest}. */
  public static synchronized Path jar() throws Exception {
    if (!built) {
      for (String part : List.of("examples/rv64", "bundles", "lib")) {
        copy(part);
      }
      Files.createDirectories(Programs.WORK);
      List<String> maven = List.of("mvn", "-B", "-q", "package", "-DskipTests");
      ProcessBuilder build = Programs.process("rv64", maven).directory(PROJECT.toFile());
      build.environment().put("JAVA_HOME", System.getProperty("java.home"));
      build.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
      Programs.Result result = Programs.run(build);
      assertEquals(0, result.status(), result.output() + result.error());
      built = true;
    }
    return PROJECT.resolve("target/rv64.jar");
  }

  private static void copy(String part) throws IOException {
    try (Stream<Path> files = Files.walk(Programs.HOME.resolve(part))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = HOME.resolve(Programs.HOME.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
