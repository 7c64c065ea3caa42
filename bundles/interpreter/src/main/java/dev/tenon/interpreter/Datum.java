package dev.tenon.interpreter;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A value at run time.
 *
 * @param bits an integer, sign-extended (true is 1), or a float's raw bits; zero for a reference
 * @param object what a reference points to; null for the null reference and for numbers
 * @param lanes those of a vector; null for other kinds
 */
public record Datum(Kind kind, long bits, @Nullable Instance object, @Nullable Lanes lanes) {
  /** The result of an instruction that has none. */
  public static final Datum NONE = of(Kind.VOID, 0);

  /**
   * An integer cut to the kind's width, a float with these raw bits, or, for zero, null. A vector
   * has the bits in every lane.
   */
  public static Datum of(Kind kind, long bits) {
    if (kind.isVector()) {
      return of(Lanes.all(kind, bits));
    }
    return new Datum(
        kind, kind == Kind.I1 ? bits & 1 : kind.bits() == 32 ? (int) bits : bits, null, null);
  }

  /** A vector. */
  public static Datum of(Lanes lanes) {
    return new Datum(lanes.kind(), 0, null, lanes);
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

  /** An {@code i1}. */
  public static Datum truth(boolean value) {
    return of(Kind.I1, value ? 1 : 0);
  }

  static Datum reference(@Nullable Instance object) {
    return new Datum(Kind.REF, 0, object, null);
  }

  /** A vector with the bits of a scalar in each lane, cut to its width. */
  static Datum vector(Kind kind, IntFunction<Datum> lane) {
    long[] bits = IntStream.range(0, kind.lanes()).mapToLong(i -> lane.apply(i).bits).toArray();
    return of(Lanes.of(kind, bits));
  }

  /** The lanes of a vector. */
  public Lanes asLanes() {
    return Objects.requireNonNull(lanes, "the value is no vector");
  }

  /** One of a vector's lanes, as a scalar. */
  Datum lane(int index) {
    return of(kind.scalar(), asLanes().get(index));
  }

  List<Datum> eachLane() {
    return IntStream.range(0, kind.lanes()).mapToObj(this::lane).toList();
  }

  /** Whether this mask sets a lane. Behaviour is undefined if it is no mask. */
  boolean sets(int index) {
    long lane = asLanes().get(index);
    Stop.unless(lane == 0 || lane == -1, "a lane of a mask is neither 0 nor -1");
    return lane != 0;
  }

  /** The low 32 bits. */
  public int asInt() {
    return (int) bits;
  }

  /** The value of an {@code f32}. */
  public float asFloat() {
    return Float.intBitsToFloat((int) bits);
  }

  /** The value of a float of either kind. */
  public double asDouble() {
    return kind == Kind.F32 ? asFloat() : Double.longBitsToDouble(bits);
  }

  /** The same reference in its full or its narrow form. */
  Datum as(Kind form) {
    return new Datum(form, 0, object, null);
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
      case REF, NARROW -> String.valueOf(object);
      default -> eachLane().toString();
    };
  }
}
