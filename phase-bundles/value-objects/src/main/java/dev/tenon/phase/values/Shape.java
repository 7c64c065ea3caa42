package dev.tenon.phase.values;

import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.List;
import java.util.Objects;

/**
 * A class with the entries that are kept as values: the fields that the function writes, or an
 * array's elements. Objects can merge only if they have the very same shape.
 */
final class Shape {
  final JavaClass type;

  /** Negative unless it is an array. */
  final int length;

  final boolean isBox;
  final List<JavaField> fields;

  Shape(JavaClass type, int length, boolean isBox, List<JavaField> fields) {
    this.type = type;
    this.length = length;
    this.isBox = isBox;
    this.fields = fields;
  }

  int size() {
    return length < 0 ? fields.size() : length;
  }

  /** The entry of a field, or -1 if the function never writes it. */
  int entryOf(JavaField field) {
    return fields.indexOf(field);
  }

  /** As the ops that access the entry name it, which take a boolean array for one of bytes. */
  Storage storage(int entry) {
    if (length < 0) {
      return fields.get(entry).storage();
    }
    Storage element = Objects.requireNonNull(type.component()).storage();
    return element == Storage.BOOLEAN ? Storage.BYTE : element;
  }

  /** All that an entry can hold. */
  Type typeOf(int entry) {
    Storage storage = storage(entry);
    return length < 0 && storage == Storage.REF
        ? Type.declared(storage, fields.get(entry).type())
        : Type.of(storage);
  }

  Value[] zeros(Function function) {
    Value[] zeros = new Value[size()];
    for (int i = 0; i < zeros.length; i++) {
      zeros[i] = function.constant(Kind.of(storage(i)), 0);
    }
    return zeros;
  }

  VirtualObject newVirtualObject() {
    if (isBox) {
      return VirtualObject.box(fields.getFirst());
    }
    return length < 0 ? VirtualObject.instance(type, fields) : VirtualObject.array(type, length);
  }
}
