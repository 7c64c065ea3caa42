package dev.tenon.phase.intrinsics;

import dev.tenon.model.Storage;

/** How a routine sees an array of primitives. */
enum Elements {
  BOOLEANS(Storage.BOOLEAN),
  BYTES(Storage.BYTE),
  CHARS(Storage.CHAR),
  SHORTS(Storage.SHORT),
  INTS(Storage.INT),
  LONGS(Storage.LONG),
  FLOATS(Storage.FLOAT),
  DOUBLES(Storage.DOUBLE),
  /** Chars in an array of bytes, as a string keeps them. */
  UTF16(Storage.BYTE, Storage.CHAR);

  /** What the array itself holds. */
  final Storage held;

  /** The base-two logarithm of an element's size. */
  final int scale;

  Elements(Storage storage) {
    this(storage, storage);
  }

  Elements(Storage held, Storage seen) {
    this.held = held;
    this.scale = Integer.numberOfTrailingZeros(seen.bytes());
  }

  /** A method's descriptor, from one in which {@code T} stands for what the array holds. */
  String in(String descriptor) {
    return descriptor.replace('T', held.letter());
  }
}
