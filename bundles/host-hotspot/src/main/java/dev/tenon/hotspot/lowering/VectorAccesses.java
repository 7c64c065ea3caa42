package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/**
 * Gives addresses to the accesses of vectors. The vector and the mask pass through as they are.
 *
 * <p>An access of an array has the alias class of the array's elements, which for chars and
 * booleans are not the lanes' type. One at an offset from an object may read any array as any
 * lanes, and so overlaps everything.
 */
final class VectorAccesses {
  private final Builder builder;
  private final Layout layout;

  VectorAccesses(Memory memory) {
    this.builder = memory.builder;
    this.layout = memory.layout;
  }

  /** Under a mask, the index may be negative. */
  Value elements(Instruction java) {
    Value[] operands = java.operands();
    Value index = builder.op(java.mask() == null ? Op.ZEXT : Op.SEXT, operands[1]);
    operands[1] = builder.op(Op.SHL, index, layout.scale(java.attribute(Storage.class)));
    Op op = java.kind() == Kind.VOID ? Op.VECTOR_STORE : Op.VECTOR_LOAD;
    return builder.emit(op, java.type(), ofElements(java), null, operands);
  }

  Value scattered(Instruction java) {
    Op op = java.kind() == Kind.VOID ? Op.SCATTER : Op.GATHER;
    return builder.emit(op, java.type(), ofElements(java), null, java.operands());
  }

  Value unsafe(Instruction java) {
    Value[] operands = java.operands();
    boolean offHeap = operands[0].type().isNull();
    if (offHeap) {
      operands[0] = operands[1];
      operands[1] = builder.i64(0);
    }
    int offset = java.attribute(Access.class).offset();
    Access access = Access.plain(lane(java), offset, offHeap ? Access.RAW : Access.ANY);
    Op op = java.kind() == Kind.VOID ? Op.VECTOR_STORE : Op.VECTOR_LOAD;
    return builder.emit(op, java.type(), access, null, operands);
  }

  private Access ofElements(Instruction java) {
    Storage element = java.attribute(Storage.class);
    return Access.plain(lane(java), layout.arrayBase(element), Access.element(element));
  }

  private static Storage lane(Instruction java) {
    return (java.kind() == Kind.VOID ? java.operand(2) : java).kind().lane();
  }
}
