package dev.tenon.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** A loaded class, interface, array class or primitive type. */
@ProviderType
public interface JavaClass {
  /** The name as in source, with {@code $} for nesting: {@code java.util.Map$Entry[]}. */
  String name();

  /** How a variable of this type is stored: {@code REF} unless it is primitive. */
  Storage storage();

  /** Whether it is an interface. */
  boolean isInterface();

  /** Whether {@code new} can make an instance: a class that is neither abstract nor an array. */
  boolean isInstantiable();

  /** Whether it can have no subtype: a final class, a primitive, or an array of such. */
  boolean isLeaf();

  /** Whether its initializer has completed. Once true, it stays true. */
  boolean isInitialized();

  /** The direct superclass; {@code Object} for arrays; null for Object, interfaces, primitives. */
  @Nullable JavaClass superclass();

  /** The type of the elements, or null if this is no array class. */
  @Nullable JavaClass component();

  /** The class of arrays of this type. */
  JavaClass array();

  /** Whether every instance of this type is one of the other. Reflexive. */
  boolean isSubtypeOf(JavaClass other);

  /** The {@code java.lang.Class} object. */
  HeapObject mirror();

  /** The field of this name that the class declares, if any. */
  @Nullable JavaField field(String name);

  /** The instance field, inherited or not, that {@code Unsafe} finds at this offset, if known. */
  default @Nullable JavaField fieldAt(long offset) {
    return null;
  }

  /** The fields of a record class. Empty for any other, and where the host does not tell. */
  default List<JavaField> recordFields() {
    return List.of();
  }

  /**
   * The method that a virtual or interface call selects on a receiver of exactly this class, or
   * null if the call would throw or the host cannot tell.
   */
  @Nullable JavaMethod select(JavaMethod declared);

  /** The exact class of all instances of this type, if the loaded classes leave just one. */
  @Nullable JavaClass assumeExactClass();

  /** The method that every receiver of this type selects, if the loaded classes leave just one. */
  @Nullable JavaMethod assumeOnlyTarget(JavaMethod declared);

  /** Whether no instance of this class, or of its subclasses unless exact, has a finalizer. */
  boolean assumeNoFinalizer(boolean exact);

  /** The class of this name that this one's loader has loaded so far, if any. No arrays. */
  default @Nullable JavaClass findLoaded(String name) {
    return null;
  }

  /** Whether it has a {@link #component}. */
  default boolean isArray() {
    return component() != null;
  }
}
