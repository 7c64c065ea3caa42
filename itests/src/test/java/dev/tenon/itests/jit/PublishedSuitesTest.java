package dev.tenon.itests.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two libraries' own tests end on Tenon as they do on C2, one by one. */
@Tag("long")
@Isolated
class PublishedSuitesTest {
  private static final Path SOURCES = Path.of("src/test/libraries").toAbsolutePath();
  private static final Path HOME = Programs.WORK.resolve("libraries");
  private static final Path JARS = HOME.resolve("jars");

  private static final List<String> OPTIONS =
      List.of(
          "-ea",
          "-Xmx2g",
          "-XX:CompileThresholdScaling=0.05",
          // Or a long queue would raise the thresholds again.
          "-XX:Tier3LoadFeedback=1000000",
          "-XX:Tier4LoadFeedback=1000000",
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
          "--add-opens=java.base/java.time=ALL-UNNAMED",
          "--add-opens=java.base/java.time.chrono=ALL-UNNAMED",
          "--add-opens=java.base/java.util=ALL-UNNAMED",
          "-cp",
          HOME + ":" + JARS + "/*");

  @BeforeAll
  static void fetchTheSuites() throws Exception {
    List<String> maven =
        List.of(
            "mvn",
            "-B",
            "-f",
            SOURCES.resolve("pom.xml").toString(),
            "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
            "-Dmdep.stripVersion",
            "-DoutputDirectory=" + JARS);
    Result fetched = Programs.run(Programs.process("libraries", maven));
    assertEquals(0, fetched.status(), fetched.output());
    Programs.tool(
        "javac",
        "-proc:none",
        "-cp",
        JARS
            + "/junit-platform-engine.jar:"
            + JARS
            + "/junit-platform-launcher.jar:"
            + JARS
            + "/junit-platform-commons.jar:"
            + JARS
            + "/apiguardian-api.jar",
        "-d",
        HOME.toString(),
        SOURCES.resolve("Outcomes.java").toString());
  }

  @ParameterizedTest
  @CsvSource({"lang3, 10000", "collections4, 5000"})
  void everyTestEndsAsOnC2(String library, int leastTests) throws Exception {
    Path tests = JARS.resolve("commons-" + library + "-tests.jar");
    unpackResources(tests);
    Map<String, String> expected = outcomes(library + "-c2", tests, Programs.JAVA);
    String statistics = "--stats=" + Programs.WORK.resolve(library + ".json");
    Map<String, String> actual =
        outcomes(
            library, tests, Programs.TENON, "--wait", "--strict", "--verify", statistics, "java");

    List<String> differences =
        Stream.concat(expected.keySet().stream(), actual.keySet().stream())
            .distinct()
            .filter(test -> !Objects.equals(expected.get(test), actual.get(test)))
            .map(test -> test + ": " + expected.get(test) + " on C2, but " + actual.get(test))
            .toList();
    long compiled =
        Pattern.compile("\"name\": \"org\\.apache\\.commons\\." + library)
            .matcher(Programs.statistics(library))
            .results()
            .count();
    Map<String, Long> totals =
        actual.values().stream()
            .collect(Collectors.groupingBy(each -> each, TreeMap::new, Collectors.counting()));
    System.out.printf("%s: %s, %d compilations of its methods%n", library, totals, compiled);
    assertEquals("", String.join("\n", differences));
    assertTrue(totals.get("SUCCESSFUL") >= leastTests, totals.toString());
    assertTrue(compiled >= 200, "only " + compiled + " of the library's methods were compiled");
  }

  /** Some tests read these as files of the project that they were built in. */
  private static void unpackResources(Path tests) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(tests);
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        if (!entry.toString().endsWith(".class")) {
          Path copy = HOME.resolve("src/test/resources" + entry);
          Files.createDirectories(copy.getParent());
          Files.copy(entry, copy, StandardCopyOption.REPLACE_EXISTING);
        }
      }
    }
  }

  private static Map<String, String> outcomes(String name, Path tests, String... launcher)
      throws Exception {
    Path file = Programs.WORK.resolve(name + ".outcomes");
    List<String> command = new ArrayList<>(List.of(launcher));
    command.addAll(OPTIONS);
    command.addAll(List.of("Outcomes", tests.toString(), ".*Test", file.toString()));
    ProcessBuilder builder = Programs.process(name, command).directory(HOME.toFile());
    Result result = Programs.await(builder, builder.start(), Duration.ofHours(1));
    assertEquals(0, result.status(), "see " + Programs.WORK.resolve(name + ".err"));
    return Files.readAllLines(file).stream()
        .map(line -> line.split("\t", 2))
        .collect(Collectors.toMap(line -> line[0], line -> line[1]));
  }
}
