package dev.tenon.target.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Machine;
import dev.tenon.target.gcn.improve.Improvement;
import dev.tenon.target.gcn.kernel.GcnOp;
import dev.tenon.target.gcn.select.Selector;
import dev.tenon.target.gcn.structure.Structure;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.text.MirText;
import dev.tenon.target.gcnvalidator.Validator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Which units and forms are chosen. The tests of the distribution show that the answers are right.
 */
class SelectionTest {
  /** A kernel has %i, the uniform %n, an array %a, and %x from that array. */
  private static final String FRAME =
      """
      func @kernel(%i: i32, %arguments: i64) {
        %a = load.long [offset 0, alias immutable] %arguments, 0
        %n = load.int [offset 8, alias immutable] %arguments, 0
        %wide = zext %i
        %at = shl %wide, 2
        %x = load.int %a, %at
      BODY
        store.int %a, %at, %result
        return
      }
      """;

  private static final String LOOP =
      """
        jump head(0)
      head(%count: i32):
        %next = add %count, 3
        %again = cmp.lt %next, LIMIT
        branch %again, head(%next), done
      done:
        %result = xor %next, %n
      """;

  @Test
  void aUniformLoopStaysInTheScalarUnit() {
    String code = select(Chip.GFX900, LOOP.replace("LIMIT", "%n"));
    has(code, "s_add_i32", "s_cbranch_scc1", "s_xor_b32");
    lacks(code, "exec");
  }

  @Test
  void aUniformCounterDivergesOnceLanesHaveLeftApart() {
    String code = select(Chip.GFX900, LOOP.replace("LIMIT", "%x"));
    has(code, "s_add_i32", "v_cmp_", "p_parallel_copy", "v_xor_b32");
    lacks(code, "s_or_b64");
  }

  @Test
  void aCycleWithTwoEntriesBecomesOneLoop() {
    String body =
        """
          %odd = cmp.lt %x, 0
          branch %odd, first(%x), second(%n)
        first(%p: i32):
          %q = add %p, 1
          jump second(%q)
        second(%r: i32):
          %result = add %r, 2
          %again = cmp.lt %result, %i
          branch %again, first(%result), done
        done:
        """;
    has(select(Chip.GFX900, body), "depth(1)", "p_phi");
  }

  @Test
  void aCheapBranchBecomesAChoice() {
    String body =
        """
          %low = cmp.lt %x, %n
          branch %low, side, meet(%x)
        side:
          %more = add %x, 1000
          jump meet(%more)
        meet(%result: i32):
        """;
    String code = select(Chip.GFX803, body);
    has(code, "v_cndmask_b32", "v_add_co_u32");
    lacks(code, "exec");
  }

  @Test
  void bytesAndHalvesArePickedWhereTheChipCan() {
    has(select(Chip.GFX803, "%high = ushr %x, 24\n%result = xor %high, %i"), "v_xor_b32.sdwa");
    String withScalar = "%high = ushr %x, 24\n%result = xor %high, %n";
    has(select(Chip.GFX900, withScalar), "v_xor_b32.sdwa");
    lacks(select(Chip.GFX803, withScalar), "sdwa");

    String product =
        """
        %high: i32[-32768, 32767] = shr %x, 16
        %low: i32[-32768, 32767] = sext16 %x
        %both = mul %high, %low
        %result = add %both, %i
        """;
    has(select(Chip.GFX900, product), "v_mad_i32_i16", "opsel(1)");
    lacks(select(Chip.GFX803, product), "opsel");
  }

  @Test
  void halvesAreLoadedInPlaceUnlessTheRegistersMayHaveEcc() {
    String body =
        """
        %low = load.char %a, %at
        %high = load.char [offset 6] %a, %at
        %moved = shl %high, 16
        %result = or %moved, %low
        %top = ushr %x, 16
        store.short [offset 8] %a, %at, %top
        """;
    has(select(Chip.GFX900, body), "global_load_short_d16_hi", "v2b", "global_store_short_d16_hi");
    lacks(select(Chip.GFX906, body), "load_short_d16");
    lacks(select(Chip.GFX803, body), "d16");
  }

  @Test
  void aRootOfAFloatNeedsNoDouble() {
    String body =
        """
        %float: f32 = bitcast %x
        %double: f64 = fconvert %float
        %root = sqrt %double
        %rounded: f32 = fconvert %root
        %result: i32 = bitcast %rounded
        """;
    has(select(Chip.GFX900, body), "v_sqrt_f32");
    lacks(select(Chip.GFX900, body), "f64");
  }

  @Test
  void aConstantPrivateAddressNeedsNoRegister() {
    String body =
        """
        %own = frame_address [own, bytes 16]
        %result = load.int %own, 8
        """;
    has(select(Chip.GFX900, body), "p_load_private off, 4, 0 offset(8)");
  }

  @Test
  void aPrivateIndexThatMayBeNegativeGetsNoOffset() {
    String body =
        """
        %own = frame_address [own, bytes 16]
        %signed = sext %x
        %result = load.int [offset 12] %own, %signed
        """;
    lacks(select(Chip.GFX803, body), "offset(12)");
    has(select(Chip.GFX803, body.replace("sext", "zext")), "offset(12)");
  }

  @Test
  void anArrayInEitherOfTwoMemoriesIsRefused() {
    String body =
        """
        %own = frame_address [own, bytes 16]
        %low = cmp.lt %x, %n
        %either = select %low, %own, %a
        %result = load.int %either, 0
        """;
    has(
        String.valueOf(assertThrows(Declined.class, () -> select(Chip.GFX900, body)).getMessage()),
        "must know which");
  }

  /** The machine IR as text, once the validator has passed it. */
  private static String select(Chip chip, String body) {
    Machine machine = new Machine(GcnOp.ARCHITECTURE, Set.of(chip.toString()));
    Function function = IrParser.parse(FRAME.replace("BODY", body), machine).getFirst();
    Kernel kernel = Selector.select(Structure.of(function), chip, 256);
    Improvement.run(kernel);
    String text = MirText.print(kernel);
    assertEquals(
        List.of(),
        Validator.check(kernel).stream().filter(each -> each.rule().isError()).toList(),
        text);
    return text;
  }

  private static void has(String code, String... parts) {
    for (String part : parts) {
      assertTrue(code.contains(part), () -> "no " + part + " in\n" + code);
    }
  }

  private static void lacks(String code, String part) {
    assertFalse(code.contains(part), () -> part + " in\n" + code);
  }
}
