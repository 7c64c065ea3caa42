package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.Objects;

/**
 * Spells out an array of several dimensions as loops that allocate its rows.
 *
 * <p>All allocations have the state before the bytecode: nobody can tell if the interpreter starts
 * it again. The loops need no poll, since each time that they use up a buffer they enter the VM.
 */
final class Grids {
  /** Arrays of more dimensions are rare, and left to the VM. */
  private static final int MOST_DIMENSIONS = 3;

  private Grids() {}

  static boolean isSmall(Instruction java) {
    return java.op() == Op.NEW_MULTI_ARRAY && java.operandCount() <= MOST_DIMENSIONS;
  }

  static Value allocate(Instruction java, Builder builder) {
    return allocate(java, 0, java.attribute(JavaClass.class), builder);
  }

  private static Value allocate(Instruction java, int dimension, JavaClass type, Builder builder) {
    Value length = java.operand(dimension);
    Value array =
        builder.append(Op.NEW_ARRAY, Type.exactly(type), type, java.requiredState(), length);
    if (dimension + 1 < java.operandCount()) {
      Block loop = builder.function().newBlock();
      Value index = loop.addParameter(Type.LENGTH);
      builder.jump(loop, builder.i32(0));
      builder.at(loop);
      Join filled = new Join(builder);
      filled.arriveIf(builder.compare(Condition.EQ, index, length), 0.2, null);
      Value place = builder.refine(index, Type.INDEX);
      Value row = allocate(java, dimension + 1, Objects.requireNonNull(type.component()), builder);
      builder.opWith(Op.ARRAY_SET, Storage.REF, array, place, row);
      builder.jump(loop, builder.op(Op.ADD, place, 1));
      filled.finish();
    }
    return array;
  }
}
