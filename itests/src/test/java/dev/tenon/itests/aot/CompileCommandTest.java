package dev.tenon.itests.aot;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.text.IrParser;
import dev.tenon.plugin.Machine;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code tenon compile} writes, how that links, and what it says of bad input. */
class CompileCommandTest {
  private static final String SOURCE =
      """
      package demo;

      import jdk.incubator.vector.*;

      public class K {
        static final int[][] ROWS = {{1, 2}, {3, 4}};

        public static int dot(int[] a, int[] b) {
          int sum = 0;
          for (int i = 0; i < a.length; i++) sum += a[i] * b[i];
          return sum;
        }

        public static double cell(int i) { return Math.exp(0.0 * i) * ROWS[i][i]; }
        public static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
        public static long huge(int n) { long[][] m = new long[n][n]; return m[n - 1][n / 2]; }
        public static int lanes() { return IntVector.SPECIES_PREFERRED.length(); }
        // A local array of records is no reason to think that an Object[] may be flat.
        record P(int x) {}
        public static int local(int n) { P[] a = new P[n]; a[n / 2] = new P(n); return a[1].x(); }
        public static int width(int[][] a, long[][] b, int n) {
          Object[] rows = n > 0 ? a : b;
          return rows[0] instanceof int[] row ? row.length : -1;
        }

        static int hidden() { return 1; }
        public int member() { return 1; }
      }
      """;

  private static final String CALLER =
      """
      #include <assert.h>
      #include "k.h"

      int main(void) {
        int32_t a[] = {1, 2, 3}, r = 0;
        int64_t wide;
        double d;
        assert(demo_K_dot(a, 3, a, 3, &r) == TENON_OK && r == 14);
        assert(demo_K_dot(a, 3, a, 2, &r) == TENON_ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION && r == 14);
        assert(demo_K_dot(0, 3, a, 3, &r) == TENON_NULL_POINTER_EXCEPTION);
        assert(demo_K_dot(a, 3, a, -1, &r) == TENON_NEGATIVE_ARRAY_SIZE_EXCEPTION);
        assert(demo_K_cell(1, &d) == TENON_OK && d == 4);
        assert(demo_K_depth(-1, &r) == TENON_STACK_OVERFLOW_ERROR);
        assert(demo_K_depth(10000, &r) == TENON_OK && r == 10000);
        assert(demo_K_huge(INT32_MAX, &wide) == TENON_OUT_OF_MEMORY_ERROR);
        tenon_array row = {a, 3, 0};
        assert(demo_K_width(&row, 1, 0, 0, 1, &r) == TENON_OK && r == 3);
        assert(demo_K_width(0, 0, &row, 1, 0, &r) == TENON_OK && r == -1);
        assert(demo_K_lanes(&r) == TENON_OK && r == 4);
      }
      """;

  @TempDir static Path shared;
  @TempDir Path directory;
  private static Path classes = Path.of("");

  @BeforeAll
  static void compileTheSample() throws IOException {
    classes = Tenon.javac(shared, "K.java", SOURCE);
  }

  private void call(Object... linked) throws IOException {
    Path program = directory.resolve("main");
    Path source = Files.writeString(directory.resolve("main.c"), CALLER);
    Tool.GCC.run("-Wl,--fatal-warnings", "-o", program, source, List.of(linked), "-lm");
    new Tool(program.toString()).run();
  }

  @Test
  void theObjectLinksIntoAProgramOrALibraryAndIsAlwaysTheSame() throws IOException {
    Path object = directory.resolve("k.o");
    Tenon.compile("-cp", classes, "-o", object, "demo.K::*");
    byte[] first = Files.readAllBytes(object);
    assertFalse(Files.readString(directory.resolve("k.h")).matches("(?s).*(hidden|member).*"));
    call("-pie", object);

    Path library = directory.resolve("libk.so");
    Tool.GCC.run("-shared", "-Wl,-z,text,-z,defs,--fatal-warnings", "-o", library, object, "-lm");
    call(library);

    Tenon.compile("-cp", classes, "-o", object, "demo.K::lanes", "demo.K::*");
    assertArrayEquals(first, Files.readAllBytes(object));
  }

