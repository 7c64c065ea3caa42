package dev.tenon.analysis.internal;

import dev.tenon.ir.Access;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;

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
      return op == Op.ARRAY_GET || op == Op.ARRAY_SET || op == Op.FLAT_GET || op == Op.FLAT_SET;
    }
    JavaField field = instruction.attribute(JavaField.class);
    return !field.isVolatile()
        && !(field.holder().name().equals("java.lang.ref.Reference")
            && field.name().equals("referent"));
  }

  /** Whether a read holds only below a test of its array's flatness, which no operand shows. */
  public static boolean dependsOnFlatness(Instruction read) {
    return read.op() == Op.FLAT_GET
        || (read.op() == Op.ARRAY_GET
            && read.attribute() == Storage.REF
            && read.block()
                .function()
                .compilation()
                .layouts()
                .mayHaveProperties(read.operand(0).type()));
  }

  /**
   * Whether the instruction, at any level, writes one place or some lanes, and does nothing else.
   */
  public static boolean isPlainWrite(Instruction instruction) {
    return switch (instruction.op()) {
      case FIELD_SET, ARRAY_SET, FLAT_SET -> isPlainAccess(instruction);
      case UNSAFE_SET, STORE -> instruction.attribute(Access.class).ordering() == Ordering.PLAIN;
      default -> instruction.op().isVectorAccess() && instruction.effect() == Effect.WRITES;
    };
  }
}
