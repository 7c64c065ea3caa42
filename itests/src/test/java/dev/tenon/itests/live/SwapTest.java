package dev.tenon.itests.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Swaps under load: what runs afterwards, and what is left behind. */
class SwapTest {
  private static final int CYCLE = 6;

  /** A variant of the shipped target that puts another number in place of the probe's. */
  private static final String SKEWED_TARGET =
      """
      public class Skewed implements Target {
        private final Target base = new dev.tenon.target.x86.X86Target();
        public Description description() {
          return Description.of("skewed", "Miscompiles one constant.")
              .requiring(Description.LOWERED, Description.RESHAPED);
        }
        public boolean supports(Op op, Kind kind, Machine machine) {
          return base.supports(op, kind, machine);
        }
        public List<Pass> passes() {
          List<Pass> passes = new ArrayList<>(base.passes());
          passes.add(Pass.of(Description.of("skew", "Patches.").requiring(Description.ENCODED),
              (unit, context) -> {
                var bytes = java.nio.ByteBuffer.wrap(unit.code().bytes())
                    .order(java.nio.ByteOrder.LITTLE_ENDIAN);
                for (int i = 0; i + 4 <= bytes.limit(); i++) {
                  if (bytes.getInt(i) == 0x13572468 && unit.function().name().contains("probe")) {
                    bytes.putInt(i, 0xCONSTANT);
                  }
                }
              }));
          return passes;
        }
      }
      """;

  @TempDir Path directory;

  @Test
  void aTargetIsSeenToRunAndIsRolledBack() throws Exception {
    Path manifest =
        Loaded.write(directory, "skewed.yaml", "version: 1\nextends: default\ntarget: skewed\n");
    try (RunningJvm jvm = Loaded.start("swap-target")) {
      Loaded.awaitRecovery(jvm);
      assertEquals("13572468", jvm.ask("probe"));

      assertEquals(
          new Result(
              0,
              "generation 2 is live: install vendor.skewed\nNot in use until a manifest that names it is applied: skewed\n",
              ""),
          jvm.ctl("install", skewed("7777777")));
      assertEquals(0, jvm.ctl("apply", manifest).status());
      assertTrue(jvm.status().contains("\"target\": \"skewed\""), jvm.status());
      awaitProbe(jvm, "7777777");

      // The same name, version and file, with other bytes.
      jvm.order("install", skewed("5555555"));
      awaitProbe(jvm, "5555555");

      // The variant and the linkage import from this bundle, and would fail on its old types.
      jvm.order("install", TestBundle.rebuilt("x86-64", "new", directory.resolve("x86.jar")));
      awaitProbe(jvm, "5555555");

      Files.delete(directory.resolve("skewed.jar"));
      Files.delete(manifest);
      assertEquals(
          new Result(0, "generation 6 is live: rollback to 3\n", ""),
          jvm.ctl("rollback", "--to", 3));
      awaitProbe(jvm, "7777777");

      assertEquals(0, jvm.ctl("off").status());
      RunningJvm.await("C1 has taken over", () -> jvm.ask("probe").equals("13572468"));
      assertEquals("false", jvm.ask("compiled"));
      assertTrue(jvm.order("install", skewed("3333333")).contains("but Tenon is off"));
      assertTrue(jvm.status().contains("\"health\": \"off\""), jvm.status());

      jvm.order("rollback", 1);
      awaitProbe(jvm, "13572468");
      assertFalse(jvm.status().contains("vendor.skewed"), jvm.status());
      Loaded.finish(jvm);
    }
  }

  @Test
  void aDozenSwapsLeaveNoClassLoader() throws Exception {
    try (RunningJvm jvm = Loaded.start("swap-12")) {
      new Swapper(jvm).swap(2 * CYCLE);
      Loaded.finish(jvm);
    }
  }

