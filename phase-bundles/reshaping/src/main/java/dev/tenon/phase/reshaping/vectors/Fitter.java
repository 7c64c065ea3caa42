package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.ir.fold.VectorConstants;
import dev.tenon.plugin.Support;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds ops on vectors for one machine, so that an expansion can be written for any vector and
 * from any ops.
 *
 * <p>A vector that no register holds is stood for by a constant, by a {@code concat} of its halves
 * or, if it has one lane, by a {@code broadcast} of that. Its users look through to the pieces, so
 * these instructions end up dead.
 *
 * <p>Only constants are folded, since a rule could bring back the very op that is being taken
 * apart. Where two ops can each be built from the other, an expansion first asks whether the
 * machine has that other. So none leads back to its own op, and the recursion is shallow.
 */
final class Fitter extends VectorBuilder {
  /** What had to be done, in rising order of cost. */
  enum Means {
    NONE(""),
    SPLIT("is split: no register holds its vector"),
    EXPANDED("is built from other ops on vectors: the target lacks this form of it"),
    SCALARS("is done lane by lane: the target has no ops on vectors to build it from");

    final String outcome;

    Means(String outcome) {
      this.outcome = outcome;
    }
  }

  private final Builder builder;
  private final Support support;
  private Means means = Means.NONE;

  Fitter(Builder builder, Support support) {
    super(builder);
    this.builder = builder;
    this.support = support;
  }

  /** For scalar ops, which are folded. */
  Builder scalars() {
    return builder;
  }

  /** The costliest since {@link #forgetMeans}. */
  Means means() {
    return means;
  }

  void forgetMeans() {
    means = Means.NONE;
  }

  void note(Means used) {
    means = used.compareTo(means) > 0 ? used : means;
  }

  boolean holds(Kind vector) {
    return support.vectors().holds(vector);
  }

  /** Whether the machine has an op, other than a conversion, on such vectors. */
  boolean has(Op op, @Nullable Enum<?> variant, Kind kind) {
    Kind result = op == Op.COMPARE_LANES ? kind.mask() : kind;
    return holds(kind) && support.vectors().has(op, variant, kind, result);
  }

  boolean has(Lanewise op, Kind kind) {
    return has(Op.LANEWISE, op, kind);
  }

  boolean converts(LaneConversion how, Kind from, Kind to) {
    return holds(from) && holds(to) && support.vectors().has(Op.CONVERT_LANES, how, from, to);
  }

  /** The lower (0) or upper (1) half of the lanes. */
  Value half(Value vector, int index) {
    return part(Pieces.half(vector.kind()), vector, index);
  }

  /** The same bits in lanes of integers. */
  Value bits(Value vector) {
    return reinterpret(vector.kind().mask(), vector);
  }

  /** Adds an instruction as it is. */
  Value append(Op op, Kind result, @Nullable Object attribute, Value... operands) {
    return builder.append(op, Type.of(result), attribute, null, operands);
  }

  @Override
  public Value emit(Op op, Kind result, @Nullable Object attribute, Value... operands) {
    Lanes known = VectorConstants.evaluate(op, result, attribute, operands);
    if (known != null) {
      return constant(known);
    } else if (op == Op.VECTOR_CONSTANT || op == Op.EXTRACT) {
      return super.emit(op, result, attribute, operands);
    } else if (support.coversVectors(op, attribute, result, operands)) {
      return op == Op.REINTERPRET
          ? super.emit(op, result, attribute, operands)
          : append(op, result, attribute, operands);
    }
    return switch (op) {
      case BROADCAST -> Pieces.broadcast(this, result, operands[0]);
      case INSERT -> Pieces.insert(this, operands[0], index(attribute), operands[1]);
      case PART -> Pieces.part(this, result, operands[0], index(attribute));
      case CONCAT -> Pieces.concat(this, result, operands[0], operands[1]);
      case SUM_LANES ->
          Conversions.sum(
              this, (LaneConversion) Objects.requireNonNull(attribute), result, operands[0]);
      case REINTERPRET -> Pieces.reinterpret(this, result, operands[0]);
      case REDUCE -> reduceByHalves((Lanewise) Objects.requireNonNull(attribute), operands[0]);
      case SLICE -> Shuffles.slice(this, operands[0], operands[1], index(attribute));
      case PERMUTE -> Shuffles.permute(this, operands[0], operands[1]);
      case PICK_BYTES -> Shuffles.pickBytes(this, operands[0], operands[1]);
      case COMPRESS_LANES -> Shuffles.compress(this, operands[0], operands[1]);
      case EXPAND_LANES -> Shuffles.expand(this, operands[0], operands[1]);
      case MASK_TO_BITS -> Masks.toBits(this, operands[0]);
      case MASK_FROM_BITS -> Masks.fromBits(this, result, operands[0]);
      case VECTOR_LOAD, VECTOR_STORE, GATHER, SCATTER ->
          new Transfer(this, op, result, (Access) Objects.requireNonNull(attribute), operands)
              .build();
      default -> inPlace(op, result, attribute, operands);
    };
  }

