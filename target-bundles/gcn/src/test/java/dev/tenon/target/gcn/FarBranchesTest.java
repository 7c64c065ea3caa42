package dev.tenon.target.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.target.gcn.lower.FarBranches;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.binary.Assembler;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.object.Input;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;

class FarBranchesTest {
  private static final int ADDITIONS = 19_000;

  @Test
  void aLoopAndASkipWorkBeyondABranchsReach() {
    Kernel kernel = loop(ADDITIONS);
    assertThrows(IllegalArgumentException.class, () -> new Assembler(kernel));
    FarBranches.relay(kernel);
    byte[] out = new byte[Integer.BYTES];
    Launch.runFinished(kernel, EnumSet.of(Input.KERNARG_SEGMENT_PTR), out);
    assertEquals(
        2 * ADDITIONS * 1000, ByteBuffer.wrap(out).order(ByteOrder.LITTLE_ENDIAN).getInt());
  }

  @Test
  void shortCodeStaysAsItIs() {
    Kernel kernel = loop(3);
    FarBranches.relay(kernel);
    assertEquals(Listings.lines(loop(3)), Listings.lines(kernel));
  }

  /** Three turns, of which the second skips the additions. */
  private static Kernel loop(int additions) {
    return Listings.parse(
        Chip.GFX900,
        Stage.FINAL,
        """
        b0: linear(b1)
          s[2:3] = s_load_dwordx2 s[0:1], off
          s_waitcnt imm(0)
          s4 = s_mov_b32 3
          s5 = s_mov_b32 0
        b1: linear(b2, b3)
          scc = s_cmp_eq_u32 s4, 2
          s_cbranch_scc1 scc -> b3
        b2: linear(b3)
          %s
        b3: linear(b1, b4)
          s4, scc = s_sub_u32 s4, 1
          scc = s_cmp_eq_u32 s4, 0
          s_cbranch_scc0 scc -> b1
        b4:
          v0 = v_mov_b32 0
          v1 = v_mov_b32 s5
          global_store_dword v0, s[2:3], v1
          s_endpgm
        """
            .formatted("s5, scc = s_add_u32 s5, 1000\n".repeat(additions)));
  }
}
