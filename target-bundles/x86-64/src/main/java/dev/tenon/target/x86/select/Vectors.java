package dev.tenon.target.x86.select;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.plugin.VectorUnit;
import dev.tenon.target.x86.asm.Packed;
import org.jspecify.annotations.Nullable;

/**
 * The table that sends each op on vectors to its rule, and the statement of which rules there are.
 * An op is stated if the processor has it, or if it takes a sequence that is peculiar to x86-64.
 */
public record Vectors(Features features) implements VectorUnit {
  @Override
  public boolean holds(Kind vector) {
    int bytes = Term.bytesOf(vector);
    return bytes <= features.vectorBytes() && (features.sse42() || bytes >= Sse2Rules.LEAST_BYTES);
  }

  @Override
  public boolean has(Op op, @Nullable Enum<?> variant, Kind kind, Kind result) {
    if (!features.sse42() && Sse2Rules.lacks(op, variant, kind)) {
      return false;
    }
    return switch (op) {
      case VECTOR_CONSTANT, BROADCAST, EXTRACT, INSERT, REINTERPRET, PART, CONCAT -> true;
      case VECTOR_LOAD, VECTOR_STORE, BLEND, SLICE, PICK_BYTES, MASK_TO_BITS -> true;
      case LANEWISE -> variant instanceof Lanewise how && LanewiseRules.has(features, how, kind);
      case SHIFT_LANES -> variant instanceof Lanewise how && ShiftRules.has(features, how, kind);
      case COMPARE_LANES -> variant instanceof Condition how && MaskRules.compares(how, kind);
      case CONVERT_LANES ->
          variant instanceof LaneConversion how && ConversionRules.has(features, how, kind, result);
      case SUM_LANES -> SumRules.has(variant, kind, result);
      case PERMUTE -> ShuffleRules.permutes(features, kind);
      case COMPRESS_LANES, EXPAND_LANES -> CompressionRules.has(features, kind);
      case GATHER -> hasMasked(op, kind);
      default -> false;
    };
  }

  @Override
  public boolean hasMasked(Op access, Kind kind) {
    return VectorMemoryRules.hasMasked(features, access, kind);
  }

  @Override
  public boolean permutes(Kind kind, Lanes indexes) {
    return features.sse42() || kind.laneBits() >= Integer.SIZE;
  }

  /** Selects an op that is stated. */
  static void select(Terms terms, Instruction root) {
    switch (root.op()) {
      case VECTOR_LOAD -> VectorMemoryRules.load(terms.draft(), root);
      case VECTOR_STORE -> VectorMemoryRules.store(terms, root);
      case GATHER -> VectorMemoryRules.gather(terms.draft(), root);
      case EXTRACT -> LaneRules.extract(terms, root);
      case MASK_TO_BITS -> MaskRules.toBits(terms, root.operand(0), terms.result());
      default -> terms.define(term(terms, root));
    }
  }

  private static Term term(Terms terms, Instruction root) {
    Term older = terms.features().sse42() ? null : Sse2Rules.term(root);
    if (older != null) {
      return older;
    }
    return switch (root.op()) {
      case VECTOR_CONSTANT -> Term.of(root.attribute(Lanes.class));
      case BROADCAST -> LaneRules.broadcast(terms, root.operand(0), root.kind());
      case INSERT -> LaneRules.insert(terms, root);
      case PART -> LaneRules.part(root);
      case CONCAT ->
          LaneRules.concat(
              Term.of(root.operand(0)),
              Term.foldable(root.operand(1)),
              Term.bytesOf(root.operand(0).kind()));
      case LANEWISE -> LanewiseRules.select(terms, root);
      case SHIFT_LANES -> ShiftRules.select(terms.features(), root);
      case COMPARE_LANES -> MaskRules.compare(root);
      case BLEND -> MaskRules.blend(terms.features(), root);
      case CONVERT_LANES -> ConversionRules.select(root);
      case SUM_LANES -> SumRules.select(root.operand(0));
      case SLICE -> ShuffleRules.slice(root);
      case PERMUTE -> ShuffleRules.permute(terms.features(), root);
      case PICK_BYTES ->
          Term.of(root.operand(0)).apply(Packed.PSHUFB, Term.foldable(root.operand(1)));
      case COMPRESS_LANES, EXPAND_LANES -> CompressionRules.select(terms, root);
      default -> throw Selector.unsupported(root);
    };
  }
}
