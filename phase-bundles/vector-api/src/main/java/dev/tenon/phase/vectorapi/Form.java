package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Kind;
import dev.tenon.model.JavaClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that a call needs to know of an object: its species and its role. Compared by identity. */
final class Form {
  private final Species species;
  private final Slot role;
  private final @Nullable JavaClass type;

  /** Asked once, so that all decisions of a compilation agree. */
  private final boolean initialized;

  Form(Species species, Slot role, @Nullable JavaClass type) {
    this.species = species;
    this.role = role;
    this.type = type;
    this.initialized = type != null && type.isInitialized();
  }

  Species species() {
    return species;
  }

  /** One of {@link Slot#ROLES}. */
  Slot role() {
    return role;
  }

  /** Whether the library could have made such an object by now. Only then may compiled code. */
  boolean isInitialized() {
    return initialized;
  }

  /** The exact class, of one that is initialized. */
  JavaClass type() {
    return Objects.requireNonNull(type);
  }

  /** The lanes that such a box stands for. */
  Kind kind() {
    return role == Slot.VECTOR ? species.kind() : species.kind().mask();
  }
}
