package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.model.VmField;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** Fields, array elements and {@code Unsafe}: addresses, compression, and where barriers go. */
final class Accesses {
  private final Memory memory;
  private final Builder builder;
  private final Layout layout;
  private final Barriers barriers;
  private final FreshObjects freshObjects;

  Accesses(Memory memory, FreshObjects freshObjects) {
    this.memory = memory;
    this.builder = memory.builder;
    this.layout = memory.layout;
    this.barriers = new Barriers(memory);
    this.freshObjects = freshObjects;
  }

  @Nullable Value field(Instruction java) {
    VmField field = java.attribute(VmField.class);
    Value base =
        field.isStatic()
            ? builder.function().constant(Kind.REF, field.holder().mirror())
            : java.operand(0);
    Ordering ordering = field.isVolatile() ? Ordering.VOLATILE : Ordering.PLAIN;
    Access access =
        new Access(layout.onHeap(field.storage()), field.offset(), field.aliasClass(), ordering);
    if (java.op() == Op.FIELD_SET) {
      write(java, access, base, builder.i64(0), false);
      return null;
    }
    Value value = read(access, base, builder.i64(0), java.type());
    if (field.isReferent()) {
      barriers.keepAlive(value);
    }
    return value;
  }

  @Nullable Value element(Instruction java) {
    Storage element = java.attribute(Storage.class);
    Access access =
        Access.plain(layout.onHeap(element), layout.arrayBase(element), Access.element(element));
    Value index = memory.scaled(java.operand(1), element);
    if (java.op() == Op.ARRAY_SET) {
      write(java, access, java.operand(0), index, true);
      return null;
    }
    return read(access, java.operand(0), index, java.type());
  }

  @Nullable Value unsafe(Instruction java, int referentOffset) {
    Access given = java.attribute(Access.class);
    boolean offHeap = java.operand(0).type().isNull();
    String alias = offHeap && given.storage() != Storage.REF ? Access.RAW : Access.ANY;
    Access access =
        new Access(layout.onHeap(given.storage()), given.offset(), alias, given.ordering());
    Value base = java.operand(offHeap ? 1 : 0);
    Value index = offHeap ? builder.i64(0) : java.operand(1);
    boolean reference = given.storage() == Storage.REF && !offHeap;
    if (java.op() == Op.UNSAFE_SET) {
      write(java, access, base, index, true);
      return null;
    }
    if (java.op() == Op.UNSAFE_GET) {
      Value value = read(access, base, index, java.type());
      JavaClass bound = base.type().bound();
      boolean elsewhere =
          (bound != null && bound.isArray())
              || (index instanceof Constant known
                  && known.bits() + access.offset() != referentOffset);
      if (reference && !elsewhere) {
        barriers.keepAlive(value);
      }
      return value;
    }
    Value stored = java.operand(java.operandCount() - 1);
    Value[] operands =
        java.op() == Op.UNSAFE_CAS
            ? new Value[] {base, index, memory.encode(java.operand(2)), memory.encode(stored)}
            : new Value[] {base, index, memory.encode(stored)};
    Op op =
        java.op() == Op.UNSAFE_CAS ? Op.CAS : java.op() == Op.UNSAFE_ADD ? Op.FETCH_ADD : Op.SWAP;
    Value found =
        memory.decode(builder.emit(op, memory.encoded(java.type()), access, null, operands));
    if (reference) {
      // Marking cannot end before the next safepoint, so the old value may be logged afterwards.
      barriers.keepAlive(found);
      barriers.afterWrite(base, index, access.offset(), stored);
    }
    return found;
  }

  private Value read(Access access, Value base, Value index, Type type) {
    return memory.decode(memory.load(access, base, index, memory.encoded(type)));
  }

  /**
   * Stores the instruction's last operand.
   *
   * @param precise whether to mark the card of the slot. For a field, that of its object will do.
   */
  private void write(Instruction java, Access access, Value base, Value index, boolean precise) {
    Value value = java.operand(java.operandCount() - 1);
    boolean barred =
        value.kind() == Kind.REF && base.kind() == Kind.REF && !freshObjects.isWrittenBy(java);
    if (barred) {
      barriers.beforeWrite(access, base, index);
    }
    memory.store(access, base, index, memory.encode(value));
    if (barred) {
      barriers.afterWrite(base, index, precise ? access.offset() : 0, value);
    }
  }
}
