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

/** {@code System.arraycopy} by the VM's stubs, which bring their own barriers. */
final class ArrayCopy {
  private final Memory memory;
  private final Builder builder;

  ArrayCopy(Memory memory) {
    this.memory = memory;
    this.builder = memory.builder;
  }

  Value lower(Instruction java) {
    JavaClass type = java.operand(0).type().bound();
    JavaClass element = type == null ? null : type.component();
    if (element == null
        || element.storage() == Storage.REF
        || type != java.operand(2).type().bound()) {
      // This stub makes every check. If it stops midway, the arrays differ in class and so do not
      // overlap: copying the same elements again does no harm.
      Value status = memory.callStub("StubRoutines::_generic_arraycopy", Type.I32, java.operands());
      return builder.compare(Condition.EQ, status, 0);
    }
    Block refused = builder.function().newBlock();
    Value count = java.operand(4);
    Value signs = builder.op(Op.OR, builder.op(Op.OR, java.operand(1), java.operand(3)), count);
    builder.leaveIf(builder.compare(Condition.LT, signs, 0), Builder.RARE, refused);
    Value from = range(java.operand(0), java.operand(1), count, element.storage(), refused);
    Value to = range(java.operand(2), java.operand(3), count, element.storage(), refused);
    String stub =
        switch (element.storage().bytes()) {
          case 1 -> "StubRoutines::_jbyte_arraycopy";
          case 2 -> "StubRoutines::_jshort_arraycopy";
          case 4 -> "StubRoutines::_jint_arraycopy";
          default -> "StubRoutines::_jlong_arraycopy";
        };
    memory.callStub(stub, Type.VOID, from, to, builder.op(Op.ZEXT, count));
    Join copied = new Join(builder);
    copied.arrive(builder.bool(true));
    builder.at(refused);
    copied.arrive(builder.bool(false));
    return copied.finishWithValue();
  }

  /** Checks one array's range, whose start and count are not negative, and gives its address. */
  private Value range(Value value, Value start, Value count, Storage element, Block refused) {
    builder.leaveIf(builder.compare(Condition.EQ, value, 0), Builder.RARE, refused);
    Value array = builder.refine(value, Type.NON_NULL);
    Value end = builder.op(Op.ADD, start, count);
    Value beyond = builder.compare(Condition.UGT, end, memory.length(array, Type.LENGTH));
    builder.leaveIf(beyond, Builder.RARE, refused);
    return memory.elementAddress(array, start, element);
  }
}
