package dev.tenon.target.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcn.schedule.LoadScheduling;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Stage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each case gives the new order by the instructions' old positions. */
class LoadSchedulingTest {
  private static final String TWO_LOADS =
      """
      %2:v1 = global_load_dword %1, %0
      %3:v1 = v_mul_f32 2.0, %2
      %4:v1 = v_add_u32 64, %1
      BETWEEN
      %5:v1 = global_load_dword %4, %0
      p_use %3, %5
      """;

  @Test
  void independentLoadsBecomeAClause() {
    assertEquals(List.of(2, 0, 3, 1, 4), order(TWO_LOADS.replace("BETWEEN", "")));
  }

  @Test
  void aLoadTakesItsCheckAlong() {
    String check = "%6:s2 = v_cmp_gt_u32 9, %4\nexec = s_mov_b64 %6";
    assertEquals(List.of(0, 2, 3, 4, 5, 1, 6), order(TWO_LOADS.replace("BETWEEN", check)));
  }

  @Test
  void aVoteIsTakenBeforeTheCheckThatFollowedIt() {
    String vote =
        """
        %6:s2 = v_cmp_gt_u32 9, %3
        %7:s2 = v_cmp_gt_u32 9, %4
        exec = s_mov_b64 %7
        """;
    assertEquals(List.of(0, 1, 2, 3, 4, 5, 6, 7), order(TWO_LOADS.replace("BETWEEN", vote)));
  }

  @Test
  void aLoadPassesNoStoreAndNoBarrier() {
    for (String obstacle : List.of("global_store_dword %1, %0, %3", "s_barrier")) {
      assertEquals(List.of(0, 1, 2, 3, 4, 5), order(TWO_LOADS.replace("BETWEEN", obstacle)));
    }
  }

  @Test
  void aLoadStaysWhereMovingItWouldCostAWave() {
    String code =
        """
        %2:WIDE = p_create_vector undef:WIDE
        %3:v1 = p_extract_vector %2, 0
        %4:v4 = global_load_dwordx4 %1, %0
        p_use %3, %4
        """;
    assertEquals(List.of(2, 0, 1, 3), order(code.replace("WIDE", "v16")));
    assertEquals(List.of(0, 1, 2, 3), order(code.replace("WIDE", "v22")));
  }

  private static List<Integer> order(String body) {
    String frame = "b0:\n%0:s2, %1:v1 = p_start\np_logical_start\nBODY\np_logical_end\ns_endpgm\n";
    Kernel kernel = Listings.parse(Chip.GFX900, Stage.SSA, frame.replace("BODY", body));
    List<Instruction> before = List.copyOf(bodyOf(kernel));
    LoadScheduling.run(kernel, 256);
    return bodyOf(Listings.valid(kernel)).stream().map(before::indexOf).toList();
  }

  private static List<Instruction> bodyOf(Kernel kernel) {
    List<Instruction> code = kernel.blocks().getFirst().instructions();
    return code.subList(2, code.size() - 2);
  }
}
