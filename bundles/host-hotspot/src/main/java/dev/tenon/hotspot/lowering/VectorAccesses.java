package dev.tenon.hotspot.lowering;

import dev.tenon.analysis.internal.ElementAccesses;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/**
 * Gives addresses to the accesses of vectors. One at an offset from an object may read any array as
 * any lanes, and so overlaps everything.
 */
final class VectorAccesses {
  private final Builder builder;
  private final Layout layout;

  VectorAccesses(Memory memory) {
    this.builder = memory.builder;
    this.layout = memory.layout;
  }

  Value elements(Instruction java) {
    int first = layout.arrayBase(java.attribute(Storage.class));
    return ElementAccesses.vector(builder, java, java.operand(0), first);
  }

  Value unsafe(Instruction java) {
    Value[] operands = java.operands();
    boolean offHeap = operands[0].type().isNull();
    if (offHeap) {
      operands[0] = operands[1];
      operands[1] = builder.i64(0);
    }
    int offset = java.attribute(Access.class).offset();
    Access access =
        Access.plain(ElementAccesses.lane(java), offset, offHeap ? Access.RAW : Access.ANY);
    Op op = java.kind() == Kind.VOID ? Op.VECTOR_STORE : Op.VECTOR_LOAD;
    return builder.emit(op, java.type(), access, null, operands);
  }
}
