package dev.tenon.itests.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The programs in {@code src/test/programs}, compiled once, and the JVMs that run them. */
public final class Programs {
  public static final Path HOME = Path.of(System.getProperty("tenon.home"));
  public static final String TENON = HOME.resolve("bin/tenon").toString();
  public static final String JAVA = Path.of(System.getProperty("java.home"), "bin/java").toString();

  /** Every run leaves its command, output, log and statistics here. */
  public static final Path WORK = Path.of("target/programs").toAbsolutePath();

  public static final Path CLASSES = WORK.resolve("classes");

  /** The JVM warns of this module, and a {@link Result} leaves that warning out. */
  public static final String VECTOR_API = "--add-modules=jdk.incubator.vector";

  /** What the programs need of the JDK's internals, to compile and to run. */
  public static final List<String> ACCESS =
      List.of(
          "--add-modules=jdk.internal.vm.ci",
          "--add-exports=jdk.internal.vm.ci/jdk.vm.ci.hotspot=ALL-UNNAMED",
          "--add-exports=jdk.internal.vm.ci/jdk.vm.ci.meta=ALL-UNNAMED",
          "--add-exports=jdk.internal.vm.ci/jdk.vm.ci.runtime=ALL-UNNAMED",
          "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
          "--add-exports=java.base/jdk.internal.util=ALL-UNNAMED",
          "--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED");

  /** Makes the moment of each compilation depend on nothing but the program. */
  public static final List<String> DETERMINISM =
      List.of("-Xbatch", "-XX:Tier3LoadFeedback=1000000", "-XX:Tier4LoadFeedback=1000000");

  private static final Duration PATIENCE = Duration.ofMinutes(10);

  static {
    List<String> arguments = new ArrayList<>(ACCESS);
    arguments.addAll(List.of(VECTOR_API, "-proc:none", "-nowarn", "-d", CLASSES.toString()));
    try (Stream<Path> files = Files.walk(Path.of("src/test/programs"))) {
      files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    tool("javac", arguments.toArray(String[]::new));
  }

  private Programs() {}

  /** How a process ended. */
  public record Result(int status, String output, String error) {}

  public static void tool(String name, String... arguments) {
    assertEquals(
        0, ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments));
  }

  /** A process whose streams go to files that begin with the name. */
  public static ProcessBuilder process(String name, List<String> command) throws IOException {
    Files.deleteIfExists(WORK.resolve(name + ".json"));
    Files.deleteIfExists(WORK.resolve(name + ".log"));
    Files.writeString(
        WORK.resolve(name + ".sh"),
        command.stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" ", "", "\n")));
    return new ProcessBuilder(command)
        .directory(WORK.toFile())
        .redirectOutput(WORK.resolve(name + ".out").toFile())
        .redirectError(WORK.resolve(name + ".err").toFile());
  }

  public static Result run(ProcessBuilder builder) throws Exception {
    return await(builder, builder.start());
  }

  /** For a process that runs on this JDK, which may be slow. */
  public static Result run(ProcessBuilder builder, Jdk jdk) throws Exception {
    return await(builder, builder.start(), jdk.patience(PATIENCE));
  }

  public static Result await(ProcessBuilder builder, Process process) throws Exception {
    return await(builder, process, PATIENCE);
  }

  static Result await(ProcessBuilder builder, Process process, Duration patience) throws Exception {
    Path output = builder.redirectOutput().file().toPath();
    try {
      assertTrue(process.waitFor(patience), "the program hangs; see " + output);
    } finally {
      process.destroyForcibly();
    }
    return new Result(
        process.exitValue(),
        Files.readString(output),
        Files.readString(builder.redirectError().file().toPath())
            .replace("WARNING: Using incubator modules: jdk.incubator.vector\n", ""));
  }

  /** The statistics of a run, which must show that nothing failed. */
  public static String statistics(String name) throws IOException {
    String json = Files.readString(WORK.resolve(name + ".json"));
    assertTrue(json.contains("\"failed\": 0,"), json);
    return json;
  }
}
