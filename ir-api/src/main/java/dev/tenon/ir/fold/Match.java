package dev.tenon.ir.fold;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import org.jspecify.annotations.Nullable;

/** Small questions that the rules ask about operands. */
final class Match {
  private Match() {}

  /** The value as an instruction with this op, or null. */
  static @Nullable Instruction as(Op op, Value value) {
    return value instanceof Instruction instruction && instruction.op() == op ? instruction : null;
  }

  /** The value as an instruction with this op and a constant right operand, or null. */
  static @Nullable Instruction withConstant(Op op, Value value) {
    Instruction instruction = as(op, value);
    return instruction != null && instruction.operand(1) instanceof Constant ? instruction : null;
  }

  /** The right operand of what {@link #withConstant} found. */
  static long constant(Instruction instruction) {
    return ((Constant) instruction.operand(1)).bits();
  }

  /** Whether the two are one value at run time. */
  static boolean same(Value left, Value right) {
    return left.unrefined() == right.unrefined();
  }

  /** The object that the value is known to be, or null. */
  static @Nullable HeapObject object(Value value) {
    return value.unrefined() instanceof Constant constant ? constant.object() : null;
  }

  /** The {@code I32} whose sign extension the value is, or null. */
  static @Nullable Value signExtended(Value value) {
    if (value.is(Op.SEXT) || value.is(Op.ZEXT)) {
      Value narrow = ((Instruction) value).operand(0);
      return value.is(Op.SEXT) || narrow.type().min() >= 0 ? narrow : null;
    }
    return null;
  }

  /** The exponent if the integer, read as unsigned, is a power of two; otherwise -1. */
  static int log2(Kind kind, long bits) {
    long unsigned = Integers.unsigned(kind, bits);
    return Long.bitCount(unsigned) == 1 ? Long.numberOfTrailingZeros(unsigned) : -1;
  }
}
