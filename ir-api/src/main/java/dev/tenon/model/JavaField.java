package dev.tenon.model;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** A resolved field. */
@ProviderType
public interface JavaField {
  /** The class that declares it. */
  JavaClass holder();

  /** Its name, without that of its class. */
  String name();

  /** How its value is kept. */
  Storage storage();

  /** The declared type, or null while that class is not loaded. */
  @Nullable JavaClass type();

  /** Whether it belongs to its class, and to no object. */
  boolean isStatic();

  /** Whether it is declared final. Ask {@link #constantValue} whether it can still change. */
  boolean isFinal();

  /** Whether it is declared volatile. */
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
