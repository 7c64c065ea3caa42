package dev.tenon.target.gcn;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.target.gcn.allocate.Allocation;
import dev.tenon.target.gcn.allocate.Demand;
import dev.tenon.target.gcn.allocate.Liveness;
import dev.tenon.target.gcn.lower.Lowering;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Resources;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import dev.tenon.target.gcnisa.op.Vopc;
import dev.tenon.target.gcnisa.text.MirText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Machine IR as text goes in. What comes out must be valid, and must give the same answers. */
class AllocationTest {
  private static final Demand ALL = new Demand(Chip.VGPRS, Chip.SGPRS);
  private static final Demand FEW = new Demand(16, 16);
  private static final int SEEDS = Integer.getInteger("gcn.allocations", 3);
  private static final String START = "b0:\n%0:s2, %1:s1, %2:v1 = p_start\n";

  @Test
  void theSidesOfADivergentBranchShareVgprsButNotSgprs() {
    Kernel kernel =
        parse(
            Chip.GFX900,
            """
            b0: logical(b1, b2) linear(b1)
              %0:s2, %1:s1, %2:v1 = p_start
            b1: logical(b3) linear(b2)
              %3:v1 = v_mov_b32 1
            b2: logical(b3) linear(b3)
              %4:v1 = v_mov_b32 %1
            b3:
              %5:v1 = p_phi %3, %4
              p_use %5
              s_endpgm
            """);
    Liveness liveness = new Liveness(kernel);
    assertEquals("{1, 3}", liveness.liveOut(kernel.blocks().get(1)).toString());
    assertEquals("{1}", liveness.liveIn(kernel.blocks().get(2)).toString());
    assertEquals(1, allocate(kernel, ALL).resources().vgprs());
  }

  @ParameterizedTest
  @EnumSource
  void aPairAndItsHalvesNeedNoMoves(Chip chip) {
    String body =
        """
        %3:v1 = v_not_b32 %2
        %4:v2 = p_create_vector %2, %3
        %5:v2 = v_lshrrev_b64 33, %4
        %6:v1, %7:v1 = p_split_vector %5
        %8:v1 = v_xor_b32 %6, %2
        flat_store_dword %5, off, %8
        flat_store_dword %4, off, %3
        """;
    assertFalse(lowered(straight(chip, body, ALL)).contains("v_mov"));
  }

  @Test
  void aLoopKeepsItsValuesInPlace() {
    String blocks =
        """
        b0: logical(b1) linear(b1)
          %0:s2, %1:s1, %2:v1 = p_start
        b1: depth(1) logical(b2, b3) linear(b2, b3)
          %3:v1 = p_phi %2, %6:v1
          %4:s1 = p_linear_phi %1, %7:s1
          %5:v1 = v_not_b32 %3
          %6 = v_xor_b32 %5, %3
          %7, %8:s1@scc = s_add_u32 %4, 1
          s_cbranch_scc1 %8@scc -> b3
        b2: depth(1) logical(b1) linear(b1)
          s_branch -> b1
        b3:
          p_use %6
          s_endpgm
        """;
    assertFalse(lowered(allocate(parse(Chip.GFX900, blocks), ALL)).contains("_mov"));
  }

  @Test
  void vccGoesToTheShortLivedMasks() {
    String body =
        """
        %3:s2 = v_cmp_lt_u32 1, %2
        %4:v1, %5:s2 = v_add_co_u32 1, %2
        %6:v1, %7:s2 = v_addc_co_u32 0, %4, %5
        %8:v1, %9:s2 = v_add_co_u32 1, %6
        %10:v1 = v_cndmask_b32 0, %8, %3
        """;
    assertEquals(
        List.of(Vopc.of(Vopc.Test.LT, ValueType.U32), Vop2.V_CNDMASK_B32),
        code(straight(Chip.GFX900, body, ALL))
            .filter(Instruction::isVop3)
            .map(Instruction::opcode)
            .toList());
  }

  @Test
  void twoHalvesShareARegisterOnlyWhereALoadKeepsTheOther() {
    String body =
        """
        %3:v2b = ds_read_u16_d16 %2
        %4:v2b = ds_read_u16_d16_hi %2
        %5:v1 = p_create_vector %3, %4
        ds_write_b32 %2, %5
        """;
    assertEquals(2, straight(Chip.GFX900, body, ALL).resources().vgprs());
    assertEquals(3, straight(Chip.GFX906, body, ALL).resources().vgprs());
  }

  @Test
  void loadsThatMayBeReplayedKeepTheirSources() {
    String body =
        """
        %3:v2 = p_create_vector %2, 0
        %4:v2 = p_create_vector %2, 1
        %5:v1 = flat_load_dword %3, off
        %6:v1 = flat_load_dword %4, off
        p_use %5, %6
        """;
    assertEquals(6, straight(Chip.GFX900, body, ALL).resources().vgprs());
    assertEquals(4, straight(Chip.GFX803, body, ALL).resources().vgprs());
  }

