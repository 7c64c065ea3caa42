package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.model.Storage;
import dev.tenon.plugin.VectorUnit;

/**
 * Chunks of 16 bytes, whose hits have a bit for each byte. Wider vectors would cost the whole
 * method something, at every call and safepoint.
 */
final class VectorChunks implements Chunks {
  static final Kind KIND = Kind.I8X16;
  static final int BYTES = KIND.lanes();

  private static final Access ANY_BYTES = Access.plain(Storage.BYTE, 0, Access.ANY);

  /** The size of the longest vectors, which only filling is worth. */
  final int widestBytes;

  private final Builder builder;
  private final VectorBuilder vectors;

  VectorChunks(Builder builder, VectorUnit unit) {
    this.widestBytes = unit.widest() / Byte.SIZE;
    this.builder = builder;
    this.vectors = new VectorBuilder(builder);
  }

  @Override
  public int bytes() {
    return BYTES;
  }

  @Override
  public Value load(Value address, Value at) {
    return vectors.emit(Op.VECTOR_LOAD, KIND, ANY_BYTES, address, at);
  }

  /** Takes a vector of bytes of any length. */
  void store(Value address, Value at, Value bytes) {
    builder.opWith(Op.VECTOR_STORE, ANY_BYTES, address, at, bytes);
  }

  @Override
  public Value loadInflated(Value address, Value at) {
    return loadInflated(address, at, BYTES / Character.BYTES);
  }

  /** So many bytes as chars, in a vector of twice as many bytes. */
  Value loadInflated(Value address, Value at, int count) {
    Value bytes = vectors.emit(Op.VECTOR_LOAD, KIND.withLanes(count), ANY_BYTES, address, at);
    Value chars = vectors.convert(LaneConversion.ZERO_EXTEND, Kind.I16X8.withLanes(count), bytes);
    return vectors.reinterpret(KIND.withLanes(2 * count), chars);
  }

  /** As many bytes as a vector can have, which repeat those of a word. */
  Value widest(Value word) {
    Value words = vectors.broadcast(Kind.I64X2.withLanes(widestBytes / Long.BYTES), word);
    return vectors.reinterpret(KIND.withLanes(widestBytes), words);
  }

  /** The low bytes of a chunk's chars. */
  Value compressed(Value chars) {
    return vectors.convert(LaneConversion.CAST, Kind.I8X8, vectors.reinterpret(Kind.I16X8, chars));
  }

  /** Whether two chunks have a bit in common. */
  Value overlap(Value left, Value right) {
    Value common = vectors.lanewise(Lanewise.AND, left, right);
    return builder.compare(Condition.NE, unequal(common, vectors.constant(KIND, 0)), 0);
  }

  @Override
  public Value repeat(Lane lane, Value element) {
    return vectors.reinterpret(KIND, vectors.broadcast(kind(lane), element));
  }

  @Override
  public Value equal(Lane lane, Value left, Value right) {
    Kind kind = kind(lane);
    Value mask =
        vectors.compare(
            Condition.EQ, vectors.reinterpret(kind, left), vectors.reinterpret(kind, right));
    return vectors.maskToBits(vectors.reinterpret(KIND, mask));
  }

  @Override
  public Value unequal(Value left, Value right) {
    return builder.op(Op.XOR, equal(Lane.BYTE, left, right), (1L << BYTES) - 1);
  }

  @Override
  public Value negative(Value chunk) {
    return vectors.maskToBits(vectors.compare(Condition.LT, chunk, 0));
  }

  @Override
  public Value inOddPart(Value hits, Value size) {
    Value odd = builder.op(Op.AND, builder.op(Op.TRUNC, size), BYTES - 1);
    return builder.op(Op.USHR, builder.op(Op.SHL, hits, odd), BYTES);
  }

  @Override
  public Value first(Value hits) {
    return builder.op(Op.ZEXT, builder.op(Op.TRAILING_ZEROS, hits));
  }

  private static Kind kind(Lane lane) {
    return lane == Lane.BYTE ? KIND : Kind.I16X8;
  }
}
