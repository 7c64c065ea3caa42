package dev.tenon.aot.lowering;

import dev.tenon.analysis.internal.ElementAccesses;
import dev.tenon.aot.model.Structs;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The elements of arrays of structs, which are flat or hold C's pointers. Such an array is C's or a
 * constant, so what it points to outlasts the call, and so must what is stored in it.
 */
final class RecordArrays {
  private static final Access POINTER = Access.plain(Storage.LONG, 0, Access.element(Storage.REF));

  private final Builder builder;
  private final References references;
  private final Records records;
  private final Exits exits;
  private final Symbol allocator;

  RecordArrays(
      Builder builder, References references, Records records, Exits exits, Symbol allocator) {
    this.builder = builder;
    this.references = references;
    this.records = records;
    this.exits = exits;
    this.allocator = allocator;
  }

  /**
   * Whether an instruction makes an array of structs that other code may get at. One that stays to
   * itself is like any other local array of objects.
   */
  static boolean isPassedOn(Instruction allocation) {
    JavaClass type = allocation.attribute(JavaClass.class);
    if (allocation.op() == Op.NEW_MULTI_ARRAY || Structs.ofElements(type) == null) {
      return allocation.op() == Op.NEW_MULTI_ARRAY && Structs.ofElements(type.component()) != null;
    }
    for (Instruction each : Instructions.of(allocation.block().function())) {
      List<Value> passed = new ArrayList<>(List.of(each.operands()));
      switch (each.op()) {
        case ARRAY_GET, ARRAY_SET, ARRAY_LENGTH, REFINE, CAN_STORE -> passed.removeFirst();
        default -> {}
      }
      for (int e = 0; e < each.edgeCount(); e++) {
        passed.addAll(List.of(each.edge(e).arguments()));
      }
      if (passed.stream().anyMatch(value -> value.unrefined() == allocation)) {
        return true;
      }
    }
    return false;
  }

  /** The layout of the elements, if an access is to an array of structs that is not local. */
  static @Nullable FlatLayout elementsOf(Instruction access) {
    if (access.operand(0).unrefined().is(Op.NEW_ARRAY)) {
      return null;
    }
    FlatLayout struct = Structs.ofElements(access.operand(0).type().bound());
    return struct == null
        ? Structs.ofElements(access.operand(0).unrefined().type().bound())
        : struct;
  }

  /** A null that the program makes has no properties, and one from C has lost them. */
  Value property(Instruction java) {
    return builder.opWith(Op.WORD_IS, java.attribute(), references.of(java.operand(0)).klass());
  }

  Value flat(Instruction java) {
    FlatAccess field = java.attribute(FlatAccess.class);
    Value[] operands = java.operands();
    operands[0] = references.of(operands[0]).address();
    operands[1] = builder.op(Op.MUL, builder.op(Op.ZEXT, operands[1]), field.layout().bytes());
    Op op =
        switch (java.op()) {
          case FLAT_GET -> Op.LOAD;
          case FLAT_SET -> Op.STORE;
          case VECTOR_FLAT_GET -> Op.VECTOR_LOAD;
          default -> Op.VECTOR_STORE;
        };
    Access access =
        op.isVectorAccess()
            ? Access.plain(ElementAccesses.lane(java), field.offset(), Access.ANY)
            : Access.plain(field.storage(), field.offset(), field.alias());
    return builder.emit(op, java.type(), access, null, operands);
  }

  @Nullable Value pointer(Instruction java) {
    FlatLayout struct = Objects.requireNonNull(elementsOf(java));
    Value base = references.of(java.operand(0)).address();
    Value index = ElementAccesses.scaled(builder, java.operand(1), Long.BYTES);
    if (java.op() == Op.ARRAY_GET) {
      Value address = builder.opWith(Op.LOAD, POINTER, base, index);
      references.define(
          java, new Reference(address, builder.i32(1), references.klass(struct.type())));
    } else {
      Value address = records.kept(struct, references.of(java.operand(2)), () -> allocate(struct));
      builder.opWith(Op.STORE, POINTER, base, index, address);
    }
    return null;
  }

  private Value allocate(FlatLayout struct) {
    Value address = allocator.call(builder, Type.I64, builder.i64(struct.bytes()));
    exits.failIf(builder.compare(Condition.EQ, address, 0), OutOfMemoryError.class);
    return address;
  }
}
