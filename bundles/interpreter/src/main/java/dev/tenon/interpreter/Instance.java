package dev.tenon.interpreter;

import dev.tenon.model.ArrayProperty;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An object's identity, and what never changes about it. Its contents are in a run's heap. */
public final class Instance {
  private final String name;
  private final ExactClass type;
  private final int length;
  private final boolean allocated;
  private final @Nullable ExactClass mirrored;
  private final @Nullable HeapObject constant;
  private @Nullable Datum boxed;
  private Set<ArrayProperty> properties = Set.of();

  private Instance(
      String name,
      ExactClass type,
      int length,
      boolean allocated,
      @Nullable ExactClass mirrored,
      @Nullable HeapObject constant) {
    this.name = name;
    this.type = type;
    this.length = length;
    this.allocated = allocated;
    this.mirrored = mirrored;
    this.constant = constant;
  }

  /** One that was there before the run. */
  static Instance existing(String name, ExactClass type, int length) {
    return new Instance(name, type, length, false, null, null);
  }

  /** An array with properties that was there before the run. */
  static Instance existing(String name, ExactClass type, int length, Set<ArrayProperty> has) {
    Instance array = existing(name, type, length);
    array.properties = has;
    return array;
  }

  /** One that the run made. */
  static Instance allocated(String name, ExactClass type, int length) {
    return new Instance(name, type, length, true, null, null);
  }

  /** What {@code valueOf} gives. Nobody changes its number. */
  static Instance box(String name, JavaClass type, Datum number, boolean allocated) {
    Instance box = new Instance(name, ExactClass.of(type), -1, allocated, null, null);
    box.boxed = number;
    return box;
  }

  static Instance mirror(ExactClass classClass, ExactClass mirrored) {
    return new Instance(mirrored + ".class", classClass, -1, false, mirrored, null);
  }

  static Instance constant(HeapObject object) {
    ExactClass type = ExactClass.of(object.type());
    int length = type.isArray() ? Math.max(object.length(), 0) : -1;
    return new Instance("&" + object.name(), type, length, false, null, object);
  }

  ExactClass type() {
    return type;
  }

  /** Its length if it is an array, else -1. */
  public int length() {
    return length;
  }

  /** Its number, if it is a {@link #box}. */
  @Nullable Datum boxed() {
    return boxed;
  }

  boolean is(ArrayProperty property) {
    return properties.contains(property);
  }

  boolean isAllocated() {
    return allocated;
  }

  /** The class that it stands for, if it is a class object. */
  @Nullable ExactClass mirrored() {
    return mirrored;
  }

  /** What the class model knows about it, if anything. */
  @Nullable HeapObject known() {
    return constant;
  }

  @Override
  public String toString() {
    return name;
  }
}
