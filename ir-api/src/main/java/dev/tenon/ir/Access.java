package dev.tenon.ir;

import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/**
 * What a memory op touches, at the address base + index + offset.
 *
 * @param alias the alias class: accesses of two different classes never overlap, unless one is
 *     {@link #ANY}
 */
public record Access(Storage storage, int offset, String alias, Ordering ordering) {
  /** The alias class that overlaps all others. */
  public static final String ANY = "any";

  /** Memory that never changes once its base is visible, so that a load from it has no effect. */
  public static final String IMMUTABLE = "immutable";

  public static Access plain(Storage storage, int offset, String alias) {
    return new Access(storage, offset, alias, Ordering.PLAIN);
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
