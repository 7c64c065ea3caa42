package dev.tenon.analysis.internal;

import dev.tenon.model.Storage;

/**
 * A set of places in memory. {@link Aliases} makes one object for each.
 *
 * <p>Shared memory is parted into <em>regions</em>: instance fields, static fields, the elements of
 * each kind of array, raw memory, and the host's own. A <em>narrow</em> class is a part of one
 * region that no other narrow class touches. A <em>wide</em> class is all of some regions. What
 * nobody else can write, because it is immutable or has not escaped, lies in no region.
 */
public final class AliasClass {
  static final int NOWHERE = 0;
  static final int FIELDS = 1;
  static final int STATICS = 1 << 1;
  static final int RAW = 1 << 2;
  static final int HOST = 1 << 3;

  /** The first of the bits that stand for arrays, one for each storage. */
  private static final int FIRST_ELEMENT = 1 << 4;

  static final int ELEMENTS = -FIRST_ELEMENT;
  static final int EVERYWHERE = -1;

  /** Dense among the classes of one analysis. */
  final int id;

  final int regions;
  final boolean wide;

  AliasClass(int id, int regions, boolean wide) {
    this.id = id;
    this.regions = regions;
    this.wide = wide;
  }

  /** The region of such arrays' elements. One bytecode serves both bytes and booleans. */
  static int elements(Storage storage) {
    Storage kept = storage == Storage.BOOLEAN ? Storage.BYTE : storage;
    return FIRST_ELEMENT << (kept == Storage.NARROW ? Storage.REF : kept).ordinal();
  }

  /** Whether the two, which are of one analysis, may have a place in common. */
  public boolean overlaps(AliasClass other) {
    return this == other || ((wide || other.wide) && (regions & other.regions) != 0);
  }

  /** One of 32 bits, which other classes may have too: a set of them is a quick first test. */
  public int bit() {
    return 1 << id;
  }

  /** Whether calls, other threads and {@code Unsafe} may change it. */
  public boolean isShared() {
    return regions != NOWHERE;
  }

  @Override
  public String toString() {
    return "alias class " + id;
  }
}
