package dev.tenon.aot.model;

import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * An object that a static initializer has made. Its elements count as constant, because the host
 * refuses a program that may write them.
 */
public final class ConstantObject implements HeapObject {
  final Object object;
  private final Universe universe;
  private final FileClass type;
  private final String symbol;
  private @Nullable FileField source;

  ConstantObject(Universe universe, Object object, FileClass type, String symbol) {
    this.universe = universe;
    this.object = object;
    this.type = type;
    this.symbol = symbol;
  }

  /** How a message refers to it. */
  public String description() {
    return source == null ? "a static " + type.name() : "the static " + source;
  }

  /** Notes a static field that leads to it. */
  void reachedFrom(@Nullable FileField field) {
    if (source == null) {
      source = field;
    }
  }

  /** Gives a literal that was read from this object. */
  Object part(Object literal) {
    if (literal instanceof ConstantObject other) {
      other.reachedFrom(source);
    }
    return literal;
  }

  @Override
  public FileClass type() {
    return type;
  }

  /** Its symbol in the object file. */
  @Override
  public String name() {
    return symbol;
  }

  @Override
  public int length() {
    return type.isArray() ? Array.getLength(object) : -1;
  }

  @Override
  public @Nullable Object constantElement(int index) {
    FileClass component = type.component();
    return component == null || index < 0 || index >= length()
        ? null
        : part(universe.literal(Array.get(object, index), component.storage()));
  }

  @Override
  public @Nullable JavaClass mirrored() {
    return object instanceof Class<?> mirrored ? universe.of(mirrored) : null;
  }

  @Override
  public @Nullable JavaMethod invocationTarget() {
    return null;
  }

  @Override
  public String toString() {
    return symbol;
  }
}
