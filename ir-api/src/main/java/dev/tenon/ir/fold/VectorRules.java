package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.model.Storage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The way in to the rules for vectors, and those for ops that move lanes and for masks.
 *
 * <p>The rules for {@code extract} and {@code reinterpret} make no other op on vectors but a
 * constant, so they may be used while vectors are being fitted to a machine.
 */
final class VectorRules {
  /** How many ops a lane is followed through, which is enough to fill the longest vector. */
  private static final int REACH = 80;

  private VectorRules() {}

  static @Nullable Value simplify(Instruction at, Builder builder) {
    VectorBuilder vectors = new VectorBuilder(builder);
    Lanes known = VectorConstants.evaluate(at.op(), at.kind(), at.attribute(), at.operands());
    if (known != null) {
      return vectors.constant(known);
    }
    return switch (at.op()) {
      case LANEWISE -> LanewiseRules.lanewise(at, builder);
      case SHIFT_LANES -> LanewiseRules.shift(at);
      case BLEND -> LanewiseRules.blend(at, vectors);
      case CONVERT_LANES -> LanewiseRules.conversion(at, vectors);
      case EXTRACT -> extract(at, builder);
      case REINTERPRET -> {
        Instruction inner = Match.as(Op.REINTERPRET, at.operand(0));
        yield inner == null ? null : vectors.reinterpret(at.kind(), inner.operand(0));
      }
      case PART -> part(at, vectors);
      case CONCAT -> whole(at);
      case SLICE -> at.attribute(Integer.class) == 0 ? at.operand(0) : null;
      case PERMUTE -> movesNothing(at) ? at.operand(0) : null;
      case COMPRESS_LANES, EXPAND_LANES -> Lanes.areAll(at.operand(1), -1) ? at.operand(0) : null;
      case MASK_TO_BITS -> toBits(at.operand(0), builder);
      case MASK_FROM_BITS -> {
        Instruction bits = Match.as(Op.MASK_TO_BITS, at.operand(0));
        yield bits != null && bits.operand(0).kind() == at.kind() ? bits.operand(0) : null;
      }
      default -> null;
    };
  }

  /** A mask that sets all lanes is not needed, and with one that sets none nothing is touched. */
  static @Nullable Value access(Instruction at, Builder builder) {
    Value mask = at.mask();
    if (mask != null && Lanes.areAll(mask, -1)) {
      Value[] others = Arrays.copyOf(at.operands(), at.operandCount() - 1);
      return builder.emit(at.op(), at.type(), at.attribute(), null, others);
    } else if (mask != null && Lanes.areAll(mask, 0)) {
      return at.kind() == Kind.VOID
          ? builder.bool(true)
          : new VectorBuilder(builder).constant(at.kind(), 0);
    }
    boolean addressed = at.op() == Op.VECTOR_LOAD || at.op() == Op.VECTOR_STORE;
    return addressed ? MemoryRules.access(at, builder) : null;
  }

  /** Follows a lane back to where it was made. */
  private static @Nullable Value extract(Instruction at, Builder builder) {
    Value vector = at.operand(0);
    int lane = at.attribute(Integer.class);
    for (int step = 0; step < REACH && vector.unrefined() instanceof Instruction source; step++) {
      int count = source.kind().lanes();
      Op op = source.op();
      if (op == Op.VECTOR_CONSTANT) {
        return builder.constant(at.kind(), source.attribute(Lanes.class).get(lane));
      } else if (op == Op.BROADCAST
          || (op == Op.INSERT && source.attribute(Integer.class) == lane)) {
        return cut(source.operand(source.operandCount() - 1), source.kind().lane(), builder);
      } else if (op == Op.INSERT) {
        vector = source.operand(0);
      } else if (op == Op.CONCAT) {
        vector = source.operand(2 * lane / count);
        lane %= count / 2;
      } else {
        break;
      }
    }
    return vector == at.operand(0) ? null : new VectorBuilder(builder).extract(vector, lane);
  }

  private static Value cut(Value scalar, Storage lane, Builder builder) {
    return switch (lane) {
      case BYTE -> builder.op(Op.SEXT8, scalar);
      case SHORT -> builder.op(Op.SEXT16, scalar);
      default -> scalar;
    };
  }

  private static @Nullable Value part(Instruction at, VectorBuilder vectors) {
    if (!(at.operand(0) instanceof Instruction source)) {
      return null;
    }
    int index = at.attribute(Integer.class);
    int count = source.kind().lanes() / at.kind().lanes();
    return switch (source.op()) {
      case CONCAT ->
          vectors.part(at.kind(), source.operand(2 * index / count), index % (count / 2));
      case PART ->
          vectors.part(
              at.kind(), source.operand(0), source.attribute(Integer.class) * count + index);
      default -> null;
    };
  }

  /** {@code concat(part[0] x, part[1] x) = x}. */
  private static @Nullable Value whole(Instruction at) {
    Instruction low = Match.as(Op.PART, at.operand(0));
    Instruction high = Match.as(Op.PART, at.operand(1));
    return low != null
            && high != null
            && low.operand(0) == high.operand(0)
            && low.operand(0).kind() == at.kind()
            && low.attribute(Integer.class) < high.attribute(Integer.class)
        ? low.operand(0)
        : null;
  }

  private static boolean movesNothing(Instruction permute) {
    Lanes indexes = Lanes.known(permute.operand(1));
    return permute.kind().lanes() == 1
        || permute.operand(0).is(Op.BROADCAST)
        || (indexes != null && indexes.equals(Lanes.series(indexes.kind(), 0, 1)));
  }

  private static @Nullable Value toBits(Value mask, Builder builder) {
    int count = mask.kind().lanes();
    Lanes known = Lanes.known(mask);
    if (known != null) {
      long bits = 0;
      for (int i = 0; i < count; i++) {
        bits |= (known.get(i) & 1) << i;
      }
      return builder.i64(bits);
    }
    Instruction made = Match.as(Op.MASK_FROM_BITS, mask);
    return made == null ? null : builder.op(Op.AND, made.operand(0), -1L >>> -count);
  }
}
