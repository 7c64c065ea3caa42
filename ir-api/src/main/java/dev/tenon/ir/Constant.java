package dev.tenon.ir;

import dev.tenon.model.HeapObject;
import org.jspecify.annotations.Nullable;

/** A literal. It belongs to no block, and a function has one object for each. */
public final class Constant extends Value {
  private final long bits;
  private final @Nullable HeapObject object;

  Constant(int id, Type type, long bits, @Nullable HeapObject object) {
    super(id, type, false);
    this.bits = bits;
    this.object = object;
  }

  /** An integer, sign-extended (true is 1), or a float's raw bits. Zero for references. */
  public long bits() {
    return bits;
  }

  /** The low 32 bits. */
  public int asInt() {
    return (int) bits;
  }

  /** The value of an {@code f32}. */
  public float asFloat() {
    return Float.intBitsToFloat((int) bits);
  }

  /** The value of an {@code f64}. */
  public double asDouble() {
    return Double.longBitsToDouble(bits);
  }

  /** The object referred to; null for the null reference and for numbers. */
  public @Nullable HeapObject object() {
    return object;
  }

  @Override
  public String toString() {
    return switch (kind()) {
      case I1 -> bits == 0 ? "false" : "true";
      case F32 -> asFloat() + "f";
      case F64 -> Double.toString(asDouble());
      case REF, NARROW -> object == null ? "null" : object.name();
      default -> Long.toString(bits);
    };
  }
}
