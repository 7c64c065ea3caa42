package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.wave.Fault.Kind;

/** A run of little-endian memory. Each access must lie wholly inside it. */
public final class Region {
  private final String name;
  private final long base;
  private final byte[] bytes;
  private final boolean writable;

  /** Uses the array itself. */
  public Region(String name, long base, byte[] bytes, boolean writable) {
    this.name = name;
    this.base = base;
    this.bytes = bytes;
    this.writable = writable;
  }

  public long base() {
    return base;
  }

  /** Reads up to eight bytes, as an unsigned number. */
  public long load(long address, int size) {
    int offset = offset("reads", address, size);
    long value = 0;
    for (int i = size - 1; i >= 0; i--) {
      value = value << Byte.SIZE | Byte.toUnsignedInt(bytes[offset + i]);
    }
    return value;
  }

  public void store(long address, int size, long value) {
    int offset = offset("writes", address, size);
    if (!writable) {
      throw new Fault(Kind.OUT_OF_BOUNDS, "writes to " + name + ", which is read-only");
    }
    for (int i = 0; i < size; i++) {
      bytes[offset + i] = (byte) (value >> (i * Byte.SIZE));
    }
  }

  private int offset(String verb, long address, int size) {
    long offset = address - base;
    if (offset < 0 || offset > bytes.length - size) {
      throw new Fault(
          Kind.OUT_OF_BOUNDS,
          "%s %d bytes at offset %d of %s, which has %d"
              .formatted(verb, size, offset, name, bytes.length));
    }
    return (int) offset;
  }
}
