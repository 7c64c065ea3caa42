package dev.tenon.target.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcn.lower.Lowering;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Stage;
import org.junit.jupiter.api.Test;

/** Which instructions take the place of phis and pseudo instructions. */
class LoweringTest {
  @Test
  void eachChipSwapsAndMovesInItsOwnWay() {
    String copy = "v0, v1, v[2:3] = p_parallel_copy v1, v0, v[4:5]";
    assertEquals(
        """
        v2 = v_mov_b32 v4
        v3 = v_mov_b32 v5
        v0 = v_xor_b32 v1, v0
        v1 = v_xor_b32 v0, v1
        v0 = v_xor_b32 v1, v0
        """,
        straight(Chip.GFX803, copy));
    String swap = "v0, v1 = v_swap_b32 v1, v0\n";
    assertEquals(
        "v[2:3] = v_pk_mov_b32 v[4:5], v[4:5] opsel(2)\n" + swap, straight(Chip.GFX90A, copy));
    assertEquals("v[2:3] = v_mov_b64 v[4:5]\n" + swap, straight(Chip.GFX942, copy));
  }

  @Test
  void aShiftCountLeavesTheLastVgprOfGfx90a() {
    String shift = "v[0:1] = v_lshlrev_b64 v15, v[14:15]";
    String swaps = "v14, v2 = v_swap_b32 v2, v14\nv15, v3 = v_swap_b32 v3, v15\n";
    assertEquals(
        swaps + "v[0:1] = v_lshlrev_b64 v3, v[2:3]\n" + swaps, straight(Chip.GFX90A, shift));
    assertEquals(shift + "\n", straight(Chip.GFX942, shift));
  }

  @Test
  void aScalarCycleGoesThroughM0() {
    String copy = "s0, s1 = p_parallel_copy s1, s0";
    String moves = "m0 = s_mov_b32 s0\ns0 = s_mov_b32 s1\ns1 = s_mov_b32 m0\n";
    assertEquals(moves, straight(Chip.GFX900, copy));
    assertEquals(moves + "m0 = s_mov_b32 -1\n", straight(Chip.GFX803, copy));
  }

  @Test
  void partsThatAreInPlaceCostNothing() {
    assertEquals(
        """
        v3 = v_mov_b32 0
        s7 = s_mov_b32 s3
        s4 = v_readfirstlane_b32 v2
        s5 = v_readfirstlane_b32 v3
        """,
        straight(
            Chip.GFX900,
            """
            v[2:4] = p_create_vector v2, 0, undef:v1
            s[0:1], s2, s7 = p_split_vector s[0:3]
            v3 = p_extract_vector v[2:4], 1
            s[4:5] = p_as_uniform v[2:3]\
            """));
  }

  @Test
  void encodingsShrink() {
    assertEquals(
        """
        vcc = v_cmp_lt_i32 s0, v1
        s[2:3] = v_cmp_lt_i32.vop3 s0, v1
        v2 = v_fmac_f32 s0, v1, v2
        v2 = v_fma_f32 v1, s0, v2 neg(1)
        s1 = s_movk_i32 imm(-300)
        s1, scc = s_addk_i32 s1 imm(300)
        s2, scc = s_add_i32 s1, 300
        scc = s_cmpk_eq_i32 s1 imm(-300)
        """,
        straight(
            Chip.GFX906,
            """
            vcc = v_cmp_lt_i32.vop3 s0, v1
            s[2:3] = v_cmp_lt_i32.vop3 s0, v1
            v2 = v_fma_f32 v1, s0, v2
            v2 = v_fma_f32 v1, s0, v2 neg(1)
            s1 = p_parallel_copy -300
            s1, scc = s_add_i32 s1, 300
            s2, scc = s_add_i32 s1, 300
            scc = s_cmp_eq_u32 s1, -300\
            """));
  }

  @Test
  void aLogicalPhiIsCopiedUnderItsLanesMaskAndAShortLoopIsRotated() {
    assertEquals(
        """
        v1 = v_mov_b32 7
        s0 = s_mov_b32 0
        b1:
        s1, scc = s_add_i32 s0, 1
        v1 = v_mov_b32 v2
        vcc, exec = v_cmpx_lt_i32 s1, v0
        s_cbranch_execz exec -> b3
        b2:
        s0 = s_mov_b32 s1
        s1, scc = s_add_i32 s0, 1
        v1 = v_mov_b32 v2
        vcc, exec = v_cmpx_lt_i32 s1, v0
        s_cbranch_execnz exec -> b2
        b3:
        s_endpgm
        """,
        lower(
            Chip.GFX900,
            """
            b0: logical(b1) linear(b1)
              p_logical_start
              p_logical_end
            b1: logical(b1) linear(b2, b3)
              %0:v1@v1 = p_phi 7, v2
              %1:s1@s0 = p_linear_phi 0, %2:s1@s1
              p_logical_start
              %2:s1@s1, scc = s_add_i32 %1@s0, 1
              p_logical_end
              vcc = v_cmp_lt_i32 %2@s1, v0
              exec = s_mov_b64 vcc
              s_cbranch_execz exec -> b3
            b2: linear(b1)
              s_branch -> b1
            b3:
              s_endpgm
            """));
  }

  @Test
  void emptyBlocksGoAndAHalfWrittenVccIsWrittenAgain() {
    assertEquals(
        """
        vcc_lo = s_mov_b32 s0
        vcc = s_mov_b64 vcc
        s_cbranch_vccz vcc -> b2
        b1:
        v0 = v_mov_b32 1
        b2:
        s_barrier
        s_endpgm
        """,
        lower(
            Chip.GFX900,
            """
            b0: linear(b1, b2)
              vcc_lo = p_parallel_copy s0
              s_cbranch_vccnz vcc -> b2
            b1: linear(b3)
              s_branch -> b3
            b2: linear(b3)
              v0 = v_mov_b32 1
              s_branch -> b3
            b3:
              s_barrier
              s_endpgm
            """));
  }

  @Test
  void aCheckStaysApartJustBeforeMemoryAndItsIdleWayGoesToTheEnd() {
    assertEquals(
        """
        vcc = v_cmp_lt_u32 s0, v0
        exec = s_mov_b64 vcc
        global_store_dword v0, s[2:3], v1
        s_cbranch_execz exec -> b3
        b1:
        s0 = s_mov_b32 1
        b2:
        s_barrier
        s_endpgm
        b3:
        s0 = s_mov_b32 0
        s_branch -> b2
        """,
        lower(
            Chip.GFX900,
            """
            b0: linear(b1, b2)
              vcc = v_cmp_lt_u32 s0, v0
              exec = s_mov_b64 vcc
              global_store_dword v0, s[2:3], v1
              s_cbranch_execnz exec -> b2
            b1: linear(b3)
              s_branch -> b3
            b2: linear(b3)
              s_branch -> b3
            b3:
              %0:s1@s0 = p_linear_phi 0, 1
              s_barrier
              s_endpgm
            """));
  }

  private static String straight(Chip chip, String code) {
    return lower(chip, "b0:\n" + code + "\ns_endpgm\n").replace("s_endpgm\n", "");
  }

  private static String lower(Chip chip, String blocks) {
    Kernel kernel = Listings.parse(chip, Stage.ALLOCATED, blocks);
    Lowering.run(kernel);
    return Listings.lines(kernel);
  }
}
