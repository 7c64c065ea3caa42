package dev.tenon.itests.compiler;

import static dev.tenon.itests.compiler.Probed.PLAIN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tenon beside C2. The probes' caller is one loop that never ends, and would inline them all. */
class OnlyTest {
  private static final String FIRST = "applications.Probes::first()I";

  @TempDir Path directory;

  private static List<String> compiled(Probed probed) throws Exception {
    return Pattern.compile("compiled (\\S+):")
        .matcher(probed.log())
        .results()
        .map(line -> line.group(1))
        .toList();
  }

  @Test
  void matchesRunTenonsCodeAndGetItBackAndTheRestRunsC2s() throws Exception {
    try (Probed probed = new Probed("only", directory)) {
      probed.with("--only", "applications.Probes::first*").with("--only", "app*$Late::getAsInt()I");
      probed.with("--pipeline", probed.manifest("aaa"));
      RunningJvm jvm =
          probed.start(
              "-XX:CompileCommand=dontinline,applications.Probes::second",
              // Inlined into the running loop, its check of the class would keep that loaded.
              "-XX:CompileCommand=dontinline,applications.Probes::callLate");
      probed.await("value first", "aaa");
      probed.await("top-tier second", "true");
      assertEquals(PLAIN, jvm.ask("value second"));
      assertEquals(PLAIN, jvm.ask("value loop"));
      RunningJvm.await(
          "one match is inlined into the other",
          () -> probed.log().contains("Probes::firstHelper()I: inlined"));

      int before = compiled(probed).lastIndexOf(FIRST);
      jvm.ask("surprise");
      RunningJvm.await("it is compiled again", () -> compiled(probed).lastIndexOf(FIRST) > before);
      probed.await("value first", "aaa");

      jvm.ask("load");
      probed.await("value late", "aaa");

      jvm.order("apply", probed.manifest("bbb"));
      probed.await("value first", "bbb");
      probed.await("value late", "bbb");

      jvm.order("off");
      RunningJvm.await("all code has gone", () -> jvm.count("retiring") == 0);
      probed.await("top-tier first", "true");
      probed.await("value first", PLAIN);

      jvm.order("apply", probed.manifest("ccc"));
      probed.await("value first", "ccc");
      probed.await("value late", "ccc");
      probed.await("unload", "true");

      for (String method : compiled(probed)) {
        assertTrue(method.contains("Probes::first") || method.contains("$Late::getAsInt"), method);
      }
      assertEquals(0, jvm.count("failed"));
      probed.finish();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a.B::c, a.B::c",
    "a.B::<init>(Ljava/lang/String;)V, a.B::<init>(Ljava/lang/String;)V",
    "*B$C*::get*(*)V, *B$C*::get*",
    "a.*.b.*::get*Name, *.b.*::*Name",
    "a**::**, *::*"
  })
  void hotSpotIsToldNotToInlineMatchesInPatternsThatItTakes(String pattern, String command)
      throws Exception {
    String flags = RunningJvm.tenon("--only", pattern, "flags").output();
    assertTrue(
        List.of(flags.replace("'", "").strip().split(" ", -1))
            .contains("-XX:CompileCommand=dontinline," + command),
        flags);
    assertFalse(flags.contains("UseJVMCICompiler"), flags);
    assertEquals(0, RunningJvm.tenon("--only", pattern, "java", "--version").status());
  }

  @Test
  void aBadPatternOrCollectorStopsTheLaunch() throws Exception {
    assertEquals(
        new Result(
            2, "", "tenon: --only Foo: expected package.Class::method, with * as wildcard\n"),
        RunningJvm.tenon("--only", "Foo", "java", "--version"));
    Result result = RunningJvm.tenon("--only", "a.B::c", "java", "-XX:+UseZGC", "--version");
    assertEquals(2, result.status());
    assertTrue(result.error().contains("the Z collector"), result.error());
  }
}
