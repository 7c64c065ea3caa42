package dev.tenon.itests.manifest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.TestBundle;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A vendor's passes and a manifest that uses them, through the commands and in a running JVM. */
class ManifestCommandsTest {
  private static final String CENSUS =
      """
      import dev.tenon.codegen.mir.MachineFunction;
      public class Census implements Pass {
        static final Option<Integer> SCALE = Option.integer("scale", 1, 1, 9, "A factor.");
        public Description description() {
          return Description.of("census", "Counts values.")
              .withOptions(SCALE).requiring(Description.SELECTED);
        }
        public void run(CodeUnit unit, Context context) {
          int values = unit.get(MachineFunction.class).valueCount();
          context.remark(null, "scale " + context.option(SCALE) + ", values " + values);
        }
      }
      """;

  private static final String ALLOCATOR =
      """
      import dev.tenon.codegen.pass.Passes;
      public class Allocator implements Pass {
        public Description description() {
          return Description.of("own-allocation", "Allocates.")
              .requiring(Description.SELECTED).providing(Description.ALLOCATED);
        }
        public void run(CodeUnit unit, Context context) {
          Passes.ALLOCATION.run(unit, context);
          context.remark(null, "allocated by the vendor");
        }
      }
      """;

  private static final String MANIFEST =
      """
      version: 1
      extends: minimal
      bundles:
        - {path: ../the vendor.jar, sha256: "%s"}
      methods:
        - match: Sums::edited
          pipeline:
            phases: [parser, repeat: {max: 5, phases: [canonicalizer]}, lowering, reshaping]
            target: {cpu: x86-64}
            disable: [allocation]
            insert:
              - {phase: census, after: selection, options: {scale: 7}}
              - {phase: own-allocation, after: allocation}
      """;

  private static final String PROGRAM =
      """
      public class Sums {
        static int edited(int x) { return Integer.bitCount(x) + x * 2; }
        static int plain(int x) { return x * 3; }
        public static void main(String[] arguments) {
          long sum = 0;
          for (int i = 0; i < 65536; i++) { sum += edited(i) + plain(i); }
          harness.CompileQueue.awaits("Sums::edited");
          harness.CompileQueue.awaits("Sums::plain");
          System.out.print(sum);
        }
      }
      """;

  @TempDir static Path directory;
  private static String hash;

