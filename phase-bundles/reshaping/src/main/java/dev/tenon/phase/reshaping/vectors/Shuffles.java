package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/** The ops that move lanes, on any vector and from whatever the machine has. */
final class Shuffles {
  private static final int BLOCK_BYTES = Pieces.BLOCK_BITS / Byte.SIZE;

  private Shuffles() {}

  static Value slice(Fitter fitter, Value first, Value second, int origin) {
    Kind kind = first.kind();
    if (origin == 0) {
      return first;
    } else if (fitter.holds(kind)) {
      fitter.note(Fitter.Means.EXPANDED);
      Value passed = fitter.compare(Condition.LT, series(fitter, kind, 0), origin);
      return fitter.permute(fitter.blend(passed, second, first), series(fitter, kind, origin));
    }
    fitter.note(Fitter.Means.SPLIT);
    int count = kind.lanes() / 2;
    boolean late = origin >= count;
    Value low = fitter.half(first, late ? 1 : 0);
    Value middle = late ? fitter.half(second, 0) : fitter.half(first, 1);
    Value high = fitter.half(second, late ? 1 : 0);
    return fitter.concat(
        fitter.slice(low, middle, origin % count), fitter.slice(middle, high, origin % count));
  }

  private static Value series(Fitter fitter, Kind vector, int first) {
    return fitter.constant(Lanes.series(vector.mask(), first, 1));
  }

  static Value permute(Fitter fitter, Value vector, Value indexes) {
    Kind kind = vector.kind();
    if (kind.lanes() == 1) {
      return vector;
    }
    Lanes known = Lanes.known(indexes);
    Value wrapped = fitter.lanewise(Lanewise.AND, indexes, kind.lanes() - 1);
    if (known != null && !known.equals(Lanes.known(wrapped))) {
      return fitter.permute(vector, wrapped);
    } else if (fitter.has(Op.PICK_BYTES, null, kind.reinterpreted(Storage.BYTE))) {
      fitter.note(Fitter.Means.EXPANDED);
      return byBytes(fitter, vector, wrapped);
    } else if (known != null && fitter.holds(kind)) {
      fitter.note(Fitter.Means.SCALARS);
      Value[] lanes = new Value[kind.lanes()];
      for (int i = 0; i < lanes.length; i++) {
        lanes[i] = fitter.extract(vector, (int) known.get(i));
      }
      return Pieces.assemble(fitter, kind, lanes);
    }
    fitter.note(fitter.holds(kind) ? Fitter.Means.SCALARS : Fitter.Means.SPLIT);
    Value low = fitter.half(vector, 0);
    Value high = fitter.half(vector, 1);
    return fitter.concat(
        fromEither(fitter, low, high, fitter.half(indexes, 0)),
        fromEither(fitter, low, high, fitter.half(indexes, 1)));
  }

  /** Takes each lane from one of two vectors, whose lanes the indexes count through. */
  private static Value fromEither(Fitter fitter, Value low, Value high, Value indexes) {
    Value inLow = Masks.lacks(fitter, indexes, low.kind().lanes());
    if (Lanes.areAll(inLow, -1) || Lanes.areAll(inLow, 0)) {
      return fitter.permute(Lanes.areAll(inLow, 0) ? high : low, indexes);
    }
    return fitter.blend(inLow, fitter.permute(low, indexes), fitter.permute(high, indexes));
  }

  /** Picks from copies of one block after the other. The indexes are in range. */
  private static Value byBytes(Fitter fitter, Value vector, Value indexes) {
    Kind kind = vector.kind().reinterpreted(Storage.BYTE);
    Value bytes = fitter.reinterpret(kind, vector);
    Value places = placesOfBytes(fitter, kind, indexes);
    if (kind.lanes() <= BLOCK_BYTES) {
      return fitter.reinterpret(vector.kind(), pick(fitter, bytes, places));
    }
    Value inBlock = fitter.lanewise(Lanewise.AND, places, BLOCK_BYTES - 1);
    Value result = pick(fitter, copiesOfBlock(fitter, bytes, 0), inBlock);
    for (int block = 1; block < kind.lanes() / BLOCK_BYTES; block++) {
      Value reached = fitter.compare(Condition.GT, places, (long) block * BLOCK_BYTES - 1);
      Value picked = pick(fitter, copiesOfBlock(fitter, bytes, block), inBlock);
      result = fitter.blend(reached, picked, result);
    }
    return fitter.reinterpret(vector.kind(), result);
  }

  /** From the indexes of lanes, those of all their bytes. */
  private static Value placesOfBytes(Fitter fitter, Kind bytes, Value indexes) {
    int size = indexes.kind().lane().bytes();
    if (size == 1) {
      return indexes;
    }
    Value starts = fitter.shift(Lanewise.SHL, indexes, Integer.numberOfTrailingZeros(size));
    Value own = series(fitter, bytes, 0);
    Value lowest = fitter.lanewise(Lanewise.AND, own, BLOCK_BYTES - size);
    Value spread = pick(fitter, fitter.reinterpret(bytes, starts), lowest);
    return fitter.lanewise(Lanewise.OR, spread, fitter.lanewise(Lanewise.AND, own, size - 1));
  }

