package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/**
 * {@code System.arraycopy} by the VM's stubs, which bring their own barriers. References that go
 * into a new array need none, and are copied as numbers. A few numbers, if their count is known, go
 * through registers.
 */
final class ArrayCopy {
  private static final int INLINE_BYTES = 32;
  private static final Storage[] BY_SCALE = {
    Storage.BYTE, Storage.SHORT, Storage.INT, Storage.LONG
  };

  private final Memory memory;
  private final Builder builder;
  private final FreshObjects freshObjects;

  ArrayCopy(Memory memory, FreshObjects freshObjects) {
    this.freshObjects = freshObjects;
    this.memory = memory;
    this.builder = memory.builder;
  }

  /** Whether a copy only moves bits, and so never looks at what it overwrites. */
  static boolean isBlind(Instruction java, FreshObjects freshObjects) {
    JavaClass target = java.operand(2).type().bound();
    JavaClass element = target == null ? null : target.component();
    return element != null
        && (element.storage() != Storage.REF
            || (freshObjects.isWrittenBy(java)
                && commonElement(java.operand(0), java.operand(2)) != null));
  }

  Value lower(Instruction java) {
    Block refused = builder.function().newBlock();
    copy(java, refused);
    Join copied = new Join(builder);
    copied.arrive(builder.bool(true));
    builder.at(refused);
    copied.arrive(builder.bool(false));
    return copied.finishWithValue();
  }

  /** Copies and goes on, or leaves for the block. */
  void copy(Instruction java, Block refused) {
    Storage element = commonElement(java.operand(0), java.operand(2));
    if (element == null) {
      // This stub makes every check. If it stops midway, the arrays differ in class and so do not
      // overlap: copying the same elements again does no harm.
      Value status = memory.callStub("StubRoutines::_generic_arraycopy", Type.I32, java.operands());
      builder.leaveIf(builder.compare(Condition.NE, status, 0), Builder.RARE, refused);
      return;
    }
    Value count = java.operand(4);
    Value signs = builder.op(Op.OR, builder.op(Op.OR, java.operand(1), java.operand(3)), count);
    builder.leaveIf(builder.compare(Condition.LT, signs, 0), Builder.RARE, refused);
    Value from = range(java.operand(0), java.operand(1), count, element, refused);
    Value to = range(java.operand(2), java.operand(3), count, element, refused);
    if (element == Storage.REF && isBlind(java, freshObjects)) {
      element = BY_SCALE[memory.layout.scale(element)];
    }
    long size = count instanceof Constant known ? known.bits() * element.bytes() : -1;
    if (element != Storage.REF && size >= 0 && size <= INLINE_BYTES) {
      copyInLine(from, to, (int) size);
    } else {
      memory.callStub(stub(element), Type.VOID, from, to, builder.op(Op.ZEXT, count));
    }
  }

  /** How two arrays keep their elements, if the second can hold any of the first's. */
  private static @Nullable Storage commonElement(Value from, Value to) {
    JavaClass source = from.type().bound();
    JavaClass target = to.type().bound();
    JavaClass element = source == null ? null : source.component();
    if (source == null || target == null || element == null) {
      return null;
    }
    boolean holds =
        from.unrefined() == to.unrefined()
            || (to.type().exact() && target.isArray() && source.isSubtypeOf(target));
    return holds ? element.storage() : null;
  }

  private static String stub(Storage element) {
    return switch (element) {
      case BOOLEAN, BYTE -> "StubRoutines::_jbyte_arraycopy";
      case CHAR, SHORT -> "StubRoutines::_jshort_arraycopy";
      case INT, FLOAT -> "StubRoutines::_jint_arraycopy";
      case LONG, DOUBLE -> "StubRoutines::_jlong_arraycopy";
      default -> "StubRoutines::_oop_arraycopy";
    };
  }

  /** Reads everything before it writes, as the ranges may overlap. So may the last two pieces. */
  private void copyInLine(Value from, Value to, int size) {
    int width = Math.clamp(Integer.highestOneBit(size), 1, Long.BYTES);
    Storage storage = BY_SCALE[Integer.numberOfTrailingZeros(width)];
    Value[] pieces = new Value[Math.ceilDiv(size, width)];
    for (int i = 0; i < pieces.length; i++) {
      pieces[i] = memory.load(storage, from, Math.min(i * width, size - width), Access.ANY);
    }
    for (int i = 0; i < pieces.length; i++) {
      memory.store(storage, to, Math.min(i * width, size - width), Access.ANY, pieces[i]);
    }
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
