package dev.tenon.ir.fold;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Addresses and compressed references, as hosts build them. */
final class MemoryRules {
  /** Larger shifts and addends are not address arithmetic, and could overflow an offset. */
  private static final int MOST_SCALE = 4;

  private MemoryRules() {}

  /** Moves constant parts of the address into the offset. */
  static @Nullable Value access(Instruction access, Builder builder) {
    Value base = access.operand(0);
    Value index = access.operand(1);
    // [b + c + o] = [b + 0 + (c + o)]
    if (index instanceof Constant constant && !constant.is(0)) {
      return fits(access, constant.bits(), 0)
          ? rebuild(access, base, builder.i64(0), constant.bits(), builder)
          : null;
    }
    // [(b + c) + i + o] = [b + i + (c + o)] for a raw base
    Instruction sum = Match.withConstant(Op.ADD, base);
    if (sum != null && fits(access, Match.constant(sum), 0)) {
      return rebuild(access, sum.operand(0), index, Match.constant(sum), builder);
    }
    // [b + ((i + c) << k) + o] = [b + (i << k) + ((c << k) + o)]
    Instruction shift = Match.withConstant(Op.SHL, index);
    int scale = shift == null ? 0 : Integers.distance(Kind.I64, Match.constant(shift));
    Value scaled = shift == null ? index : shift.operand(0);
    Value narrow = Match.signExtended(scaled);
    sum = Match.withConstant(Op.ADD, (narrow == null ? scaled : narrow).unrefined());
    if (sum == null
        || !fits(access, Match.constant(sum), scale)
        || (narrow != null && mayOverflow(sum, narrow.type()))) {
      return null;
    }
    Value rest = narrow == null ? sum.operand(0) : builder.op(Op.SEXT, sum.operand(0));
    return rebuild(
        access, base, builder.op(Op.SHL, rest, scale), Match.constant(sum) << scale, builder);
  }

  /** An {@code I32} sum did not wrap if subtracting the constant from its range does not. */
  private static boolean mayOverflow(Instruction sum, Type result) {
    long addend = Match.constant(sum);
    return result.min() - addend < Integer.MIN_VALUE || result.max() - addend > Integer.MAX_VALUE;
  }

  private static boolean fits(Instruction access, long addend, int scale) {
    long offset = access.attribute(Access.class).offset() + (addend << scale);
    return scale <= MOST_SCALE && addend == (int) addend && offset == (int) offset;
  }

  private static Value rebuild(
      Instruction instruction, Value base, Value index, long addend, Builder builder) {
    Access old = instruction.attribute(Access.class);
    Access moved =
        new Access(old.storage(), (int) (old.offset() + addend), old.alias(), old.ordering());
    Value[] operands = instruction.operands();
    operands[0] = base;
    operands[1] = index;
    return builder.emit(instruction.op(), instruction.type(), moved, null, operands);
  }

  /** Compressing and decompressing undo each other, and a constant exists in both forms. */
  static @Nullable Value compression(Instruction instruction, Builder builder) {
    HeapObject object = Match.object(instruction.operand(0));
    if (object != null) {
      return builder.function().constant(instruction.kind(), object);
    }
    Op inverse = instruction.op() == Op.COMPRESS ? Op.DECOMPRESS : Op.COMPRESS;
    Instruction inner = Match.as(inverse, instruction.operand(0).unrefined());
    return inner != null && isSameCompression(inner, instruction)
        ? builder.refine(inner.operand(0), instruction.type())
        : null;
  }

  /** Decompression is one to one, so the narrow references compare as the full ones do. */
  static @Nullable Value compareNarrow(
      Condition condition, Value left, Value right, Builder builder) {
    Instruction first = Match.as(Op.DECOMPRESS, left.unrefined());
    if (first == null) {
      return null;
    }
    if (right instanceof Constant constant) {
      HeapObject object = constant.object();
      return object == null
          ? builder.compare(condition, first.operand(0), 0)
          : builder.compare(
              condition, first.operand(0), builder.function().constant(Kind.NARROW, object));
    }
    Instruction second = Match.as(Op.DECOMPRESS, right.unrefined());
    return second != null && isSameCompression(first, second)
        ? builder.compare(condition, first.operand(0), second.operand(0))
        : null;
  }

  private static boolean isSameCompression(Instruction first, Instruction second) {
    return Objects.equals(first.attribute(), second.attribute());
  }
}
