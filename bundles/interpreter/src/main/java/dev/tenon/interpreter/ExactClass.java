package dev.tenon.interpreter;

import dev.tenon.model.JavaClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The class of an object at run time. A function must also be right for subclasses that it never
 * mentions, so there are some of those too.
 *
 * @param named the class itself, or the one that it is derived from
 * @param derived whether it is a subtype of {@code named} that the class model does not have
 * @param added an interface that the derived class implements besides
 */
record ExactClass(JavaClass named, boolean derived, @Nullable JavaClass added) {
  static ExactClass of(JavaClass type) {
    return new ExactClass(type, false, null);
  }

  boolean is(JavaClass type) {
    return !derived && named.equals(type);
  }

  boolean isSubtypeOf(JavaClass type) {
    return named.isSubtypeOf(type) || (added != null && added.isSubtypeOf(type));
  }

  /** Whether an instance of the other class is an instance of this one. */
  boolean accepts(ExactClass other) {
    return derived ? equals(other) : other.isSubtypeOf(named);
  }

  boolean isArray() {
    return named.isArray();
  }

  /** The class of this array class's elements. */
  ExactClass component() {
    return new ExactClass(Objects.requireNonNull(named.component()), derived, null);
  }

  @Override
  public String toString() {
    return (derived ? "sub-" : "") + named.name() + (added == null ? "" : "+" + added.name());
  }
}