  @ParameterizedTest
  @CsvSource({"native.md, Kernels, kernels.o", "flat-arrays.md, Shapes, shapes.o"})
  void theManualsExampleWorks(String page, String name, String output) throws IOException {
    List<String> blocks =
        Pattern.compile("(?s)```\\w+\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs", page)))
            .results()
            .map(block -> block.group(1))
            .toList();
    Path object = directory.resolve(output);
    Tenon.compile(
        "-cp", Tenon.javac(directory, name + ".java", blocks.get(0)), "-o", object, name + "::*");
    Path program = directory.resolve("main");
    Tool.GCC.run(
        "-Wall",
        "-Werror",
        "-o",
        program,
        Files.writeString(directory.resolve("main.c"), blocks.get(1)),
        object);
    new Tool(program.toString()).run();
  }

  @ParameterizedTest
  @ValueSource(strings = {"x86-64", "aarch64"})
  void theAssemblyLinksToTheSameLibraryAsTheObject(String target) throws IOException {
    Tool compiler = target.equals("aarch64") ? Tool.GCC_AARCH64 : Tool.GCC;
    List<byte[]> libraries = new ArrayList<>();
    for (String product : List.of("obj", "asm")) {
      Path code = directory.resolve(product.equals("obj") ? "k.o" : "k.s");
      Tenon.compile("--target", target, "--emit", product, "-cp", classes, "-o", code, "demo.K::*");
      Path library = directory.resolve("libk.so");
      compiler.run(
          "-shared", "-s", "-Wl,-z,text,--build-id=none,--fatal-warnings", "-o", library, code);
      libraries.add(Files.readAllBytes(library));
    }
    assertArrayEquals(libraries.get(0), libraries.get(1));
    assertTrue(Files.readString(directory.resolve("k.s")).contains(" ret "));
  }

  @Test
  void itLogsDumpsAndCounts() throws IOException {
    Path log = directory.resolve("log");
    Path stats = directory.resolve("stats.json");
    Tenon.compile(
        List.of("--log", log, "--dump", "*::lanes", "--stats", stats),
        List.of("-cp", classes, "-o", directory.resolve("k.o"), "demo.K::lanes", "demo.K::hidden"));
    String text = Files.readString(log);
    assertTrue(text.contains("compiled demo.K::hidden()I"), text);
    assertTrue(text.contains("demo.K::lanes()I after lowering\n"), text);
    assertFalse(text.contains("demo.K::hidden()I after"), text);
    assertTrue(Files.readString(stats).contains("\"compiled\": 2,"));
  }

  @Test
  void allWhoFollowABuildHearOfEachFunctionOnce() throws IOException {
    Path log = directory.resolve("log");
    Path stats = directory.resolve("stats.json");
    Path lines = directory.resolve("lines.jsonl");
    Path table = directory.resolve("histogram");
    Path report = directory.resolve("report");
    Tenon.compile(
        List.of("--log", log, "--stats", stats, "--histogram", table),
        List.of("--explain-json", lines, "--report", report),
        List.of("-cp", classes, "-o", directory.resolve("k.o"), "demo.K::lanes", "demo.K::hidden"));
    assertEquals(
        2, Files.readAllLines(log).stream().filter(line -> line.contains(" compiled ")).count());
    assertTrue(Files.readString(stats).contains("\"compiled\": 2,"));
    assertTrue(Files.readString(table).contains("ireturn"));
    assertEquals(2, Files.readAllLines(lines).size());
    assertEquals(2, Files.readAllLines(report.resolve("tenon-run-1/remarks.jsonl")).size());
  }

  @Test
  void aManifestForItCanBeShownAndChecked() throws IOException {
    Path manifest =
        Files.writeString(
            directory.resolve("mine.yaml"),
            "{version: 1, extends: native, options: {lowering: {stack-kilobytes: 64}}}");
    String shown = Tenon.COMMAND.run("pipeline", "show", manifest);
    assertTrue(shown.contains("stack-kilobytes: 64") && shown.contains("cpu: x86-64-v2"), shown);
    Files.writeString(manifest, shown);
    assertEquals(shown, Tenon.COMMAND.run("pipeline", "show", "--host", "native", manifest));
    assertEquals(2, Tenon.COMMAND.attempt("", "pipeline", "check", manifest).status());
    Path schema = Path.of(System.getProperty("tenon.home"), "pipelines/manifest.schema.json");
    assertTrue(Files.readString(schema).contains("\"stack-kilobytes\""));
  }

  @Test
  void theIrReadsBackAndShowsAVectorLoopWithNoCheck() throws IOException {
    Path file = directory.resolve("k.tir");
    Tenon.compile(
        List.of("--emit", "ir", "--target", "x86-64", "--cpu", "x86-64-v3"),
        List.of("-cp", classes, "-o", file, "demo.K::dot", "demo.K::lanes", "demo.K::hidden"));
    String text = Files.readString(file);
    assertEquals(3, IrParser.parse(text, new Machine("x86-64", Set.of())).size());
    assertTrue(text.contains("i32x8 = vector_load"), text);
    assertTrue(text.matches("(?s).*func @demo_K_lanes[^}]*store.int[^\n]*, 8\n.*"), text);
    assertTrue(Files.readString(directory.resolve("k.h")).contains("demo_K_hidden("));
  }

  @Test
  void badInputIsNamedAndNothingIsWritten() throws IOException {
    Path out = directory.resolve("k.o");
    expect(2, "did you mean 'dot'?", "-o", out, "demo.K::dto");
    expect(2, "did you mean 'demo.K'?", "-o", out, "demo.L::*");
    expect(2, "expected package.Class::method", "-o", out, "demo.K");
    expect(2, "no public static method matches", "-o", out, "demo.K::h*n");
    expect(1, "C can only call a static method", "-o", out, "demo.K::member");
    expect(2, "unknown target 'x86'", "--target", "x86", "-o", out, "demo.K::dot");
    expect(2, "unknown cpu 'z80'", "--cpu", "z80", "-o", out, "demo.K::dot");
    for (String set : List.of("lowering.allocator=a-b", "gcn.group-size=100", "aarch64.deny=it")) {
      String target = set.startsWith("gcn") ? "gcn" : "aarch64";
      expect(
          2,
          "tenon: --set " + set + ": ",
          "--target",
          target,
          "--set",
          set,
          "-o",
          out,
          "demo.K::dot");
    }
    expect(2, "no such file or directory", "-o", directory.resolve("no/k.o"), "demo.K::dot");
    expect(2, "the header needs that name", "-o", directory.resolve("k.h"), "demo.K::dot");
    expect(2, "not a regular file", "-o", directory, "demo.K::dot");
    try (Stream<Path> files = Files.list(directory)) {
      assertEquals(List.of(), files.toList());
    }
  }

  @Test
  void aDamagedClassFileIsNamed() throws IOException {
    byte[] bytes = Files.readAllBytes(classes.resolve("demo/K.class"));
    Path file = Files.createDirectory(directory.resolve("demo")).resolve("K.class");
    Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    expect(
        2,
        "demo.K: its class file is unusable",
        "-cp",
        directory,
        "-o",
        directory.resolve("k.o"),
        "demo.K::*");
  }

  private static void expect(int status, String words, Object... arguments) {
    Tool.Result result = Tenon.attempt("-cp", classes, List.of(arguments));
    assertEquals(status, result.status(), result.error());
    assertTrue(
        result.error().startsWith("tenon: ") && result.error().contains(words), result.error());
    assertEquals(1, result.error().lines().count(), result.error());
  }
}
