package dev.tenon.target.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcn.timing.NoOps;
import dev.tenon.target.gcn.timing.Waits;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Stage;
import org.junit.jupiter.api.Test;

/** Each case is the finished code. The passes get it without its waits and no-ops. */
class TimingTest {
  @Test
  void laterLoadsStayInFlight() {
    check(
        Chip.GFX900,
        """
        b0:
          v2 = global_load_dword v[0:1], off
          v3 = global_load_dword v[0:1], off offset(4)
          v4 = ds_read_b32 v5
          vmcnt(1)
          global_store_dword v[0:1], off, v2
          vmcnt(1) lgkmcnt(0)
          v3 = v_add_u32 1, v3
          v4 = v_mov_b32 0
          s_endpgm
        """);
  }

  @Test
  void aScalarLoadLeavesNoOrderInItsCounter() {
    check(
        Chip.GFX900,
        """
        b0:
          s2 = s_load_dword s[0:1], off
          v1 = ds_read_b32 v0
          v2 = ds_read_b32 v0
          lgkmcnt(0)
          v3 = v_mov_b32 v1
          s_endpgm
        """);
  }

  @Test
  void aJoinWaitsForItsWorstPath() {
    check(
        Chip.GFX900,
        """
        b0: linear(b1, b2)
          v2 = global_load_dword v[0:1], off
          v3 = global_load_dword v[0:1], off
          s_cbranch_scc1 scc -> b2
        b1: linear(b2)
          v4 = global_load_dword v[0:1], off
        b2:
          vmcnt(1)
          v5 = v_mov_b32 v2
          s_endpgm
        """);
  }

  @Test
  void aLoopWaitsInsideOnlyForItsOwnLoads() {
    check(
        Chip.GFX900,
        """
        b0: linear(b1)
          s2 = s_load_dword s[0:1], off
          lgkmcnt(0)
        b1: linear(b1, b2)
          vmcnt(0)
          v3 = v_add_u32 s2, v2
          v2 = global_load_dword v[0:1], off
          s_cbranch_scc1 scc -> b1
        b2:
          s_endpgm
        """);
  }

  @Test
  void aJumpBackFromTheEndIsNoLoop() {
    check(
        Chip.GFX900,
        """
        b0: linear(b1, b3)
          v2 = global_load_dword v[0:1], off
          s_cbranch_execz exec -> b3
        b1: linear(b2)
          v3 = v_mov_b32 0
        b2:
          vmcnt(0)
          v3 = v_mov_b32 v2
          s_endpgm
        b3: linear(b2)
          s_branch -> b2
        """);
  }

  @Test
  void aBarrierWaitsForWritesOnEveryChip() {
    check(
        Chip.GFX942,
        """
        b0:
          ds_write_b32 v0, v1
          lgkmcnt(0)
          s_barrier
          s_barrier
          s_endpgm
        """);
  }

  @Test
  void aHazardReachesAlongABackEdge() {
    check(
        Chip.GFX900,
        """
        b0: linear(b1)
          s3 = s_mov_b32 0
        b1: linear(b1, b2)
          s_nop imm(3)
          global_store_dword v0, s[2:3], v1
          s2 = v_readfirstlane_b32 v0
          s_cbranch_scc1 scc -> b1
        b2:
          s_endpgm
        """);
  }

  @Test
  void aClauseThatOverwritesItsSourceIsBrokenWhereItMayBeReplayed() {
    String code =
        """
        b0:
          v2 = flat_load_dword v[0:1], off
          s_nop
          v0 = flat_load_dword v[0:1], off
          s_endpgm
        """;
    check(Chip.GFX900, code);
    check(Chip.GFX803, code.replace("  s_nop\n", ""));
  }

  private static void check(Chip chip, String finished) {
    Kernel kernel =
        Listings.parse(chip, Stage.LOWERED, finished.replaceAll(".*(cnt\\(|s_nop).*\n", ""));
    Waits.insert(kernel);
    NoOps.insert(kernel);
    assertEquals(finished.replaceAll("b0:.*\n| linear.*|  ", ""), Listings.lines(kernel));
  }
}
