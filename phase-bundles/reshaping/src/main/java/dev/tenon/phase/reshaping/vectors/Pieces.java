package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.Arrays;

/** Takes apart and puts together vectors of which some are held by no register. */
final class Pieces {
  /** Machines are slow to move single lanes beyond this many bits. */
  static final int BLOCK_BITS = 128;

  private Pieces() {}

  static Kind half(Kind vector) {
    return vector.withLanes(vector.lanes() / 2);
  }

  static Value broadcast(Fitter fitter, Kind kind, Value scalar) {
    if (kind.lanes() == 1) {
      return fitter.append(Op.BROADCAST, kind, null, scalar);
    }
    Value half = fitter.broadcast(half(kind), scalar);
    return fitter.concat(half, half);
  }

  static Value insert(Fitter fitter, Value vector, int lane, Value scalar) {
    int count = vector.kind().lanes() / 2;
    if (count == 0) {
      return fitter.broadcast(vector.kind(), scalar);
    }
    Value[] halves = {fitter.half(vector, 0), fitter.half(vector, 1)};
    halves[lane / count] = fitter.insert(halves[lane / count], lane % count, scalar);
    return fitter.concat(halves[0], halves[1]);
  }

  static Value part(Fitter fitter, Kind result, Value vector, int index) {
    int count = vector.kind().lanes() / result.lanes();
    if (vector.unrefined() instanceof Instruction halves && halves.op() == Op.CONCAT) {
      return fitter.part(result, halves.operand(2 * index / count), index % (count / 2));
    } else if (!fitter.holds(vector.kind())) {
      // It is an argument of the function, and how that is passed is not decided here.
      return fitter.append(Op.PART, result, index, vector);
    }
    Value[] lanes = new Value[result.lanes()];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = fitter.extract(vector, index * lanes.length + i);
    }
    return assemble(fitter, result, lanes);
  }

  static Value concat(Fitter fitter, Kind result, Value low, Value high) {
    if (!fitter.holds(result)) {
      return fitter.append(Op.CONCAT, result, null, low, high);
    }
    Value[] lanes = new Value[result.lanes()];
    int count = low.kind().lanes();
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = fitter.extract(i < count ? low : high, i % count);
    }
    return assemble(fitter, result, lanes);
  }

  /** The vector with these scalars for lanes. */
  static Value assemble(Fitter fitter, Kind kind, Value[] lanes) {
    if (lanes.length > 1 && (!fitter.holds(kind) || kind.bits() > BLOCK_BITS)) {
      int count = lanes.length / 2;
      Value low = assemble(fitter, half(kind), Arrays.copyOf(lanes, count));
      Value[] upper = Arrays.copyOfRange(lanes, count, lanes.length);
      return fitter.concat(low, assemble(fitter, half(kind), upper));
    }
    Value vector = fitter.broadcast(kind, lanes[0]);
    for (int i = 1; i < lanes.length; i++) {
      vector = lanes[i] == lanes[0] ? vector : fitter.insert(vector, i, lanes[i]);
    }
    return vector;
  }

  /** Where one side has a single lane, all the bits fit a long. */
  static Value reinterpret(Fitter fitter, Kind result, Value vector) {
    Kind from = vector.kind();
    if (from.lanes() > 1 && result.lanes() > 1) {
      return fitter.byHalves(Op.REINTERPRET, result, null, vector);
    }
    Builder builder = fitter.scalars();
    Value all = builder.i64(0);
    for (int i = 0; i < from.lanes(); i++) {
      Value lane = fitter.extract(vector, i);
      if (from.hasFloatLanes()) {
        lane = builder.convert(Op.BITCAST, from.mask().scalar(), lane);
      }
      lane = Scalars.resize(builder, Scalars.unsigned(builder, lane, from), Kind.I64, Op.ZEXT);
      all = builder.op(Op.OR, all, builder.op(Op.SHL, lane, i * (long) from.laneBits()));
    }
    Value[] lanes = new Value[result.lanes()];
    for (int i = 0; i < lanes.length; i++) {
      Value bits = builder.op(Op.USHR, all, i * (long) result.laneBits());
      bits = Scalars.resize(builder, bits, result.mask().scalar(), Op.ZEXT);
      lanes[i] = result.hasFloatLanes() ? builder.convert(Op.BITCAST, result.scalar(), bits) : bits;
    }
    return assemble(fitter, result, lanes);
  }
}
