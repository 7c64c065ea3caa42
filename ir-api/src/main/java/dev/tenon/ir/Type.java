package dev.tenon.ir;

import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a value: its kind, and a signed range or facts about a reference.
 *
 * @param min the least value of an integer, sign-extended; else zero
 * @param max the greatest value of an integer; else zero
 * @param bound a type that the object, unless null, is certain to be an instance of
 * @param exact whether the object's class is the bound itself
 */
public record Type(
    Kind kind, long min, long max, @Nullable JavaClass bound, boolean exact, Nullness nullness) {

  /** Whether a reference is null. {@code MAYBE} for other kinds. */
  public enum Nullness {
    MAYBE,
    NEVER,
    ALWAYS
  }

  /** That of an instruction with no result. */
  public static final Type VOID = range(Kind.VOID, 0, 0);

  /** Either truth value. */
  public static final Type I1 = range(Kind.I1, 0, 1);

  /** Any {@code int}. */
  public static final Type I32 = range(Kind.I32, Integer.MIN_VALUE, Integer.MAX_VALUE);

  /** Any {@code long}. */
  public static final Type I64 = range(Kind.I64, Long.MIN_VALUE, Long.MAX_VALUE);

  /** Any {@code float}. */
  public static final Type F32 = range(Kind.F32, 0, 0);

  /** Any {@code double}. */
  public static final Type F64 = range(Kind.F64, 0, 0);

  /** Any full reference, null included. */
  public static final Type REF = range(Kind.REF, 0, 0);

  /** Any narrow reference, null included. */
  public static final Type NARROW = range(Kind.NARROW, 0, 0);

  /** Any object. */
  public static final Type NON_NULL = object(null, false, Nullness.NEVER);

  /** Only null. */
  public static final Type NULL = object(null, false, Nullness.ALWAYS);

  /** An array's length. */
  public static final Type LENGTH = range(Kind.I32, 0, Integer.MAX_VALUE);

  /** A valid index into some array. */
  public static final Type INDEX = range(Kind.I32, 0, Integer.MAX_VALUE - 1);

  private static final Type BYTE = range(Kind.I32, Byte.MIN_VALUE, Byte.MAX_VALUE);
  private static final Type UNSIGNED_BYTE = range(Kind.I32, 0, 0xff);
  private static final Type SHORT = range(Kind.I32, Short.MIN_VALUE, Short.MAX_VALUE);
  private static final Type CHAR = range(Kind.I32, 0, Character.MAX_VALUE);

  /** By kind. Nothing is known about a vector but its kind. */
  private static final Type[] VECTORS = new Type[Kind.values().length];

  static {
    for (Kind kind : Kind.values()) {
      VECTORS[kind.ordinal()] = range(kind, 0, 0);
    }
  }

  /** Any value of a kind. */
  public static Type of(Kind kind) {
    return switch (kind) {
      case VOID -> VOID;
      case I1 -> I1;
      case I32 -> I32;
      case I64 -> I64;
      case F32 -> F32;
      case F64 -> F64;
      case REF -> REF;
      case NARROW -> NARROW;
      default -> VECTORS[kind.ordinal()];
    };
  }

  /** Any value that a load from such storage gives. A boolean is loaded as an unsigned byte. */
  public static Type of(Storage storage) {
    return switch (storage) {
      case BOOLEAN -> UNSIGNED_BYTE;
      case BYTE -> BYTE;
      case SHORT -> SHORT;
      case CHAR -> CHAR;
      default -> of(Kind.of(storage));
    };
  }

  /**
   * What the declaration of a field, array or result promises. Bytecode verification does not
   * enforce interfaces, so they promise nothing.
   */
  public static Type declared(Storage storage, @Nullable JavaClass declared) {
    if (storage != Storage.REF || declared == null) {
      return of(storage);
    }
    JavaClass element = declared;
    for (JavaClass inner = declared; inner != null; inner = inner.component()) {
      element = inner;
    }
    return element.isInterface() ? REF : object(declared, false, Nullness.MAYBE);
  }

  /** An integer between two signed bounds, both included. */
  public static Type range(Kind kind, long min, long max) {
    return new Type(kind, min, max, null, false, Nullness.MAYBE);
  }

  /** A reference. It is exact also when the bound has no subtypes. */
  public static Type object(@Nullable JavaClass bound, boolean exact, Nullness nullness) {
    return new Type(Kind.REF, 0, 0, bound, bound != null && (exact || bound.isLeaf()), nullness);
  }

  /** A non-null object of exactly this class. */
  public static Type exactly(JavaClass type) {
    return object(type, true, Nullness.NEVER);
  }

  /** Whether it is a reference that is known to be an object. */
  public boolean isNonNull() {
    return nullness == Nullness.NEVER;
  }

  /** Whether it is a reference that is known to be null. */
  public boolean isNull() {
    return nullness == Nullness.ALWAYS;
  }

  /** The same facts, but for that one. */
  public Type withNullness(Nullness changed) {
    return changed == nullness ? this : new Type(kind, min, max, bound, exact, changed);
  }

  /** The same facts about a reference in its other form, full or narrow. */
  public Type withKind(Kind changed) {
    return changed == kind ? this : new Type(changed, min, max, bound, exact, nullness);
  }

  /** Whether every value of this type is known to be one of the other. */
  public boolean isWithin(Type other) {
    if (kind != other.kind || min < other.min || max > other.max) {
      return false;
    }
    if (other.nullness != Nullness.MAYBE && nullness != other.nullness) {
      return false;
    }
    if (other.bound == null || isNull()) {
      return true;
    }
    if (bound == null) {
      return false;
    }
    return other.exact ? exact && bound == other.bound : bound.isSubtypeOf(other.bound);
  }

  /** A type that holds the values of both, which must be of one kind. */
  public Type union(Type other) {
    if (other == this || other.isWithin(this)) {
      return this;
    }
    if (isWithin(other)) {
      return other;
    }
    if (!kind.isReference()) {
      return range(kind, Math.min(min, other.min), Math.max(max, other.max));
    }
    if (isNull() || other.isNull()) {
      return (isNull() ? other : this).withNullness(Nullness.MAYBE);
    }
    JavaClass common = other.bound == null ? null : bound;
    while (common != null && other.bound != null && !other.bound.isSubtypeOf(common)) {
      common = common.superclass();
    }
    boolean same = exact && other.exact && bound == other.bound;
    return new Type(
        kind, 0, 0, common, same, nullness == other.nullness ? nullness : Nullness.MAYBE);
  }

  /**
   * A type for a value known to have both, which must be of one kind. Where the two contradict each
   * other, as in dead code, or cannot be combined, as two interfaces, the other's facts win.
   */
  public Type intersection(Type other) {
    if (other == this || isWithin(other)) {
      return this;
    }
    if (other.isWithin(this)) {
      return other;
    }
    if (!kind.isReference()) {
      long low = Math.max(min, other.min);
      long high = Math.min(max, other.max);
      return low > high ? other : range(kind, low, high);
    }
    boolean keepBound =
        other.bound == null || (bound != null && !other.exact && bound.isSubtypeOf(other.bound));
    return (keepBound ? this : other)
        .withNullness(other.nullness == Nullness.MAYBE ? nullness : other.nullness);
  }

  // Spelt out because generated record methods are slow to link and slow in C1's code.
  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Type other
        && kind == other.kind
        && min == other.min
        && max == other.max
        && bound == other.bound
        && exact == other.exact
        && nullness == other.nullness;
  }

  @Override
  public int hashCode() {
    return (kind.bits() * 31 + Long.hashCode(min)) * 31 + Long.hashCode(max);
  }
}
