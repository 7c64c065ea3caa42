package dev.tenon.ir;

import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object that was never allocated, and that deoptimization has to make. This is its identity and
 * its shape; each {@link FrameState} that reaches it says what its <em>entries</em> hold there.
 *
 * <p>A state refers to it by a {@link Constant}, which needs no definition and no location. That
 * constant may stand nowhere but in states. Identity counts within one state and its callers only,
 * so copies of a piece of code share their virtual objects.
 */
public final class VirtualObject implements HeapObject {
  /** What the entries of an object of the Vector API are. */
  public enum Form {
    /** One entry: the vector as {@link Op#VECTOR_BOX} takes it. */
    VECTOR,
    /** One entry: the {@link StoredForm} of that vector. */
    STORED,
    /** One entry: the {@link Op#FRAME_ADDRESS} at which the stored form has just been put. */
    AREA,
    /** A scalar for each lane of the stored form. */
    LANES
  }

  private final JavaClass type;
  private final List<JavaField> fields;
  private final int length;
  private final boolean box;
  private final Kind vector;
  private final @Nullable Form form;

  private VirtualObject(JavaClass type, List<JavaField> fields, int length, boolean box) {
    this.type = type;
    this.fields = List.copyOf(fields);
    this.length = length;
    this.box = box;
    this.vector = Kind.VOID;
    this.form = null;
  }

  private VirtualObject(JavaClass type, Kind vector, Form form) {
    if (!vector.isVector()) {
      throw new IllegalArgumentException(vector + " is no vector");
    }
    this.type = type;
    this.fields = List.of();
    this.length = -1;
    this.box = false;
    this.vector = vector;
    this.form = form;
  }

  /** An instance whose entries are these fields. Its other fields are zero. */
  public static VirtualObject instance(JavaClass type, List<JavaField> fields) {
    return new VirtualObject(type, fields, -1, false);
  }

  /** An array whose entries are its elements. */
  public static VirtualObject array(JavaClass type, int length) {
    return new VirtualObject(type, List.of(), length, false);
  }

  /** What {@link Op#BOX} gives for its one entry, which may be an object from a cache. */
  public static VirtualObject box(JavaField value) {
    return new VirtualObject(value.holder(), List.of(value), -1, true);
  }

  /** What {@link Op#VECTOR_BOX} gives for a vector of this kind. */
  public static VirtualObject vector(JavaClass type, Kind kind, Form form) {
    return new VirtualObject(type, kind, form);
  }

  /** The virtual object that a slot refers to, if it does. */
  public static @Nullable VirtualObject of(@Nullable Value value) {
    return value instanceof Constant constant && constant.object() instanceof VirtualObject object
        ? object
        : null;
  }

  /** Whether it is the box of a primitive, which may have to come from the JDK's cache. */
  public boolean isBox() {
    return box;
  }

  /**
   * For an object of the Vector API, the kind that {@link Op#VECTOR_BOX} takes; else {@code VOID}.
   */
  public Kind vectorKind() {
    return vector;
  }

  /** Whether its one entry is a vector. */
  public boolean isWholeVector() {
    return form == Form.VECTOR || form == Form.STORED;
  }

  /** Null unless it is an object of the Vector API. */
  public @Nullable Form form() {
    return form;
  }

  /** Whether it is a mask that is yet to be brought into its stored form. */
  public boolean isUnstoredMask() {
    return form == Form.VECTOR && StoredForm.isMask(type);
  }

  /** The field of each entry; none for an array or a vector. */
  public List<JavaField> fields() {
    return fields;
  }

  /** How many values it holds: fields, elements, lanes, or one whole vector. */
  public int entryCount() {
    if (vector.isVector()) {
      return form == Form.LANES ? vector.lanes() : 1;
    }
    return length < 0 ? fields.size() : length;
  }

  /** The kind of an entry's value. A reference may also be narrow. */
  public Kind entryKind(int entry) {
    if (!isWholeVector()) {
      return form == Form.AREA ? Kind.I64 : Kind.of(storage(entry));
    }
    return form == Form.STORED ? StoredForm.kind(type, vector) : vector;
  }

  /** How the object stores an entry, or each of its lanes. */
  public Storage storage(int entry) {
    if (vector.isVector()) {
      return StoredForm.element(type, vector);
    }
    return length < 0
        ? fields.get(entry).storage()
        : Objects.requireNonNull(type.component()).storage();
  }

  @Override
  public JavaClass type() {
    return type;
  }

  @Override
  public String name() {
    return "virtual " + type.name();
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public @Nullable Object constantElement(int index) {
    return null;
  }

  @Override
  public @Nullable JavaClass mirrored() {
    return null;
  }

  @Override
  public @Nullable JavaMethod invocationTarget() {
    return null;
  }
}
