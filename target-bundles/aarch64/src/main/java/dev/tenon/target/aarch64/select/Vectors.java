package dev.tenon.target.aarch64.select;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.plugin.VectorUnit;
import dev.tenon.target.aarch64.asm.Arrangement;
import dev.tenon.target.aarch64.asm.Neon;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import org.jspecify.annotations.Nullable;

/**
 * The table that sends each op on vectors to its rule, and the statement of which rules there are.
 * An op is stated if NEON has it, or if it takes a sequence that is peculiar to NEON.
 */
public final class Vectors implements VectorUnit {
  @Override
  public boolean holds(Kind vector) {
    return vector.bits() <= Register.VECTOR_BYTES * Byte.SIZE;
  }

  @Override
  public boolean has(Op op, @Nullable Enum<?> variant, Kind kind, Kind result) {
    return switch (op) {
      case VECTOR_CONSTANT, BROADCAST, EXTRACT, INSERT, REINTERPRET, PART, CONCAT -> true;
      case VECTOR_LOAD, VECTOR_STORE, BLEND, SLICE, PICK_BYTES, MASK_TO_BITS, SHIFT_LANES -> true;
      case LANEWISE -> variant instanceof Lanewise how && LanewiseRules.has(how, kind);
      case REDUCE -> variant instanceof Lanewise how && LaneRules.reduction(how, kind) != null;
      case COMPARE_LANES -> variant instanceof Condition how && MaskRules.compares(how, kind);
      case CONVERT_LANES ->
          variant instanceof LaneConversion how && ConversionRules.has(how, kind, result);
      case SUM_LANES -> result.laneBits() == 2 * kind.laneBits();
      default -> false;
    };
  }

  @Override
  public int price(Instruction op) {
    return LanewiseRules.price(op);
  }

  @Override
  public boolean interleaves() {
    return true;
  }

  @Override
  public boolean convertsHalves() {
    return true;
  }

  /** Selects an op that is stated, and is no access. */
  static void select(Draft draft, Instruction root) {
    switch (root.op()) {
      case VECTOR_CONSTANT ->
          draft.defReusing(draft.use(draft.selection().constant(root.attribute(Lanes.class))));
      case BROADCAST -> LaneRules.broadcast(draft, root);
      case EXTRACT -> LaneRules.extract(draft, root);
      case INSERT -> LaneRules.insert(draft, root);
      case PART -> LaneRules.part(draft, root);
      case CONCAT -> LaneRules.concat(draft, root);
      case SLICE -> LaneRules.slice(draft, root);
      case REDUCE -> LaneRules.reduce(draft, root);
      case PICK_BYTES -> binary(draft, Neon.TBL, shapeOf(root), root.operand(0), root.operand(1));
      case LANEWISE -> LanewiseRules.select(draft, root);
      case SHIFT_LANES -> ShiftRules.byOneCount(draft, root);
      case COMPARE_LANES -> MaskRules.compare(draft, root);
      case BLEND -> MaskRules.blend(draft, root);
      case MASK_TO_BITS -> MaskRules.toBits(draft, root.operand(0));
      case SUM_LANES -> LanewiseRules.sumPairs(draft, root);
      case CONVERT_LANES -> ConversionRules.select(draft, root);
      default -> throw Selector.unsupported(root);
    }
  }

  static int bytesOf(Value vector) {
    return vector.kind().bits() / Byte.SIZE;
  }

  static Size laneOf(Kind vector) {
    return Size.ofBytes(vector.lane().bytes());
  }

  static Arrangement shapeOf(Value vector) {
    return Arrangement.of(laneOf(vector.kind()), bytesOf(vector));
  }

  /** The result is one instruction on two vectors. */
  static void binary(Draft draft, Neon op, Arrangement shape, Value first, Value second) {
    Slot left = draft.read(first);
    Slot right = draft.read(second);
    Slot result = draft.def();
    draft.writes(
        out -> out.neon().binary(op, shape, result.register(), left.register(), right.register()));
  }

  /** As {@link #binary}, for an instruction that also reads its result's register. */
  static void update(
      Draft draft, Neon op, Arrangement shape, Value old, Value first, Value second) {
    Slot result = draft.read(old);
    Slot left = draft.read(first);
    Slot right = draft.read(second);
    draft.defReusing(result);
    draft.writes(
        out -> out.neon().binary(op, shape, result.register(), left.register(), right.register()));
  }
}
