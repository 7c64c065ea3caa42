package dev.tenon.interpreter;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/**
 * A value at run time.
 *
 * @param bits an integer, sign-extended (true is 1), or a float's raw bits; zero for a reference
 * @param object what a reference points to; null for the null reference and for numbers
 */
public record Datum(Kind kind, long bits, @Nullable Instance object) {
  /** The result of an instruction that has none. */
  public static final Datum NONE = of(Kind.VOID, 0);

  /** An integer cut to the kind's width, a float with these raw bits, or, for zero, null. */
  public static Datum of(Kind kind, long bits) {
    return new Datum(
        kind, kind == Kind.I1 ? bits & 1 : kind.bits() == 32 ? (int) bits : bits, null);
  }

  /** An {@code Integer}, {@code Long}, {@code Float} or {@code Double}. */
  public static Datum of(Number number) {
    return switch (number) {
      case Integer value -> of(Kind.I32, value);
      case Long value -> of(Kind.I64, value);
      case Float value -> of(Kind.F32, Float.floatToRawIntBits(value));
      case Double value -> of(Kind.F64, Double.doubleToRawLongBits(value));
      default -> throw new IllegalArgumentException("the IR has no " + number.getClass().getName());
    };
  }

  public static Datum truth(boolean value) {
    return of(Kind.I1, value ? 1 : 0);
  }

  static Datum reference(@Nullable Instance object) {
    return new Datum(Kind.REF, 0, object);
  }

  public int asInt() {
    return (int) bits;
  }

  public float asFloat() {
    return Float.intBitsToFloat((int) bits);
  }

  /** The value of a float of either kind. */
  public double asDouble() {
    return kind == Kind.F32 ? asFloat() : Double.longBitsToDouble(bits);
  }

  /** The same reference in its full or its narrow form. */
  Datum as(Kind form) {
    return new Datum(form, 0, object);
  }

  /** What a load gives after this value was put into such storage. */
  Datum storedAs(Storage storage) {
    return switch (storage) {
      case BOOLEAN -> of(kind, bits & 0xff);
      case BYTE -> of(kind, (byte) bits);
      case SHORT -> of(kind, (short) bits);
      case CHAR -> of(kind, (char) bits);
      default -> this;
    };
  }

  /** Whether all that the type claims is true of this value. */
  boolean isOf(Type type) {
    if (kind != type.kind()) {
      return false;
    }
    if (!kind.isReference()) {
      return !kind.isInteger() || (type.min() <= bits && bits <= type.max());
    }
    if (object == null) {
      return !type.isNonNull();
    }
    JavaClass bound = type.bound();
    return !type.isNull()
        && (bound == null
            || (type.exact() ? object.type().is(bound) : object.type().isSubtypeOf(bound)));
  }

  /** All NaNs read alike. */
  @Override
  public String toString() {
    return switch (kind) {
      case VOID -> "nothing";
      case I1 -> Boolean.toString(bits == 1);
      case I32, I64 -> Long.toString(bits);
      case F32 -> Float.toString(asFloat());
      case F64 -> Double.toString(asDouble());
      default -> String.valueOf(object);
    };
  }
}