  @Test
  @Tag("long")
  void memoryLevelsOffOverTwoHundredSwaps() throws Exception {
    List<String> pools = List.of("heap", "metaspace", "code");
    List<List<Long>> samples = new ArrayList<>();
    try (RunningJvm jvm = Loaded.start("swap-200")) {
      Swapper swapper = new Swapper(jvm);
      for (int i = 0; i < 5; i++) {
        swapper.swap(7 * CYCLE);
        List<Long> sample = new ArrayList<>();
        for (String pool : pools) {
          // Freeing replaced code takes a collection to find it unused, and another to sweep it.
          jvm.ask(pool);
          sample.add(Long.parseLong(jvm.ask(pool)) >> 10);
        }
        samples.add(sample);
        System.out.println(swapper.swaps + " swaps: KB of " + pools + " = " + sample);
      }
      try (var copies = Files.list(jvm.socket().resolveSibling("jars"))) {
        assertTrue(copies.count() < 40, "copies outlive the history");
      }
      Loaded.finish(jvm);
    }
    for (int pool = 0; pool < pools.size(); pool++) {
      long middle = samples.get(2).get(pool);
      assertTrue(samples.getLast().get(pool) < middle * 1.1, pools.get(pool) + " in " + samples);
    }
  }

  private Path skewed(String constant) throws Exception {
    return new TestBundle("vendor.skewed")
        .component("Skewed", "Target", SKEWED_TARGET.replace("CONSTANT", constant))
        .build(directory.resolve("skewed.jar"));
  }

  private static void awaitProbe(RunningJvm jvm, String constant) throws Exception {
    Loaded.awaitRecovery(jvm);
    RunningJvm.await("the probe gives " + constant, () -> jvm.ask("probe").equals(constant));
  }

  /** Swaps manifests, phase bundles and the target's bundle in turn. Every jar has new bytes. */
  private final class Swapper {
    /** The generation that the cycles start from. */
    private static final int FIRST = 2;

    private final RunningJvm jvm;
    private final Path manifest;
    private final long loaders;
    private int swaps;

    Swapper(RunningJvm jvm) throws Exception {
      this.jvm = jvm;
      manifest =
          Loaded.write(directory, "acme.yaml", Loaded.WITH_ACME + "bundles:\n  - path: acme.jar\n");
      // The first swap starts the bundles that the launch had no use for.
      jvm.order("apply", "default");
      Loaded.awaitRecovery(jvm);
      loaders = Long.parseLong(jvm.ask("loaders"));
    }

    /** Whole cycles end on the shipped bundles, which need no older generation to fall back on. */
    void swap(int count) throws Exception {
      for (int i = 0; i < count; i++) {
        long compiled = jvm.count("compiled");
        step(swaps++ % CYCLE);
        assertEquals(FIRST + swaps, jvm.count("generation"));
        Loaded.awaitRecovery(jvm);
        assertTrue(jvm.count("compiled") > compiled);
        assertEquals("0", jvm.ask("wrong"));
        if (swaps == CYCLE - 1) {
          assertTrue(Long.parseLong(jvm.ask("loaders")) > loaders, "loaders are not counted");
        }
      }
      RunningJvm.await(
          "the old class loaders are collected",
          () -> Long.parseLong(jvm.ask("loaders")) <= loaders);
    }

    private void step(int step) throws Exception {
      Path jar = directory.resolve("acme.jar");
      switch (step) {
        case 0 -> jvm.order("apply", "minimal");
        case 1 -> {
          TestBundle.phase("acme", "function.name().contains(\"" + swaps + "\");").build(jar);
          jvm.order("apply", manifest);
        }
        case 2 -> jvm.order("install", TestBundle.rebuilt("x86-64", "" + swaps, jar));
        case 3 -> jvm.order("install", TestBundle.rebuilt("parser", "" + swaps, jar));
        case 4 -> {
          String shared = List.of("analyses", "host-hotspot", "codegen").get(swaps / CYCLE % 3);
          jvm.order("install", TestBundle.rebuilt(shared, "" + swaps, jar));
        }
        default -> jvm.order("rollback", FIRST + swaps - CYCLE);
      }
    }
  }
}
