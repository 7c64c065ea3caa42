package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** Shifts and rotations from others. Null stands for working lane by lane. */
final class Shifts {
  private Shifts() {}

  static @Nullable Value byScalar(Fitter fitter, Lanewise op, Value x, Value count) {
    Builder builder = fitter.scalars();
    Kind kind = x.kind();
    int most = kind.laneBits() - 1;
    if (fitter.has(op, kind)) {
      Value lane = Scalars.resize(builder, count, kind.scalar(), Op.ZEXT);
      return fitter.lanewise(op, x, fitter.broadcast(kind, lane));
    } else if (op == Lanewise.ROTATE_LEFT) {
      return fitter.lanewise(
          Lanewise.OR,
          fitter.shift(Lanewise.SHL, x, count),
          fitter.shift(Lanewise.USHR, x, builder.op(Op.NEG, count)));
    } else if (op == Lanewise.SHR) {
      if (count instanceof Constant known && (known.bits() & most) == most) {
        return fitter.compare(Condition.LT, x, 0);
      }
      Value sign = builder.constant(kind.scalar(), 1L << most);
      sign = builder.op(Op.USHR, sign, builder.op(Op.AND, count, most));
      return signed(fitter, fitter.shift(Lanewise.USHR, x, count), fitter.broadcast(kind, sign));
    }
    if (kind.lane() != Storage.BYTE
        || !fitter.has(Op.SHIFT_LANES, op, kind.reinterpreted(Storage.SHORT))) {
      return null;
    }
    // As shorts, less the bits that came over from the neighbour.
    Value distance = builder.op(Op.AND, count, most);
    Value own = builder.op(op == Lanewise.SHL ? Op.SHL : Op.USHR, builder.i32(0xff), distance);
    Value shorts = fitter.reinterpret(kind.reinterpreted(Storage.SHORT), x);
    Value shifted = fitter.reinterpret(kind, fitter.shift(op, shorts, distance));
    return fitter.lanewise(Lanewise.AND, shifted, fitter.broadcast(kind, own));
  }

  static @Nullable Value byVector(Fitter fitter, Lanewise op, Value x, Value counts) {
    Kind kind = x.kind();
    if (op == Lanewise.ROTATE_LEFT) {
      return fitter.lanewise(
          Lanewise.OR,
          fitter.lanewise(Lanewise.SHL, x, counts),
          fitter.lanewise(Lanewise.USHR, x, fitter.lanewise(Lanewise.NEG, counts)));
    } else if (op == Lanewise.SHR && fitter.has(Lanewise.USHR, kind)) {
      Value sign = fitter.constant(kind, Arithmetic.signBit(kind));
      return signed(
          fitter,
          fitter.lanewise(Lanewise.USHR, x, counts),
          fitter.lanewise(Lanewise.USHR, sign, counts));
    } else if (op == Lanewise.SHL && counts.is(Op.VECTOR_CONSTANT)) {
      return fitter.lanewise(
          Lanewise.MUL, x, fitter.lanewise(op, fitter.constant(kind, 1), counts));
    } else if (kind.laneBits() > Short.SIZE) {
      return null;
    }
    // Short lanes are many, and have few bits in their counts: a step for each of those.
    Value shifted = x;
    for (int step = 1; step < kind.laneBits(); step *= 2) {
      Value stays = Masks.lacks(fitter, counts, step);
      shifted = fitter.blend(stays, shifted, fitter.shift(op, shifted, step));
    }
    return shifted;
  }

  /** Extends the sign of lanes that were shifted down, from the bit where it now is. */
  private static Value signed(Fitter fitter, Value shifted, Value sign) {
    return fitter.lanewise(Lanewise.SUB, fitter.lanewise(Lanewise.XOR, shifted, sign), sign);
  }
}
