package dev.tenon.itests.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What starting Tenon costs an application, in work and in heap. */
class BootTest {
  /** Tenon is to hold at most 40 MB, of which the history for explain may take 16 in a big heap. */
  private static final long MOST_HEAP = (40 - 16) << 20;

  /** How long the shim holds a request while Tenon boots. */
  private static final int WAIT_MILLISECONDS = 100;

  @Test
  void aPlainLaunchDoesLittleAndFitsASmallHeap() throws Exception {
    Path log = Programs.WORK.resolve("boot.vm");
    Files.deleteIfExists(log);
    try (RunningJvm jvm =
        new RunningJvm(
            "boot",
            List.of(),
            "-Xmx64m",
            "-XX:+UseG1GC",
            "-XX:CICompilerCount=2",
            "-Xlog:class+load,jit+compilation=debug:file=" + log + ":uptimemillis:filecount=0",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline,applications.Load::*",
            "-XX:CompileCommand=CompileThresholdScaling,applications.Load::*,0.1",
            "applications.Load",
            "1",
            "3000000")) {
      jvm.awaitAlive("the load has top-tier code", () -> jvm.ask("compiled").equals("true"));
      String events = Files.readString(log);
      assertRequestsWaited(events);
      assertTrue(events.contains(" dev.tenon.phase.inliner."));
      for (String unneeded : List.of("dev.tenon.target.gcn", "dev.tenon.aot.", "provider.SHA2 ")) {
        assertFalse(events.contains(unneeded), unneeded + " was loaded");
      }
      long heap = Long.parseLong(jvm.ask("heap"));
      assertTrue(heap < MOST_HEAP, heap + " bytes are in use");

      // What the launch put off is there when it is asked for.
      byte[] jar = Files.readAllBytes(Programs.HOME.resolve("bundles/gcn.jar"));
      String hash = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(jar));
      assertTrue(jvm.status().contains(hash), jvm.status());
      jvm.order("try", "default");
      assertTrue(Files.readString(log).contains("dev.tenon.target.gcn"));
      Loaded.finish(jvm);
    }
  }

  /** Counts the requests that came before the first one reached the compiler. */
  private static void assertRequestsWaited(String events) {
    List<String> lines = events.substring(0, events.indexOf("vm.VmCompilation ")).lines().toList();
    long requests = lines.stream().filter(line -> line.matches("[^:]* 4 +\\S+::.*")).count();
    long milliseconds = Long.parseLong(lines.getLast().replaceAll("\\[(\\d+)ms.*", "$1"));
    assertTrue(
        requests <= 1 + milliseconds / WAIT_MILLISECONDS,
        requests + " requests in " + milliseconds + " ms");
  }

  @Test
  void aManifestIsJudgedByAllTheShippedBundles(@TempDir Path directory) throws Exception {
    Path manifest =
        Loaded.write(directory, "foreign.yaml", "version: 1\nextends: minimal\ntarget: aarch64\n");
    assertEquals(
        new Result(
            2, "", "tenon: " + manifest + ":3: code for aarch64 cannot run here, on x86-64\n"),
        RunningJvm.tenon("--pipeline", manifest, "java", "-version"));
  }

  @Test
  void aJvmThatOnlyInterpretsIsNamedAsTheCause() throws Exception {
    String message = "tenon: the JVM only interprets, as under -Xint, so Tenon cannot start\n";
    Result awaited = RunningJvm.tenon("--wait", "java", "-Xint", "-version");
    assertEquals(2, awaited.status());
    assertTrue(awaited.error().endsWith(message), awaited.error());

    Result beside = RunningJvm.tenon("--skip", "A::b", "java", "-Xint", "-version");
    assertEquals(0, beside.status());
    assertTrue(beside.error().contains(message), beside.error());
  }
}