  @BeforeAll
  static void writeTheFiles() throws Exception {
    Path jar =
        new TestBundle("vendor.passes")
            .component("Census", "Pass", CENSUS)
            .component("Allocator", "Pass", ALLOCATOR)
            .build(directory.resolve("the vendor.jar"));
    hash =
        HexFormat.of()
            .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(jar)));
    Files.createDirectory(directory.resolve("my settings"));
    save("my settings/mine.yaml", MANIFEST.formatted(hash));
  }

  @Test
  void aRuleGivesOneMethodAVendorsPassAndAllocator() throws Exception {
    Path source = Files.writeString(directory.resolve("Sums.java"), PROGRAM);
    String classPath = directory + ":" + Programs.CLASSES;
    Programs.tool("javac", "-cp", classPath, "-d", directory.toString(), source.toString());
    Result result =
        tenon(
            "--pipeline=my settings/mine.yaml",
            "--strict",
            "--verify",
            "--stats=stats.json",
            "--log=log",
            "--log-filter=Sums::*",
            "java",
            "-Xbatch",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline,Sums::*",
            "-cp",
            classPath,
            "Sums");
    long expected = 16L * 32768 + 5L * 65535 * 32768;
    assertEquals(new Result(0, String.valueOf(expected), ""), result);

    String log = Files.readString(directory.resolve("log"));
    assertTrue(log.contains("compiled Sums::plain(I)I"), log);
    assertTrue(log.contains("compiled Sums::edited(I)I"), log);
    for (String remark : List.of("scale 7, values [1-9]\\d*", "allocated by the vendor")) {
      List<String> lines = log.lines().filter(line -> line.matches(".*" + remark)).toList();
      assertFalse(lines.isEmpty(), log);
      assertTrue(lines.stream().allMatch(line -> line.contains("Sums::edited")), log);
    }
    String statistics = Files.readString(directory.resolve("stats.json"));
    for (String pass : List.of("selection", "census", "own-allocation", "allocation", "encoding")) {
      assertTrue(statistics.contains('"' + pass + "\": "), statistics);
    }
  }

  @Test
  void whatShowPrintsIsAManifestWithTheSameMeaning() throws Exception {
    Result shown = tenon("pipeline", "show", "my settings/mine.yaml");
    assertEquals(0, shown.status(), shown.error());
    assertFalse(shown.output().contains("extends"), shown.output());
    assertTrue(shown.output().contains("scale: 7"), shown.output());
    save("shown.yaml", shown.output());
    assertEquals(shown, tenon("pipeline", "show", "shown.yaml"));
  }

  @Test
  void checkKnowsABundleFromEitherSideOfTheCommand() throws Exception {
    save("bare.yaml", "version: 1\nextends: default\ninsert: [{phase: census, after: selection}]");
    Result refused = tenon("pipeline", "check", "bare.yaml");
    assertEquals(2, refused.status());
    assertTrue(refused.error().startsWith("tenon: bare.yaml:3: unknown pass 'census'"));
    Result accepted = new Result(0, "bare.yaml: ok\n", "");
    assertEquals(accepted, tenon("pipeline", "check", "--bundle", "the vendor.jar", "bare.yaml"));
    assertEquals(accepted, tenon("--bundle", "the vendor.jar", "pipeline", "check", "bare.yaml"));
  }

  @Test
  void checkRefusesAnotherMachinesTarget() throws Exception {
    save("foreign.yaml", "version: 1\nextends: minimal\ntarget: aarch64\n");
    assertEquals(
        new Result(2, "", "tenon: foreign.yaml:3: code for aarch64 cannot run here, on x86-64\n"),
        tenon("pipeline", "check", "foreign.yaml"));
  }

  @Test
  void checkRefusesAWrongHashAtItsLine() throws Exception {
    save("my settings/wrong.yaml", MANIFEST.formatted("0".repeat(64)));
    Result result = tenon("pipeline", "check", "my settings/wrong.yaml");
    assertEquals(2, result.status());
    assertTrue(result.error().startsWith("tenon: my settings/wrong.yaml:4: "), result.error());
    assertTrue(result.error().contains(hash), result.error());
  }

  @Test
  void bundlesListsTheHostsPhasesTheTargetsPassesAndAVendorsOptions() throws Exception {
    String listing = tenon("bundles", "my settings/mine.yaml").output();
    for (String line :
        List.of(
            "\n  phase lowering: ",
            "\n  target x86-64: ",
            "\n    pass allocation: ",
            "\nvendor.passes 1.0.0\n",
            "\n  sha256 " + hash,
            "\n    option scale = 1 (a whole number from 1 to 9): A factor.\n")) {
      assertTrue(listing.contains(line), listing);
    }
  }

  @Test
  void theShippedSchemaKnowsTheShippedOptionsAndAnotherKnowsAVendors() throws Exception {
    String shipped = Files.readString(Programs.HOME.resolve("pipelines/manifest.schema.json"));
    assertTrue(shipped.contains("\"max-depth\"") && shipped.contains("\"lowering\""), shipped);
    assertFalse(shipped.contains("\"scale\""));
    String own = tenon("pipeline", "schema", "--bundle", "the vendor.jar").output();
    assertTrue(own.contains("\"scale\""), own);
  }

  @Test
  void inAnAsciiLocaleAPathWithAccentsIsRefusedWithTheCure() throws Exception {
    ProcessBuilder check =
        Programs.process("manifest", List.of(Programs.TENON, "pipeline", "check", "é.yaml"));
    check.environment().put("LC_ALL", "C");
    Result result = Programs.run(check);
    assertEquals(2, result.status());
    assertTrue(result.error().endsWith("set LC_ALL=C.UTF-8\n"), result.error());
  }

  /** As Notepad would. */
  private static void save(String name, String text) throws IOException {
    Files.writeString(
        directory.resolve(name), "\uFEFF" + text.replace("\n", "\r\n"), StandardCharsets.UTF_16LE);
  }

  private static Result tenon(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(Programs.TENON));
    command.addAll(List.of(arguments));
    return Programs.run(Programs.process("manifest", command).directory(directory.toFile()));
  }
}
