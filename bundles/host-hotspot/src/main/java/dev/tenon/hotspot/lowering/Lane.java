package dev.tenon.hotspot.lowering;

import dev.tenon.model.Storage;

/** The width of the elements that share a word. The first element is in the lowest bits. */
enum Lane {
  BYTE(Storage.BOOLEAN, 0x0101010101010101L),
  CHAR(Storage.CHAR, 0x0001000100010001L),
  INT(Storage.INT, 0x0000000100000001L),
  LONG(Storage.LONG, 1);

  /** How to access one element. Bytes and chars are loaded without a sign. */
  final Storage storage;

  /** The word with a one in each lane. */
  final long ones;

  final int bytes;
  final int bits;

  /** The base-two logarithm of {@link #bytes}. */
  final int scale;

  Lane(Storage storage, long ones) {
    this.storage = storage;
    this.ones = ones;
    this.bytes = storage.bytes();
    this.bits = bytes * Byte.SIZE;
    this.scale = Integer.numberOfTrailingZeros(bytes);
  }

  /** The word with the top bit of each lane. */
  long signs() {
    return ones << (bits - 1);
  }

  /** The word with all bits of the first lane, the third, and so on. Not for a lone lane. */
  long evenLanes() {
    return Long.divideUnsigned(-1, (1L << bits) + 1);
  }
}
