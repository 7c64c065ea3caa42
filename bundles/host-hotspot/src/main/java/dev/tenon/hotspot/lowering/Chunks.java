package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Value;

/**
 * The pieces in which a {@link Scan} reads a range: words or vectors. A test of a chunk gives
 * <em>hits</em>, an {@code I64} that has bits for just those lanes that passed, the first lowest.
 *
 * <p>No access reaches past the end of its range. An odd part is read as the chunk that ends with
 * it, and the bytes before are dropped. So a chunk must be no longer than an array's header.
 */
interface Chunks {
  /** The size of a chunk, a power of two. */
  int bytes();

  Value load(Value address, Value at);

  /** Half a chunk of bytes, as a chunk of chars. */
  Value loadInflated(Value address, Value at);

  /** The chunk with the low bits of an int in each lane. Here, lanes are bytes or chars. */
  Value repeat(Lane lane, Value element);

  /** The hits for lanes that are equal. */
  Value equal(Lane lane, Value left, Value right);

  /** The hits for bytes that differ. */
  Value unequal(Value left, Value right);

  /** The hits for bytes whose top bit is set. */
  Value negative(Value chunk);

  /** Of the hits in the chunk that ends with a range of this size, those of the odd part. */
  Value inOddPart(Value hits, Value size);

  /** The offset of a byte of the first hit. If there is none, it lies beyond the chunk. */
  Value first(Value hits);
}
