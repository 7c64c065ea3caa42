package dev.tenon.analysis;

import dev.tenon.ir.Access;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.model.JavaField;

/** Which accesses order nothing, and so may be reused and moved. */
public final class Places {
  private Places() {}

  /**
   * Whether the instruction reads or writes an element or a field, and orders nothing. Two such
   * accesses can touch the same memory only if they have the same attribute. A reference's referent
   * does not count, because the collector may clear it at any safepoint.
   */
  public static boolean isPlainAccess(Instruction instruction) {
    Op op = instruction.op();
    if (op != Op.FIELD_GET && op != Op.FIELD_SET) {
      return op == Op.ARRAY_GET || op == Op.ARRAY_SET;
    }
    JavaField field = instruction.attribute(JavaField.class);
    return !field.isVolatile()
        && !(field.name().equals("referent")
            && field.holder().name().equals("java.lang.ref.Reference"));
  }

  /**
   * Whether the instruction, at any level, writes one place or some lanes, and does nothing else.
   */
  public static boolean isPlainWrite(Instruction instruction) {
    return switch (instruction.op()) {
      case FIELD_SET, ARRAY_SET -> isPlainAccess(instruction);
      case UNSAFE_SET, STORE -> instruction.attribute(Access.class).ordering() == Ordering.PLAIN;
      default -> instruction.op().isVectorAccess() && instruction.effect() == Effect.WRITES;
    };
  }
}
