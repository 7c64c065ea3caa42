package dev.tenon.phase.reshaping;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.interpreter.Baseline;
import dev.tenon.interpreter.Meanings;
import dev.tenon.interpreter.Verdict;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Support;
import dev.tenon.plugin.Target;
import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import dev.tenon.testkit.VectorTexts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every op on every vector must keep its meaning, and end up as what the machine has. */
class LegalizationTest {
  private static final int INPUTS = 24;

  /** What no common machine has. */
  private static final String RARE =
      """
      reduce mask_from_bits scatter compress_lanes expand_lanes lanewise.compress_bits
      lanewise.expand_bits lanewise.reverse_bits lanewise.reverse_bytes lanewise.bit_count
      lanewise.leading_zeros lanewise.trailing_zeros lanewise.rotate_left shift_lanes.rotate_left
      lanewise.saturating_add lanewise.saturating_sub lanewise.saturating_uadd
      lanewise.mul_high lanewise.uaverage sum_lanes
      lanewise.saturating_usub lanewise.neg convert_lanes.from_float16 convert_lanes.to_float16
      compare_lanes.ne compare_lanes.lt compare_lanes.ult compare_lanes.ule compare_lanes.ugt
      compare_lanes.uge
      """;

  /** Between them they take every way that there is to do without an op. */
  enum Machine {
    SCALAR("vectors"),
    HALVES("vectors_above_128"),
    BARE(
        """
        vectors_above_128 narrow_vectors lanewise shift_lanes compare_lanes blend reduce slice
        convert_lanes permute constant_permute pick_bytes compress_lanes expand_lanes mask_to_bits
        mask_from_bits gather scatter masked_access select.i32x4
        """),
    OLD(
        RARE
            + "vectors_above_128 permute constant_permute gather masked_access lanewise.abs"
            + each("lanewise.shl lanewise.shr lanewise.ushr lanewise.div", "i8 i16 i32 i64")
            + each("lanewise.min lanewise.max lanewise.umin lanewise.umax", "i64 f32 f64")
            + each("lanewise.mul shift_lanes.shr", "i8 i64")
            + each("shift_lanes.shl shift_lanes.ushr", "i8")
            + each("compare_lanes.le compare_lanes.ge", "i8 i16 i32 i64")
            + each("convert_lanes.cast", "i64 f32 f64")),
    WIDE(
        RARE
            + "vectors_above_256 permute constant_permute slice shift_lanes lanewise.shr"
            + " convert_lanes.zero_extend lanewise.and_not index"
            + each("vector_load vector_store gather", "i8 i16")),
    NARROWLESS(
        RARE
            + "narrow_vectors pick_bytes mask_to_bits blend masked_access lanewise.umul_halves"
            + " lanewise.min lanewise.max lanewise.lesser lanewise.greater"
            + " convert_lanes.cast_or_least"
            + each("convert_lanes.cast", "i8 i16"));

    private final String denied;

    Machine(String denied) {
      this.denied = denied;
    }

    Target target() {
      return (this == HALVES ? new TestTarget().convertingHalves() : new TestTarget())
          .denying(denied);
    }
  }

  /** The names of some ops on all vectors with some lanes. */
  private static String each(String ops, String lanes) {
    StringBuilder names = new StringBuilder();
    for (Kind kind : VectorTexts.KINDS) {
      String word = kind.name().toLowerCase(Locale.ROOT);
      if (List.of(lanes.split(" ")).contains(word.substring(0, word.indexOf('x')))) {
        List.of(ops.split(" ")).forEach(op -> names.append(' ').append(op + "." + word));
      }
    }
    return names.toString();
  }

  /** One in how many of the cases is tried. */
  int stride() {
    return 25;
  }

  @ParameterizedTest
  @EnumSource
  void eachOpKeepsItsMeaning(Machine machine) {
    Target target = machine.target();
    Random sample = new Random(machine.name().hashCode());
    for (Kind kind : VectorTexts.KINDS) {
      for (String text : VectorTexts.eachOp(kind)) {
        if (sample.nextInt(stride()) == 0) {
          check(text, target);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void opsInLoopsKeepTheirMeaning(Machine machine) {
    RandomTests.run(RandomTests::vectors, 500 / stride(), machine.target(), new Reshaping());
  }

  private static void check(String text, Target target) {
    try {
      Function function = IrParser.parse(text).getFirst();
      Baseline baseline = Baseline.of(function, Meanings.OPAQUE, INPUTS);
      new Reshaping().run(function, new TestContext(target, List.of(), Map.of()));
      Verifier.verify(function, Set.of(Description.LOWERED, Description.RESHAPED));
      Verdict verdict = baseline.compare(function);
      assertNull(verdict.mismatch());
      assertTrue(verdict.compared() > 0 || text.contains("to_float16"), "nothing was compared");
      assertSelectable(function, new Support(target, function.compilation().machine()));
    } catch (AssertionError | RuntimeException | StackOverflowError e) {
      throw new AssertionError(e + "\nfrom:\n" + text, e);
    }
  }

  /** Only arguments may be taken apart, and only the result put together, outside of registers. */
  private static void assertSelectable(Function function, Support support) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        boolean allowed =
            support.covers(at)
                || (at.kind().isVector() && isBuilding(at.op()) && !support.holdsAll(at.kind()))
                || isPieceOfArgument(at);
        Instruction shown = at;
        assertTrue(allowed, () -> IrPrinter.line(function, shown));
      }
    }
  }

  private static boolean isBuilding(Op op) {
    return op == Op.CONCAT || op == Op.BROADCAST || op == Op.VECTOR_CONSTANT;
  }

  private static boolean isPieceOfArgument(Instruction at) {
    return (at.op() == Op.PART || at.op() == Op.EXTRACT)
        && (at.operand(0) instanceof Parameter
            || (at.operand(0) instanceof Instruction source && isPieceOfArgument(source)));
  }
}
