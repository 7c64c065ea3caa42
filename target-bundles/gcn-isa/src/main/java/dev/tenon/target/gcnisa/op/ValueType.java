package dev.tenon.target.gcnisa.op;

/** What an operand or result holds. Plain bits are unsigned. */
public enum ValueType {
  I8(1),
  U8(1),
  I16(2),
  U16(2),
  F16(2),
  I32(4),
  U32(4),
  F32(4),
  I64(8),
  U64(8),
  F64(8),
  /** Two 16-bit integers. */
  PI16(4),
  /** Two f16. */
  PF16(4),
  /** Two f32. A constant for it has 32 bits. */
  PF32(8),
  B96(12),
  B128(16),
  B256(32),
  B512(64);

  private final int bytes;

  ValueType(int bytes) {
    this.bytes = bytes;
  }

  public int bytes() {
    return bytes;
  }

  /** How many registers it takes. */
  public int dwords() {
    return Math.ceilDiv(bytes, 4);
  }

  public boolean isFloat() {
    return this == F16 || this == F32 || this == F64 || this == PF16 || this == PF32;
  }
}
