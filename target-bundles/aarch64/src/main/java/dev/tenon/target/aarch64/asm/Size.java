package dev.tenon.target.aarch64.asm;

/** The width of an operand, an access or a lane. A float is a word, and a double a double word. */
public enum Size {
  BYTE,
  HALF,
  WORD,
  DOUBLE,
  QUAD;

  private static final Size[] ALL = values();

  /** The size of this many bytes, a power of two up to 16. */
  public static Size ofBytes(int bytes) {
    return ALL[Integer.numberOfTrailingZeros(bytes)];
  }

  /** The binary logarithm of the bytes. */
  public int shift() {
    return ordinal();
  }

  /** The size in bytes. */
  public int bytes() {
    return 1 << shift();
  }

  /** The size in bits. */
  public int bits() {
    return Byte.SIZE << shift();
  }

  /** One for a double word and zero for a word. Arithmetic has no other sizes. */
  int wide() {
    Fields.require(this == WORD || this == DOUBLE, "size", this);
    return this == DOUBLE ? 1 : 0;
  }
}
