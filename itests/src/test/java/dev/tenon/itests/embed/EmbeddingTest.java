package dev.tenon.itests.embed;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.live.TestBundle;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the programs of {@code src/test/embed}, each in a JVM that has only the API on its class
 * path. Each must end well, print nothing, and leave no temporary file.
 */
class EmbeddingTest {
  private static final Path HOME = Path.of(System.getProperty("tenon.home"));
  private static final Path API = HOME.resolve("lib/embed.jar");
  private static final String VECTOR_API = "--add-modules=jdk.incubator.vector";

  /** Saves the time that C2 would spend on the compiler. */
  private static final String ONLY_C1 = "-XX:TieredStopAtLevel=1";

  private static final String KERNELS =
      "dot everyType shift same narrowByte narrowChar narrowShort sum nothing library constants"
          + " throwing negate rows cube lambdas records resource";

  /** Three frames with so many longs take more stack than recursion leaves. */
  private static final int LIVE_ACROSS_A_CALL = 720;

  @TempDir static Path classes;
  @TempDir Path work;

  @BeforeAll
  static void compileThePrograms() throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of("-proc:none", VECTOR_API, "-nowarn", "-cp", API + "", "-d", classes + ""));
    try (Stream<Path> files = Files.list(Path.of("src/test/embed"))) {
      files.forEach(file -> arguments.add(file.toString()));
    }
    String wide =
        """
        class Wide {
          static long most(%s) { return a0[0] + a59[0]++; }
          static void tooMany(%s) {}
          static void tooLarge(long[] a) { %s if (a[0]-- > 0) tooLarge(a); %s }
        }
        """
            .formatted(
                numbered(60, "long[] a%d", ", "),
                numbered(61, "int a%d", ", "),
                numbered(LIVE_ACROSS_A_CALL, "long v%1$d = a[%1$d];", " "),
                numbered(LIVE_ACROSS_A_CALL, "a[%1$d] = v%1$d;", " "));
    arguments.add(Files.writeString(classes.resolve("Wide.java"), wide).toString());
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertEquals(0, javac.run(System.out, System.err, arguments.toArray(String[]::new)));
  }

  private static String numbered(int count, String format, String separator) {
    return IntStream.range(0, count)
        .mapToObj(format::formatted)
        .collect(Collectors.joining(separator));
  }

  @Test
  void handlesDoAsTheirMethodsDo() throws IOException {
    run(Jdk.HERE, (ONLY_C1 + " Results " + KERNELS).split(" ", -1));
  }

  @Test
  @Tag("long")
  void soTheyDoOnAarch64() throws IOException {
    run(Jdk.AARCH64, ONLY_C1, "Results", "everyType", "library", "constants");
  }

  @Test
  void threadsAndTheEndOfTheStackDoNoHarm() throws IOException {
    run(Jdk.HERE, ONLY_C1, "-Xmx128m", "Limits");
  }

  @Test
  @Tag("long")
  void norDoTheyUnderC2AndZgc() throws IOException {
    run(Jdk.HERE, "-XX:+UseZGC", "-Xmx128m", "Limits");
  }

  @Test
  void refusalsNameTheLineAndTheReason() throws IOException {
    run(Jdk.HERE, ONLY_C1, "Refusals");
  }

  /** Only a JVM with C2 prefers the processor's widest vectors. */
  @Test
  void theVectorApiIsTheProgramsOwn() throws IOException {
    run(Jdk.HERE, VECTOR_API, "Vectors");
  }

  @Test
  void bundlesAreSwappedAndClosingLeavesNothing() throws IOException {
    String manifest = "{version: 1, extends: native, insert: [{phase: rewrite, after: parser}]}";
    String rewrite =
        """
        for (Block block : function.blocks()) {
          for (Instruction each = block.first(); each != null; each = each.next()) {
            if (each.op() == Op.ADD && each.operand(1).is(1000)) {
              each.setOperand(1, new Builder(function).i32(%d));
            }
          }
        }
        """;
    run(
        Jdk.HERE,
        ONLY_C1,
        "-XX:SoftRefLRUPolicyMSPerMB=0",
        "-Dhome=" + HOME,
        "Swaps",
        Files.writeString(work.resolve("rewrite.yaml"), manifest).toString(),
        phase("first", rewrite.formatted(2000)),
        phase("second", rewrite.formatted(3000)),
        phase("broken", "throw new IllegalStateException(\"out of order\");"));
  }

  private String phase(String file, String body) throws IOException {
    return TestBundle.phase("rewrite", body).build(work.resolve(file + ".jar")).toString();
  }

  @Test
  void theManualShowsTheExampleAndWhatItPrints() throws IOException {
    String page = Files.readString(Path.of("../docs/embedding.md"));
    assertTrue(page.contains(Files.readString(HOME.resolve("examples/Embedding.java"))));
    List<String> session =
        page.lines()
            .dropWhile(line -> !line.startsWith("    $ java "))
            .takeWhile(line -> !line.isEmpty())
            .map(String::strip)
            .toList();
    String java = Jdk.HERE.java().getFirst();
    String script = "cd \"$0\" && exec \"$1\"" + session.getFirst().substring("$ java".length());
    String output = String.join("\n", session.subList(1, session.size())) + "\n";
    assertEquals(
        new Tool.Result(0, output, ""), new Tool("sh").attempt("", "-c", script, HOME, java));
  }

  private void run(Jdk jdk, String... arguments) throws IOException {
    Path temporary = Files.createDirectory(work.resolve("tmp"));
    List<String> command =
        jdk.java(
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + temporary,
            "-cp",
            API + ":" + classes);
    command.addAll(List.of(arguments));
    Tool.Result result =
        new Tool(command.getFirst()).attempt("", command.subList(1, command.size()).toArray());
    String warning = "WARNING: Using incubator modules: jdk.incubator.vector\n";
    assertEquals(new Tool.Result(0, "", command.contains(VECTOR_API) ? warning : ""), result);
    try (Stream<Path> left = Files.list(temporary)) {
      assertEquals(List.of(), left.toList());
    }
  }
}
