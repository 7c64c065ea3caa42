package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the API's classes and constants for one compilation, through the class model alone. */
final class Library {
  /**
   * A constant of {@code VectorOperators.Conversion}.
   *
   * @param casts whether it is Java's cast; if not, it keeps, cuts or zero-extends the bits
   */
  record Conversion(boolean casts, Storage from, Storage to) {}

  private static final String OPERATORS = Names.PACKAGE + "VectorOperators$";

  private final JavaClass anchor;
  private final @Nullable Species[] species = new Species[Names.LANES.size() * Names.SHAPES.size()];

  /** The library of which this is any class. */
  Library(JavaClass anchor) {
    this.anchor = anchor;
  }

  Species species(Storage lane, int shape) {
    int index = Names.LANES.indexOf(lane) * Names.SHAPES.size() + shape;
    Species found = species[index];
    if (found == null) {
      JavaClass holder = anchor.findLoaded(Names.laneClass(lane));
      String name = "SPECIES_".concat(Names.SHAPES.get(shape).toUpperCase(Locale.ROOT));
      JavaField field = holder == null ? null : holder.field(name);
      found = new Species(lane, shape, field == null ? null : asObject(field.constantValue(null)));
      species[index] = found;
    }
    return found;
  }

  /** The form of all instances of a class, if they have one. */
  @Nullable Form formOf(@Nullable JavaClass type) {
    Names.Meaning meaning = type == null ? null : Names.of(type.name());
    if (meaning == null || meaning.lane() == null || meaning.shape() == Names.ANY_SHAPE) {
      return null;
    }
    return species(meaning.lane(), meaning.shape()).form(meaning.role());
  }

  /** The form that a value has unless it is null, if its type tells or it is a constant. */
  @Nullable Form formOf(Value value) {
    if (!value.type().exact()) {
      return null;
    }
    Form form = formOf(value.type().bound());
    HeapObject object = form == null ? constant(value) : null;
    Names.Meaning meaning = object == null ? null : Names.of(object.type().name());
    if (meaning == null || meaning.role() != Slot.SPECIES) {
      return form;
    }
    Form vectors = formOf(readClass(object, "vectorType"));
    return vectors == null ? null : vectors.species().form(Slot.SPECIES);
  }

  /** The name of a constant operator, or null if the value is none. */
  static @Nullable String operatorName(Value value) {
    HeapObject bytes = asObject(read(asObject(read(operator(value), "symName")), "value"));
    if (bytes == null) {
      return null;
    }
    // The names are ASCII, so the bytes that are not zero spell them in either of String's codings.
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < bytes.length(); i++) {
      if (bytes.constantElement(i) instanceof Integer letter && letter != 0) {
        name.append((char) letter.intValue());
      }
    }
    return name.toString();
  }

  static @Nullable Conversion conversion(Value value) {
    HeapObject operator = operator(value);
    JavaClass from = readClass(asObject(read(operator, "dom")), "elementType");
    JavaClass to = readClass(asObject(read(operator, "ran")), "elementType");
    return from != null && to != null && read(operator, "kind") instanceof Integer kind
        ? new Conversion(kind == 'C', from.storage(), to.storage())
        : null;
  }

  private static @Nullable HeapObject operator(Value value) {
    HeapObject object = constant(value);
    return object != null && object.type().name().startsWith(OPERATORS) ? object : null;
  }

  /** The type of lane that a constant {@code Class} stands for, if any. */
  static @Nullable Storage lane(Value value) {
    HeapObject object = constant(value);
    JavaClass type = object == null ? null : object.mirrored();
    return type != null && Names.LANES.contains(type.storage()) ? type.storage() : null;
  }

  /** The index of a constant {@code VectorShape}, or {@link Names#ANY_SHAPE}. */
  static int shape(Value value) {
    return read(constant(value), "switchKey") instanceof Integer key ? key - 1 : Names.ANY_SHAPE;
  }

  /** The lanes of a constant box of this form; null for any other value. */
  static @Nullable Lanes lanes(Value value, Form form) {
    HeapObject box = constant(value);
    HeapObject payload =
        box != null && box.type().equals(form.type()) ? asObject(read(box, "payload")) : null;
    if (payload == null) {
      return null;
    }
    long[] lanes = new long[form.species().lanes()];
    for (int i = 0; i < lanes.length; i++) {
      Object element = payload.constantElement(i);
      if (element instanceof Float number) {
        lanes[i] = Float.floatToRawIntBits(number);
      } else if (element instanceof Double number) {
        lanes[i] = Double.doubleToRawLongBits(number);
      } else if (element instanceof Number number) {
        lanes[i] = form.role() == Slot.MASK && number.intValue() != 0 ? -1 : number.longValue();
      } else {
        return null;
      }
    }
    return Lanes.of(form.kind(), lanes);
  }

  /** The literal in an object's field, which may be inherited. Null if there is no constant. */
  static @Nullable Object read(@Nullable HeapObject object, String name) {
    JavaClass type = object == null ? null : object.type();
    for (; type != null; type = type.superclass()) {
      JavaField field = type.field(name);
      if (field != null) {
        return field.constantValue(object);
      }
    }
    return null;
  }

  static @Nullable JavaClass readClass(@Nullable HeapObject object, String name) {
    return read(object, name) instanceof HeapObject mirror ? mirror.mirrored() : null;
  }

  private static @Nullable HeapObject asObject(@Nullable Object literal) {
    return literal instanceof HeapObject object ? object : null;
  }

  private static @Nullable HeapObject constant(Value value) {
    return value.unrefined() instanceof Constant constant ? constant.object() : null;
  }
}
