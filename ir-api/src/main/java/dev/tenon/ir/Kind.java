package dev.tenon.ir;

import dev.tenon.model.Storage;

/** The machine representation of a value. Raw addresses are {@code I64}. */
public enum Kind {
  VOID(0),
  /** A truth value. Never stored, passed, or kept in a frame state. */
  I1(1),
  I32(32),
  I64(64),
  F32(32),
  F64(64),
  /** A reference that the collector knows about. */
  REF(64),
  /** A compressed reference that the collector knows about. */
  NARROW(32);

  private final int bits;

  Kind(int bits) {
    this.bits = bits;
  }

  /** The kind of a value once loaded from such storage. */
  public static Kind of(Storage storage) {
    return switch (storage) {
      case BOOLEAN, BYTE, CHAR, SHORT, INT -> I32;
      case LONG -> I64;
      case FLOAT -> F32;
      case DOUBLE -> F64;
      case REF -> REF;
      case NARROW -> NARROW;
      case VOID -> VOID;
    };
  }

  public int bits() {
    return bits;
  }

  /** Whether it is {@code I1}, {@code I32} or {@code I64}. */
  public boolean isInteger() {
    return this == I32 || this == I64 || this == I1;
  }

  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  public boolean isReference() {
    return this == REF || this == NARROW;
  }
}
