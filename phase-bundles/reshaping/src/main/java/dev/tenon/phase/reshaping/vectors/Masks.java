package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** Comparisons, blends, and masks as bits. */
final class Masks {
  private Masks() {}

  /** From another condition, or null if the machine has none that serves. */
  static @Nullable Value compare(Fitter fitter, Condition condition, Value x, Value y) {
    Kind kind = x.kind();
    Condition opposite = condition.negated(kind.scalar());
    if (fitter.has(Op.COMPARE_LANES, condition.swapped(), kind)) {
      return fitter.compare(condition.swapped(), y, x);
    } else if (fitter.has(Op.COMPARE_LANES, opposite, kind)
        || fitter.has(Op.COMPARE_LANES, opposite.swapped(), kind)) {
      return fitter.not(fitter.compare(opposite, x, y));
    }
    Condition signed = signed(condition);
    if (kind.hasFloatLanes() || signed == condition) {
      return null;
    }
    Lanewise extreme = condition == Condition.ULE ? Lanewise.UMIN : Lanewise.UMAX;
    if ((signed == Condition.LE || signed == Condition.GE) && fitter.has(extreme, kind)) {
      return fitter.compare(Condition.EQ, fitter.lanewise(extreme, x, y), x);
    }
    // Flipping the top bit maps the unsigned order onto the signed one.
    long top = Arithmetic.signBit(kind);
    return fitter.compare(
        signed, fitter.lanewise(Lanewise.XOR, x, top), fitter.lanewise(Lanewise.XOR, y, top));
  }

  private static Condition signed(Condition condition) {
    return switch (condition) {
      case ULT -> Condition.LT;
      case ULE -> Condition.LE;
      case UGT -> Condition.GT;
      case UGE -> Condition.GE;
      default -> condition;
    };
  }

  /** The mask of the lanes that have none of these bits. */
  static Value lacks(Fitter fitter, Value x, long bits) {
    return fitter.compare(Condition.EQ, fitter.lanewise(Lanewise.AND, x, bits), 0);
  }

  static Value blend(Fitter fitter, Value mask, Value ifSet, Value ifClear) {
    Value chosen = choose(fitter, mask, fitter.bits(ifSet), fitter.bits(ifClear));
    return fitter.reinterpret(ifSet.kind(), chosen);
  }

  /** Chooses bit by bit. */
  static Value choose(Fitter fitter, Value bits, Value ifSet, Value ifClear) {
    Value different = fitter.lanewise(Lanewise.XOR, ifSet, ifClear);
    return fitter.lanewise(Lanewise.XOR, fitter.lanewise(Lanewise.AND, different, bits), ifClear);
  }

  /** Gives each lane its own bit, and merges the lanes. */
  static Value toBits(Fitter fitter, Value mask) {
    Builder builder = fitter.scalars();
    Kind kind = mask.kind();
    if (kind.lanes() > kind.laneBits() || (kind.lanes() > 1 && !fitter.holds(kind))) {
      Value low = fitter.maskToBits(fitter.half(mask, 0));
      Value high = fitter.maskToBits(fitter.half(mask, 1));
      fitter.note(Fitter.Means.SPLIT);
      return builder.op(Op.OR, low, builder.op(Op.SHL, high, kind.lanes() / 2));
    }
    Value bits = fitter.lanewise(Lanewise.AND, mask, weights(fitter, kind));
    bits = Scalars.unsigned(builder, fitter.reduce(Lanewise.OR, bits), kind);
    fitter.note(Fitter.Means.EXPANDED);
    return Scalars.resize(builder, bits, Kind.I64, Op.ZEXT);
  }

  /** Gives each lane the bits around its own, and tests that. */
  static Value fromBits(Fitter fitter, Kind kind, Value bits) {
    Builder builder = fitter.scalars();
    if (kind.lanes() > 1 && !fitter.holds(kind)) {
      fitter.note(Fitter.Means.SPLIT);
      Value low = fitter.maskFromBits(Pieces.half(kind), bits);
      Value upper = builder.op(Op.USHR, bits, kind.lanes() / 2);
      return fitter.concat(low, fitter.maskFromBits(Pieces.half(kind), upper));
    }
    fitter.note(Fitter.Means.EXPANDED);
    int width = kind.laneBits();
    Value spread;
    if (kind.lanes() <= width) {
      spread = fitter.broadcast(kind, Scalars.resize(builder, bits, kind.scalar(), Op.ZEXT));
    } else {
      // Every block has all the bits, so no lane need leave its own.
      long[] indexes = new long[kind.lanes()];
      for (int i = 0; i < indexes.length; i++) {
        indexes[i] = (i & -(Pieces.BLOCK_BITS / width)) + (long) i / width;
      }
      Value copies = fitter.broadcast(kind.reinterpreted(Storage.LONG), bits);
      spread =
          fitter.permute(
              fitter.reinterpret(kind, copies), fitter.constant(Lanes.of(kind, indexes)));
    }
    Value weights = weights(fitter, kind);
    return fitter.compare(Condition.EQ, fitter.lanewise(Lanewise.AND, spread, weights), weights);
  }

  /** Lane i has bit i, modulo its width. */
  private static Value weights(Fitter fitter, Kind kind) {
    Value distances = fitter.constant(Lanes.series(kind, 0, 1));
    return fitter.lanewise(Lanewise.SHL, fitter.constant(kind, 1), distances);
  }
}
