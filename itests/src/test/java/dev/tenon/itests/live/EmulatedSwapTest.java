package dev.tenon.itests.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.runtime.control.Reply;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Swaps the target of an AArch64 JVM under qemu, while a load checks its own results. */
@Tag("long")
class EmulatedSwapTest {
  /** A variant that makes the lower half of the probe's number 0x7777. */
  private static final String SKEWED_TARGET =
      """
      public class Skewed implements Target {
        private final Target base = new dev.tenon.target.aarch64.A64Target();
        public Description description() {
          return Description.of("skewed", "Miscompiles one constant.")
              .requiring(Description.LOWERED, Description.RESHAPED);
        }
        public boolean supports(Op op, Kind kind, Machine machine) {
          return base.supports(op, kind, machine);
        }
        public Forms forms(Machine machine) {
          return base.forms(machine);
        }
        public List<Pass> passes() {
          List<Pass> passes = new ArrayList<>(base.passes());
          passes.add(Pass.of(Description.of("skew", "Patches.").requiring(Description.ENCODED),
              (unit, context) -> {
                var bytes = java.nio.ByteBuffer.wrap(unit.code().bytes())
                    .order(java.nio.ByteOrder.LITTLE_ENDIAN);
                for (int i = 0; i < bytes.limit(); i += 4) {
                  int movz = 0x52800000 | 0x2468 << 5;
                  if ((bytes.getInt(i) & ~31) == movz && unit.function().name().contains("probe")) {
                    bytes.putInt(i, bytes.getInt(i) ^ (0x2468 ^ 0x7777) << 5);
                  }
                }
              }));
          return passes;
        }
      }
      """;

  @Test
  void theTargetIsSwappedUnderLoad(@TempDir Path directory) throws Exception {
    Path skewed =
        new TestBundle("vendor.skewed")
            .component("Skewed", "Target", SKEWED_TARGET)
            .build(directory.resolve("skewed.jar"));
    try (RunningJvm jvm = Loaded.start(Jdk.AARCH64, "swap-aarch64")) {
      Loaded.awaitRecovery(jvm);
      assertEquals("13572468", jvm.ask("probe"));

      Reply refusal = jvm.send("apply", manifest(directory, "x86-64"));
      assertTrue(refusal.text().contains("x86-64 cannot run here, on aarch64"), refusal.text());

      jvm.order("install", skewed);
      jvm.order("apply", manifest(directory, "skewed"));
      awaitProbe(jvm, "13577777");

      // The variant and the linkage import from this bundle, and would fail on its old types.
      jvm.order("install", TestBundle.rebuilt("aarch64", "new", directory.resolve("new.jar")));
      awaitProbe(jvm, "13577777");

      jvm.order("rollback", 1);
      awaitProbe(jvm, "13572468");
      Loaded.finish(jvm);
    }
  }

  private static Path manifest(Path directory, String target) throws Exception {
    String text = "version: 1\nextends: default\ntarget: " + target + "\n";
    return Loaded.write(directory, target + ".yaml", text);
  }

  private static void awaitProbe(RunningJvm jvm, String number) throws Exception {
    Loaded.awaitRecovery(jvm);
    jvm.awaitAlive("the probe gives " + number, () -> jvm.ask("probe").equals(number));
  }
}
