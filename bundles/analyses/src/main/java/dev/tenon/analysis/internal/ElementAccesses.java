package dev.tenon.analysis.internal;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/** What every host's lowering makes of an index into an array, once it knows where that lies. */
public final class ElementAccesses {
  private ElementAccesses() {}

  /** The distance in bytes of the element with a checked index, for a size that is 2^n. */
  public static Value scaled(Builder builder, Value index, int elementBytes) {
    return builder.op(
        Op.SHL, builder.op(Op.ZEXT, index), Integer.numberOfTrailingZeros(elementBytes));
  }

  /**
   * Lowers a get, set, gather or scatter of vectors. The vector and the mask pass through as they
   * are. The access has the alias class of the array's elements, which for chars and booleans are
   * not the lanes' type.
   *
   * @param offset of the first element from the base
   */
  public static Value vector(Builder builder, Instruction java, Value base, int offset) {
    Storage element = java.attribute(Storage.class);
    Value[] operands = java.operands();
    operands[0] = base;
    Op op =
        switch (java.op()) {
          case VECTOR_ARRAY_GET -> Op.VECTOR_LOAD;
          case VECTOR_ARRAY_SET -> Op.VECTOR_STORE;
          case VECTOR_ARRAY_GATHER -> Op.GATHER;
          default -> Op.SCATTER;
        };
    if (op == Op.VECTOR_LOAD || op == Op.VECTOR_STORE) {
      // Under a mask, the index may be negative.
      Value index = builder.op(java.mask() == null ? Op.ZEXT : Op.SEXT, operands[1]);
      operands[1] = builder.op(Op.SHL, index, Integer.numberOfTrailingZeros(element.bytes()));
    }
    Access access = Access.plain(lane(java), offset, Access.element(element));
    return builder.emit(op, java.type(), access, null, operands);
  }

  /** The type of the lanes that an access of vectors reads or writes. */
  public static Storage lane(Instruction access) {
    return (access.kind() == Kind.VOID ? access.operand(2) : access).kind().lane();
  }
}
