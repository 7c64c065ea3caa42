package dev.tenon.target.gcnisa.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class MirTextTest {
  private static final String EVERYTHING =
      """
      kernel "a \\"name\\"" gfx90a allocated vgprs(4) sgprs(8) vcc lds(64) scratch(4) waves(8)
      b0: top_level logical_succs(b1) linear_succs(b1) live_in()
        %0:s2@s[0:1], %1:v2b@v0.2, %2:lv1@v3 = p_start
        %3:v2 = p_create_vector -1:b8, 0x3c00:b16, undef:v1b, #0
        s[2:3] = s_getpc_b64 &"a table" "K.java:1\\012"
        %4:s2@vcc, scc = s_and_b64 %0:s2@s[0:1]!, 0x3ff0000000000000:b64
      b1: depth(1) logical_preds(b0) linear_preds(b0, b1) linear_succs(b1) live_in(%1, %2)
        v1.1:v1b = v_mov_b32.sdwa flat_scratch_hi src0_sel(BYTE_2) dst_sel(BYTE_0) dst_unused(2)
        v0 = v_pk_add_f16 m0, v1 opsel_hi(0)
        off = global_atomic_add v[0:1], off, a3 offset(-8)
        s[0:1] = s_mov_b64 src_shared_base:s2
        s_nop imm(3)
        s_branch -> b1
      """;

  @Test
  void roundTrips() {
    assertEquals(EVERYTHING, MirText.print(MirText.parse(EVERYTHING)));
  }

  @Test
  void readsWhatWindowsSaves() {
    String saved = "\uFEFF" + EVERYTHING.replace("\n", "\r\n");
    assertEquals(EVERYTHING, MirText.print(MirText.parse(saved)));
  }

  @Test
  void takesShorthands() {
    String text =
        """
        kernel k ssa ; The caller names the chip.
        b0: linear(b1)
          %0:v1 = v_mov_b32 1.5
        b1:
          p_use %0
        """;
    assertEquals(
        """
        kernel k gfx803 ssa
        b0: linear_succs(b1)
          %0:v1 = v_mov_b32 0x3fc00000
        b1: linear_preds(b0)
          p_use %0:v1
        """,
        MirText.print(MirText.parse(text, Chip.GFX803).getFirst()));
  }

  @Test
  void anErrorSaysWhereAndWhy() {
    assertEquals("3:6: Tenon knows no opcode v_frob", error("v0 = v_frob v1"));
    assertEquals("3:7: the first mention of %1 needs a class, as in %1:v1", error("p_use %1"));
    assertEquals("3:13: there is no block b9", error("s_branch -> b9"));
    assertEquals("3:1: there is no such register", error("s102 = s_mov_b32 0"));
    assertEquals("3:7: this string does not end", error("s_nop \"K.java"));
    assertEquals("3:1: b0 is defined twice", error("b0:"));
  }

  @Test
  void renumberingMovesAPhisInputsWithTheirEdges() {
    Kernel kernel =
        MirText.parse(
            "kernel k gfx900 ssa\nb0: linear(b2)\nb1: linear(b2)\nb2:\n%0:s1 = p_linear_phi 10, 11");
    Collections.swap(kernel.blocks(), 0, 1);
    kernel.renumber();
    assertEquals(
        List.of(Operand.constant(11), Operand.constant(10)),
        kernel.blocks().getLast().instructions().getFirst().operands());
  }

  private static String error(String line) {
    return assertThrows(
            MirSyntaxException.class, () -> MirText.parse("kernel k gfx900 ssa\nb0:\n" + line))
        .getMessage();
  }
}
