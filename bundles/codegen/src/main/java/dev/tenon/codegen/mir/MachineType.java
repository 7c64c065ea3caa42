package dev.tenon.codegen.mir;

/**
 * What a value is, as far as moving it, spilling it and collecting garbage are concerned. More may
 * be added.
 */
public enum MachineType {
  INT32(RegisterClass.GENERAL, 4),
  INT64(RegisterClass.GENERAL, 8),
  REFERENCE(RegisterClass.GENERAL, 8),
  NARROW_REFERENCE(RegisterClass.GENERAL, 4),
  FLOAT32(RegisterClass.FLOAT, 4),
  FLOAT64(RegisterClass.FLOAT, 8),
  VECTOR128(RegisterClass.FLOAT, 16),
  VECTOR256(RegisterClass.FLOAT, 32),
  VECTOR512(RegisterClass.FLOAT, 64);

  private final RegisterClass registerClass;
  private final int bytes;

  MachineType(RegisterClass registerClass, int bytes) {
    this.registerClass = registerClass;
    this.bytes = bytes;
  }

  /** Returns the narrowest type for a vector of this size, which then lies in its low bytes. */
  public static MachineType ofVector(int bytes) {
    return bytes <= VECTOR128.bytes ? VECTOR128 : bytes <= VECTOR256.bytes ? VECTOR256 : VECTOR512;
  }

  /** Returns whether this is one of the types of vectors. */
  public boolean isVector() {
    return bytes >= VECTOR128.bytes;
  }

  /** Returns the registers that can hold such a value. */
  public RegisterClass registerClass() {
    return registerClass;
  }

  /** Returns how many bytes a move must copy. */
  public int bytes() {
    return bytes;
  }

  /** Returns the size of a spill slot, which is at least a word. */
  public int slotBytes() {
    return Math.max(bytes, Long.BYTES);
  }

  /** Returns whether the collector must be told of such a value, wide or narrow. */
  public boolean isReference() {
    return this == REFERENCE || this == NARROW_REFERENCE;
  }
}