  private static int index(@Nullable Object attribute) {
    return (Integer) Objects.requireNonNull(attribute);
  }

  private Value reduceByHalves(Lanewise op, Value vector) {
    Value rest = vector;
    while (rest.kind().lanes() > 1) {
      rest = lanewise(op, half(rest, 0), half(rest, 1));
    }
    // This is how machines reduce, so the last steps on scalars are not worth a remark.
    forgetMeans();
    return extract(rest, 0);
  }

  /** An op in which each lane of the result follows from the same lane of the operands. */
  private Value inPlace(Op op, Kind result, @Nullable Object attribute, Value[] operands) {
    boolean held = support.holdsAll(result, operands);
    if (!held && result.lanes() > 1) {
      note(Means.SPLIT);
      Value better = null;
      if (attribute instanceof LaneConversion how && support.vectors().convertsHalves()) {
        better = Conversions.inSteps(this, how, result, operands[0]);
      } else if (attribute == LaneConversion.CAST) {
        better = NarrowLoads.product(this, result, operands[0]);
      }
      return better != null ? better : byHalves(op, result, attribute, operands);
    }
    if (result.lanes() > 1 || !Scalars.has(op, attribute)) {
      Value expanded = expansion(op, result, attribute, operands);
      if (expanded != null) {
        note(Means.EXPANDED);
        return expanded;
      }
    }
    if (result.bits() > Pieces.BLOCK_BITS) {
      return byHalves(op, result, attribute, operands);
    }
    note(Means.SCALARS);
    Value[] lanes = new Value[result.lanes()];
    for (int i = 0; i < lanes.length; i++) {
      Value[] scalars = new Value[operands.length];
      for (int j = 0; j < scalars.length; j++) {
        scalars[j] = operands[j].kind().isVector() ? extract(operands[j], i) : operands[j];
      }
      lanes[i] = Scalars.apply(builder, op, attribute, operands[0].kind(), result, scalars);
    }
    return Pieces.assemble(this, result, lanes);
  }

  /** Does an op whose lanes stay in place on each half of its vectors. */
  Value byHalves(Op op, Kind result, @Nullable Object attribute, Value... operands) {
    Value low = emit(op, Pieces.half(result), attribute, halves(operands, 0));
    return concat(low, emit(op, Pieces.half(result), attribute, halves(operands, 1)));
  }

  /** One half of each vector, and the scalars as they are. */
  Value[] halves(Value[] operands, int index) {
    Value[] halves = new Value[operands.length];
    for (int i = 0; i < halves.length; i++) {
      halves[i] = operands[i].kind().isVector() ? half(operands[i], index) : operands[i];
    }
    return halves;
  }

  /** Null only if {@link Scalars} has the op. */
  private @Nullable Value expansion(
      Op op, Kind result, @Nullable Object attribute, Value[] operands) {
    Value first = operands[0];
    Value last = operands[operands.length - 1];
    if (attribute instanceof Lanewise how) {
      return op == Op.SHIFT_LANES
          ? Shifts.byScalar(this, how, first, last)
          : Arithmetic.expand(this, how, first, last);
    } else if (attribute instanceof Condition condition) {
      return Masks.compare(this, condition, first, last);
    } else if (attribute instanceof LaneConversion how) {
      return Conversions.expand(this, how, result, first);
    }
    return op == Op.BLEND ? Masks.blend(this, first, operands[1], last) : null;
  }
}
