package dev.tenon.ir;

import dev.tenon.model.HeapObject;
import org.jspecify.annotations.Nullable;

/** Keeps a function's constants unique, in an open-addressed hash table. */
final class ConstantTable {
  private final Function function;
  private @Nullable Constant[] slots = new Constant[64];
  private int size;

  ConstantTable(Function function) {
    this.function = function;
  }

  Constant number(Kind kind, long raw) {
    if (kind == Kind.VOID || kind.isVector() || (kind.isReference() && raw != 0)) {
      throw new IllegalArgumentException("there is no " + kind + " constant " + raw);
    }
    long bits = kind == Kind.I1 ? raw & 1 : kind.bits() == 32 ? (int) raw : raw;
    return intern(kind, bits, null);
  }

  Constant object(Kind kind, HeapObject object) {
    return intern(kind, 0, object);
  }

  private Constant intern(Kind kind, long bits, @Nullable HeapObject object) {
    int slot = find(kind, bits, object);
    Constant constant = slots[slot];
    if (constant == null) {
      Type type = typeOf(kind, bits, object);
      constant = new Constant(function.nextValueId(type), type, bits, object);
      slots[slot] = constant;
      if (++size * 2 > slots.length) {
        grow();
      }
    }
    return constant;
  }

  private static Type typeOf(Kind kind, long bits, @Nullable HeapObject object) {
    if (kind.isReference()) {
      return (object == null ? Type.NULL : Type.exactly(object.type())).withKind(kind);
    }
    return kind.isInteger() ? Type.range(kind, bits, bits) : Type.of(kind);
  }

  /** The slot that holds this constant, or the free one where it belongs. */
  private int find(Kind kind, long bits, @Nullable HeapObject object) {
    long key = object == null ? bits : System.identityHashCode(object);
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 40);
    while (true) {
      slot &= slots.length - 1;
      Constant found = slots[slot];
      if (found == null
          || (found.bits() == bits && found.kind() == kind && found.object() == object)) {
        return slot;
      }
      slot++;
    }
  }

  private void grow() {
    @Nullable Constant[] old = slots;
    slots = new Constant[old.length * 2];
    for (Constant constant : old) {
      if (constant != null) {
        slots[find(constant.kind(), constant.bits(), constant.object())] = constant;
      }
    }
  }
}
