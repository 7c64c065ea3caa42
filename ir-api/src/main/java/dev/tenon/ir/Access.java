package dev.tenon.ir;

import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a memory op touches, at the address base + index + offset.
 *
 * @param alias the alias class: accesses of two different classes never overlap, unless one is
 *     {@link #ANY}. Besides the classes named here, a host may have any of its own, with no {@code
 *     ::} or {@code []} in their names. Those may change at any safepoint.
 */
public record Access(Storage storage, int offset, String alias, Ordering ordering) {
  /** The alias class that overlaps all others. A reference in it is read anew every time. */
  public static final String ANY = "any";

  /** Memory that never changes once its base is visible, so that a load from it has no effect. */
  public static final String IMMUTABLE = "immutable";

  /** Memory outside the heap that belongs to the program. */
  public static final String RAW = "raw";

  /** Frame areas that only deoptimization reads. A store there is no effect of the program's. */
  public static final String DESCRIBED = "described";

  /** How the name of a static field's alias class begins. */
  public static final String STATIC = "static ";

  private static final String[] ELEMENTS = new String[Storage.values().length];

  static {
    for (Storage storage : Storage.values()) {
      ELEMENTS[storage.ordinal()] = storage.name().toLowerCase(Locale.ROOT) + "[]";
    }
    ELEMENTS[Storage.BOOLEAN.ordinal()] = element(Storage.BYTE);
    ELEMENTS[Storage.NARROW.ordinal()] = element(Storage.REF);
  }

  /** The alias class of a field: {@code Point::x}, or {@code static Point::count}. */
  public static String field(JavaField field) {
    return (field.isStatic() ? STATIC : "") + field.holder().name() + "::" + field.name();
  }

  /** The alias class of such arrays' elements: {@code int[]}. Booleans count as bytes. */
  public static String element(Storage storage) {
    return ELEMENTS[storage.ordinal()];
  }

  /** An access that orders nothing. */
  public static Access plain(Storage storage, int offset, String alias) {
    return new Access(storage, offset, alias, Ordering.PLAIN);
  }

  /** Whether its alias class is that of a field or of elements. */
  public boolean isOfFieldOrElement() {
    return alias.endsWith("[]") || alias.contains("::");
  }

  // Spelt out because generated record methods are slow to link and slow in C1's code.
  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Access other
        && storage == other.storage
        && offset == other.offset
        && ordering == other.ordering
        && alias.equals(other.alias);
  }

  @Override
  public int hashCode() {
    return offset * 31 + alias.hashCode();
  }
}
