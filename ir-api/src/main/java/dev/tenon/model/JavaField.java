package dev.tenon.model;

import org.jspecify.annotations.Nullable;

/** A resolved field. */
public interface JavaField {
  /** The class that declares it. */
  JavaClass holder();

  String name();

  Storage storage();

  /** The declared type, or null while that class is not loaded. */
  @Nullable JavaClass type();

  boolean isStatic();

  boolean isFinal();

  boolean isVolatile();

  /** Whether it is {@code @Stable}: constant once it holds something other than zero or null. */
  boolean isStable();

  /**
   * The literal that the field will hold for good, or null if it may still change. Values narrower
   * than {@code int} come as {@code Integer}.
   *
   * @param object whose field to read; null for a static field
   */
  @Nullable Object constantValue(@Nullable HeapObject object);
}