  /** All 24 registers are in use, and then every other one is free for six pairs. */
  @Test
  void valuesMoveAsideToKeepAWave() {
    String body =
        lines(10, 22, "%%%d:v2 = v_lshlrev_b64 1, %%0")
            + lines(10, 22, "%%1%d:v1, %%2%<d:v1 = p_split_vector %%%<d")
            + lines(30, 36, "%%%d:v2 = v_lshlrev_b64 2, %%0")
            + lines(10, 22, "p_use %%1%d")
            + lines(30, 36, "p_use %%%d");
    Kernel kernel = straight(Chip.GFX900, body, ALL);
    assertEquals(24, kernel.resources().vgprs());
    assertEquals(10, kernel.resources().waves());
    assertEquals(0, kernel.resources().scratchBytes());
  }

  @Test
  void constantsAreMadeAnewRatherThanSpilled() {
    String body =
        lines(10, 50, "%%%d:v1 = v_mov_b32 %<d") + lines(10, 50, "ds_write_b32 %%2, %%%d");
    assertEquals(0, straight(Chip.GFX900, body, FEW).resources().scratchBytes());
  }

  @Test
  void scalarsAreSpilledToLanesAndNotToMemory() {
    String body = lines(10, 130, "%%%d:s1 = s_mul_i32 %%1, %<d") + lines(10, 130, "p_use %%%d");
    Kernel kernel = straight(Chip.GFX900, body, ALL);
    assertEquals(0, kernel.resources().scratchBytes());
    assertTrue(code(kernel).anyMatch(at -> at.opcode() == Vop3.V_WRITELANE_B32));
  }

  @Test
  void aLargeGroupLeavesFewerRegisters() {
    String body = lines(10, 110, "%%%d:v1 = v_xor_b32 %<d, %%2") + lines(10, 110, "p_use %%%d");
    Kernel kernel = parse(Chip.GFX900, START + body + "s_endpgm\n");
    Allocation.run(kernel, 1024, ALL);
    assertEquals(4, Listings.valid(kernel).resources().waves());
    assertEquals(0, straight(Chip.GFX900, body, ALL).resources().scratchBytes());
  }

  @ParameterizedTest
  @EnumSource(names = {"GFX803", "GFX942"})
  void slotsMayLiePastTheReachOfAnOffset(Chip chip) {
    String text = RandomKernel.write(chip, 0, 2);
    Kernel kernel = allocate(MirText.parse(text.replace(" ssa", " ssa scratch(4040)")), FEW);
    assertTrue(kernel.resources().scratchBytes() > 4096);
    assertArrayEquals(answers(allocate(MirText.parse(text), ALL)), answers(kernel));
  }

  @ParameterizedTest
  @EnumSource
  void randomKernelsGiveTheSameAnswersWithAnyRegisters(Chip chip) {
    for (int seed = chip.ordinal() * SEEDS; seed < (chip.ordinal() + 1) * SEEDS; seed++) {
      String text = RandomKernel.write(chip, seed, 1 + seed % 3);
      Kernel roomy = Listings.valid(MirText.parse(text));
      Demand exact = new Liveness(roomy).peak().max(FEW);
      byte[] expected = answers(allocate(roomy, ALL));
      for (Demand limit : List.of(exact, exact.minus(new Demand(5, 3)).max(FEW), FEW)) {
        Kernel kernel = allocate(MirText.parse(text), limit);
        String name = "seed " + seed + " in " + limit;
        Resources used = kernel.resources();
        assertTrue(new Demand(used.vgprs(), used.sgprs()).fitsIn(limit), name);
        assertArrayEquals(expected, answers(kernel), name);
      }
    }
  }

  private static String lines(int from, int to, String format) {
    return IntStream.range(from, to)
        .mapToObj(i -> String.format(format, i) + "\n")
        .collect(Collectors.joining());
  }

  private static Kernel parse(Chip chip, String blocks) {
    return Listings.valid(MirText.parse("kernel k " + chip + " ssa lds(64)\n" + blocks));
  }

  private static Kernel straight(Chip chip, String body, Demand limit) {
    return allocate(parse(chip, START + body + "s_endpgm\n"), limit);
  }

  private static Kernel allocate(Kernel kernel, Demand limit) {
    Allocation.run(kernel, Chip.LANES, limit);
    return Listings.valid(kernel);
  }

  private static Stream<Instruction> code(Kernel kernel) {
    return kernel.blocks().stream().flatMap(block -> block.instructions().stream());
  }

  private static String lowered(Kernel kernel) {
    Lowering.run(kernel);
    return Listings.lines(kernel);
  }

  private static byte[] answers(Kernel kernel) {
    byte[] out = new byte[Chip.LANES * Integer.BYTES];
    Launch.run(kernel, out);
    return out;
  }
}