  private static Value copiesOfBlock(Fitter fitter, Value bytes, int block) {
    Value copies = fitter.part(Kind.I8X16, bytes, block);
    while (copies.kind() != bytes.kind()) {
      copies = fitter.concat(copies, copies);
    }
    return copies;
  }

  private static Value pick(Fitter fitter, Value bytes, Value indexes) {
    return fitter.emit(Op.PICK_BYTES, bytes.kind(), null, bytes, indexes);
  }

  static Value pickBytes(Fitter fitter, Value bytes, Value indexes) {
    if (bytes.kind().lanes() > BLOCK_BYTES) {
      return fitter.byHalves(Op.PICK_BYTES, bytes.kind(), null, bytes, indexes);
    }
    Value zeros = fitter.compare(Condition.LT, indexes, 0);
    return fitter.lanewise(Lanewise.AND_NOT, fitter.permute(bytes, indexes), zeros);
  }

  /**
   * A lane moves down by the number of gaps below it, one binary digit of that number at a time.
   * From the lowest digit up, no two lanes ever meet.
   */
  static Value compress(Fitter fitter, Value vector, Value mask) {
    if (!fitter.holds(vector.kind())
        && vector.kind().lanes() > 2
        && fitter.has(Op.COMPRESS_LANES, null, Pieces.half(vector.kind()))) {
      return compressHalves(fitter, vector, mask);
    }
    fitter.note(Fitter.Means.EXPANDED);
    Value lanes = fitter.lanewise(Lanewise.AND, fitter.bits(vector), mask);
    Value distances = fitter.lanewise(Lanewise.AND, gaps(fitter, mask), mask);
    for (int step = 1; step < mask.kind().lanes(); step *= 2) {
      Value staying = Masks.lacks(fitter, distances, step);
      lanes = moveDown(fitter, lanes, staying, step);
      distances = moveDown(fitter, distances, staying, step);
    }
    return fitter.reinterpret(vector.kind(), lanes);
  }

  /** The upper half's lanes are turned up by as many as the lower half keeps, and fill both. */
  private static Value compressHalves(Fitter fitter, Value vector, Value mask) {
    Kind half = Pieces.half(vector.kind());
    Value both = fitter.byHalves(Op.COMPRESS_LANES, vector.kind(), null, vector, mask);
    Builder builder = fitter.scalars();
    Value count = builder.op(Op.BIT_COUNT, fitter.maskToBits(fitter.half(mask, 0)));
    Value counts =
        fitter.broadcast(
            half.mask(), Scalars.resize(builder, count, half.mask().scalar(), Op.ZEXT));
    Value indexes = fitter.lanewise(Lanewise.SUB, series(fitter, half, 0), counts);
    Value turned = fitter.permute(fitter.half(both, 1), indexes);
    Value wrapped = fitter.compare(Condition.LT, indexes, 0);
    fitter.note(Fitter.Means.SPLIT);
    return fitter.concat(
        fitter.blend(wrapped, fitter.half(both, 0), turned),
        fitter.blend(wrapped, turned, fitter.constant(half, 0)));
  }

  private static Value moveDown(Fitter fitter, Value lanes, Value staying, int step) {
    Value moving = fitter.lanewise(Lanewise.AND_NOT, lanes, staying);
    Value moved = fitter.slice(moving, fitter.constant(lanes.kind(), 0), step);
    return fitter.lanewise(Lanewise.OR, fitter.lanewise(Lanewise.AND, lanes, staying), moved);
  }

  /** A lane fetches from as far below as there are gaps, from the highest digit down. */
  static Value expand(Fitter fitter, Value vector, Value mask) {
    fitter.note(Fitter.Means.EXPANDED);
    Value lanes = fitter.bits(vector);
    Value distances = gaps(fitter, mask);
    for (int step = mask.kind().lanes() / 2; step > 0; step /= 2) {
      lanes =
          fitter.blend(Masks.lacks(fitter, distances, step), lanes, raised(fitter, lanes, step));
    }
    return fitter.reinterpret(vector.kind(), fitter.lanewise(Lanewise.AND, lanes, mask));
  }

  /** For each lane, how many up to and with it the mask does not set. */
  private static Value gaps(Fitter fitter, Value mask) {
    Value sums = fitter.lanewise(Lanewise.ADD, mask, 1);
    for (int step = 1; step < mask.kind().lanes(); step *= 2) {
      sums = fitter.lanewise(Lanewise.ADD, sums, raised(fitter, sums, step));
    }
    return sums;
  }

  /** The lanes moved up, with zeros below. */
  private static Value raised(Fitter fitter, Value lanes, int step) {
    return fitter.slice(fitter.constant(lanes.kind(), 0), lanes, lanes.kind().lanes() - step);
  }
}
