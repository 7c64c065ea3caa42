package dev.tenon.itests.launcher;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@code bin/tenon} as a user does. What compiled code computes is tested elsewhere. */
class CommandLineTest {
  private static final Path HOME = Path.of(System.getProperty("tenon.home"));
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";

  @TempDir static Path directory;

  private record Result(int status, String output, String error) {}

  @BeforeAll
  static void buildAnApplication() throws IOException {
    Path module = Files.writeString(directory.resolve("module-info.java"), "module app {}");
    Path source =
        Files.writeString(
            directory.resolve("Echo.java"),
            """
            package app;
            public class Echo {
              public static void main(String[] arguments) {
                System.out.print(String.join("|", arguments));
                System.err.print(ClassLoader.getSystemResource("META-INF/MANIFEST.MF").getPath()
                    .contains("app.jar") ? "" : "another manifest hides the application's");
                System.exit(3);
              }
            }
            """);
    String classes = directory.resolve("classes").toString();
    tool("javac", "-d", classes, module.toString(), source.toString());
    tool("jar", "-cfe", directory.resolve("app.jar").toString(), "app.Echo", "-C", classes, ".");
  }

  @ParameterizedTest
  @CsvSource({
    "java -jar app.jar",
    "--wait java -cp app.jar app.Echo",
    "--wait java -Xbatch --module-path app.jar --add-modules java.sql -m app/app.Echo",
    "--pipeline minimal java -XX:-TieredCompilation -jar app.jar"
  })
  void theApplicationKeepsItsArgumentsStreamsAndStatus(String launch) throws Exception {
    List<String> words = new ArrayList<>(List.of(launch.split(" ", -1)));
    words.addAll(List.of("a 'b'", "", "$HOME *", "--help"));
    assertEquals(new Result(3, "a 'b'||$HOME *|--help", ""), tenon(words.toArray(String[]::new)));
  }

  @Test
  void aShortRunWritesItsStatisticsAndLeavesNoOtherFile() throws Exception {
    Path temporary = Files.createDirectory(directory.resolve("tmp"));
    assertEquals(
        3, tenon("--stats=short.json", "java", "-Djava.io.tmpdir=tmp", "-jar", "app.jar").status());
    assertTrue(Files.readString(directory.resolve("short.json")).contains("\"failed\": 0"));
    try (Stream<Path> left = Files.list(temporary)) {
      assertEquals(List.of(), left.toList());
    }
  }

  @Test
  void flagsCarryAwkwardPathsThroughTheEnvironment() throws Exception {
    Path copy = directory.resolve("it's my $home");
    assertEquals(0, run(Map.of(), "cp", "-r", HOME.toString(), copy.toString()).status());
    String stats = "a \"b\" 'c' $(d).json";
    String flags = run(Map.of(), copy + "/bin/tenon", "--wait", "--stats", stats, "flags").output();
    assertEquals(3, run(Map.of("JAVA_TOOL_OPTIONS", flags), JAVA, "-jar", "app.jar").status());
    assertTrue(Files.readString(directory.resolve(stats)).contains("\"compiled\""));

    Result refused = run(Map.of("JAVA_TOOL_OPTIONS", flags), JAVA, "-XX:+UseZGC", "-version");
    assertEquals(2, refused.status());
    assertTrue(refused.error().contains("-XX:+UseZGC) is not supported"), refused.error());
  }

  @Test
  void theScriptTakesEveryOptionThatHelpLists() throws Exception {
    List<MatchResult> options =
        Pattern.compile("(?m)^ {6}--([a-z-]+)(=?)")
            .matcher(tenon("--help").output())
            .results()
            .filter(option -> !option.group(1).equals("version"))
            .toList();
    assertFalse(options.isEmpty());
    for (MatchResult option : options) {
      String word = "--" + option.group(1) + (option.group(2).isEmpty() ? "" : "=value");
      assertTrue(tenon(word, "flags").output().contains("-Dtenon." + option.group(1)), word);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --strct java                  | Unknown option: '--strct'
          --stats java                  | Expected parameter for option '--stats'
          --pipeline defalt java        | unknown pipeline 'defalt'; did you mean 'default'?
          --pipeline none.yaml java     | none.yaml: no such file or directory
          --pipeline misordered java    | misordered:3: 'lowering' needs IR that is
          --set parser.colour=red java  | --set parser.colour=red: for 'parser', unknown option
          --log none/log java           | --log: cannot write
          --skip Echo java              | --skip Echo: expected package.Class::method
          java -XX:+UseZGC              | the Z collector (-XX:+UseZGC) is not supported
          java -XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC | the Epsilon collector
          """)
  void unusableInputStopsTheLaunch(String launch, String message) throws Exception {
    Files.writeString(directory.resolve("misordered"), "version: 1\nphases:\n- lowering\n- parser");
    Result result = tenon((launch + " -jar app.jar ran").split(" ", -1));
    assertEquals(2, result.status(), result.error());
    assertFalse(result.output().endsWith("ran"));
    assertTrue(result.error().startsWith("tenon: "), result.error());
    assertTrue(result.error().contains(message), result.error());
    assertFalse(result.error().contains("\tat "), result.error());
  }

  @Test
  void optRunsAShippedPhase() throws Exception {
    Files.writeString(
        directory.resolve("sum.tir"),
        "func @sum() -> i32 {\n  %r: i32 = add 40, 2\n  return %r\n}");
    Result result = tenon("opt", "--phases", "canonicalizer", "sum.tir");
    assertEquals(new Result(0, "version 1\n\nfunc @sum() -> i32 {\n  return 42\n}\n", ""), result);
    assertEquals(
        new Result(2, "", "tenon: --phases: unknown phase 'inlinr'; did you mean 'inliner'?\n"),
        tenon("opt", "--phases", "inlinr", "sum.tir"));
  }

  @Test
  void withoutAJdkTheLauncherSaysHowToGetOne() throws Exception {
    Result result = run(Map.of("TENON_JDK", directory.toString()), HOME + "/bin/tenon", "java");
    assertEquals(2, result.status());
    assertTrue(result.error().contains("no JDK 25 found"), result.error());
    assertTrue(result.error().contains("Install one"), result.error());
  }

  private static Result tenon(String... arguments) throws Exception {
    return run(
        Map.of(),
        Stream.concat(Stream.of(HOME + "/bin/tenon"), Stream.of(arguments)).toArray(String[]::new));
  }

  private static Result run(Map<String, String> environment, String... command) throws Exception {
    Path output = directory.resolve("output");
    Path error = directory.resolve("error");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(output.toFile())
            .redirectError(error.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      assertTrue(process.waitFor(5, TimeUnit.MINUTES), "the command hangs");
    } finally {
      process.destroyForcibly();
    }
    return new Result(process.exitValue(), Files.readString(output), Files.readString(error));
  }

  private static void tool(String name, String... arguments) {
    assertEquals(
        0, ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments));
  }
}
