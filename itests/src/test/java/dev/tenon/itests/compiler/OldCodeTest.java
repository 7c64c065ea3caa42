package dev.tenon.itests.compiler;

import static dev.tenon.itests.compiler.Probed.PLAIN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.tenon.itests.live.RunningJvm;
import dev.tenon.itests.live.TestBundle;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of the code of earlier generations, and of the methods that they left out. */
class OldCodeTest {
  private static final String DECLINE_SECOND =
      "if (function.name().contains(\"::second\")) throw new Declined(\"too odd\", false);";

  /** Asks for a stub of some no-ops, and publishes its address. */
  private static final String STUB =
      """
      byte[] bytes = new byte[%d];
      Arrays.fill(bytes, (byte) 0x90);
      long address = ((dev.tenon.hotspot.link.HotSpotCompilation) function.compilation())
          .stub(getClass(), "probe", () -> new MachineCode(bytes, 16, List.of(), Map.of()));
      System.setProperty("stub.%s", Long.toString(address));
      """;

  @TempDir Path directory;

  @Test
  void runningFramesLeaveOldCodeAndNoMethodIsLeftOutForGood() throws Exception {
    try (Probed probed = new Probed("old-code", directory)) {
      probed.with(TestBundle.phase("picky", DECLINE_SECOND));
      probed.with("--pipeline", probed.manifest("aaa", "phase: picky, after: parser"));
      RunningJvm jvm = probed.startApart("--strict");
      probed.await("value loop", "aaa");
      RunningJvm.await("it is declined", () -> jvm.status().contains("too odd"));
      assertEquals(PLAIN, jvm.ask("value second"));

      for (String mark : new String[] {"bbb", "ccc"}) {
        jvm.order("apply", probed.manifest(mark));
        probed.await("value loop", mark);
        probed.await("value first", mark);
        probed.await("value second", mark);
      }

      jvm.order("off");
      RunningJvm.await("all code has gone", () -> jvm.count("retiring") == 0);
      jvm.ask("load");
      for (String probe : new String[] {"loop", "first", "second", "late"}) {
        probed.await("value " + probe, PLAIN);
      }
      RunningJvm.await(
          "it is hot", () -> probed.log().contains("declined applications.Probes::first()I: off"));

      jvm.order("apply", probed.manifest("ddd"));
      for (String probe : new String[] {"loop", "first", "second", "late"}) {
        probed.await("value " + probe, "ddd");
      }
      probed.await("unload", "true");
      probed.finish();
    }
  }

  @Test
  void aStubIsInstalledOnceForEachContentWhateverIsReplaced() throws Exception {
    try (Probed probed = new Probed("stubs", directory)) {
      probed.with(TestBundle.phase("stubber", STUB.formatted(8, "first")));
      probed.with("--pipeline", probed.manifest("aaa", "phase: stubber, after: parser"));
      RunningJvm jvm = probed.startApart("--strict");
      probed.await("value first", "aaa");

      jvm.order("install", probed.jar(TestBundle.phase("stubber", STUB.formatted(16, "changed"))));
      jvm.order(
          "install",
          probed.jar(TestBundle.phase("stubber", STUB.formatted(8, "same"))),
          TestBundle.rebuilt("host-hotspot", "new", directory.resolve("host.jar")));
      long first = Long.parseLong(jvm.ask("property stub.first"));
      assertNotEquals(first, Long.parseLong(jvm.ask("property stub.changed")));
      assertEquals(first, Long.parseLong(jvm.ask("property stub.same")));

      jvm.order("apply", probed.manifest("bbb"));
      probed.await("value first", "bbb");
      probed.finish();
    }
  }
}
