package dev.tenon.aot.model;

import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.lang.classfile.FieldModel;
import java.lang.reflect.AccessFlag;
import org.jspecify.annotations.Nullable;

/** A field as its class file declares it. Every final one is trusted. */
public final class FileField implements JavaField {
  private final FileClass holder;
  private final FieldModel model;

  FileField(FileClass holder, FieldModel model) {
    this.holder = holder;
    this.model = model;
  }

  String descriptor() {
    return model.fieldType().stringValue();
  }

  @Override
  public FileClass holder() {
    return holder;
  }

  @Override
  public String name() {
    return model.fieldName().stringValue();
  }

  @Override
  public Storage storage() {
    return Storage.of(descriptor().charAt(0));
  }

  @Override
  public @Nullable FileClass type() {
    return holder.universe.loadOrNull(model.fieldTypeSymbol());
  }

  @Override
  public boolean isStatic() {
    return model.flags().has(AccessFlag.STATIC);
  }

  /** {@code System.out} and its siblings only claim to be. */
  @Override
  public boolean isFinal() {
    return model.flags().has(AccessFlag.FINAL) && holder.javaClass() != System.class;
  }

  @Override
  public boolean isVolatile() {
    return model.flags().has(AccessFlag.VOLATILE);
  }

  @Override
  public boolean isStable() {
    return false;
  }

  @Override
  public @Nullable Object constantValue(@Nullable HeapObject object) {
    FileClass type = isFinal() ? type() : null;
    if (type == null) {
      return null;
    }
    if (object instanceof ConstantObject owner) {
      return holder.javaClass().isInstance(owner.object)
          ? owner.part(read(type, owner.object))
          : null;
    }
    Object literal = isStatic() && holder.isInitialized() ? read(type, null) : null;
    if (literal instanceof ConstantObject constant) {
      constant.reachedFrom(this);
    }
    return literal;
  }

  private Object read(FileClass type, @Nullable Object object) {
    Universe universe = holder.universe;
    if (holder.name().equals("jdk.internal.misc.Unsafe") && name().endsWith("_BASE_OFFSET")) {
      return 0L; // This host's arrays have no header.
    }
    return universe.literal(
        universe.internals.read(holder.javaClass(), name(), type.javaClass(), object), storage());
  }

  @Override
  public String toString() {
    return holder + "." + name();
  }
}
