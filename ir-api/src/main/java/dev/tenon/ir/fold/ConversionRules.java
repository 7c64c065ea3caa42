package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** Conversions of constants, conversions that change nothing, and those that undo another. */
final class ConversionRules {
  private ConversionRules() {}

  static @Nullable Value simplify(Instruction instruction, Builder builder) {
    Op op = instruction.op();
    Kind kind = instruction.kind();
    Value value = instruction.operand(0);
    if (value instanceof Constant constant) {
      return evaluate(op, kind, constant, builder);
    }
    Value source =
        value instanceof Instruction inner && inner.operandCount() == 1 ? inner.operand(0) : value;
    return switch (op) {
      case SEXT8 -> signExtend(op, Storage.BYTE, value, builder);
      case SEXT16 -> signExtend(op, Storage.SHORT, value, builder);
      case SEXT, ZEXT -> widen(op, value, builder);
      // trunc(sext(x)) = trunc(zext(x)) = x
      case TRUNC -> value.is(Op.SEXT) || value.is(Op.ZEXT) ? source : null;
      // (double) (long) x = (double) x, and the same for float
      case TO_FLOAT -> value.is(Op.SEXT) ? builder.convert(op, kind, source) : null;
      // (int) (double) x = x for an int x
      case TO_INT ->
          value.is(Op.TO_FLOAT)
                  && value.kind() == Kind.F64
                  && source.kind() == Kind.I32
                  && kind == Kind.I32
              ? source
              : null;
      // (float) (double) x = x for a float x
      case FCONVERT -> value.is(op) && kind == Kind.F32 ? source : null;
      // Casting bits there and back changes nothing.
      default -> value.is(op) && source.kind() == kind ? source : null;
    };
  }

  /** Conversions between integers never get here: their ranges have one value. */
  private static @Nullable Value evaluate(Op op, Kind kind, Constant constant, Builder builder) {
    return switch (op) {
      case TO_FLOAT ->
          kind == Kind.F32
              ? builder.constant(kind, Float.floatToRawIntBits((float) constant.bits()))
              : FloatRules.constant(kind, (double) constant.bits(), builder);
      case TO_INT ->
          kind == Kind.I32
              ? builder.i32((int) FloatRules.valueOf(constant))
              : builder.i64((long) FloatRules.valueOf(constant));
      case FCONVERT -> FloatRules.constant(kind, FloatRules.valueOf(constant), builder);
      case BITCAST -> builder.constant(kind, constant.bits());
      default -> null;
    };
  }

  private static @Nullable Value signExtend(Op op, Storage storage, Value value, Builder builder) {
    // (byte) x = x if x is a byte
    if (value.type().isWithin(Type.of(storage))) {
      return value;
    }
    // (byte) (x & 0xff) = (byte) (short) x = (byte) x
    long low = (1L << (storage.bytes() * 8)) - 1;
    Instruction masked = Match.withConstant(Op.AND, value);
    return value.is(Op.SEXT16) || (masked != null && (Match.constant(masked) & low) == low)
        ? builder.op(op, ((Instruction) value).operand(0))
        : null;
  }

  private static @Nullable Value widen(Op op, Value value, Builder builder) {
    // sext(trunc(x)) = x if x fits, and zext(trunc(x)) = x if it fits unsigned
    Instruction cut = Match.as(Op.TRUNC, value);
    if (cut != null) {
      Type wide = cut.operand(0).type();
      boolean fits =
          op == Op.SEXT
              ? wide.min() >= Integer.MIN_VALUE && wide.max() <= Integer.MAX_VALUE
              : wide.min() >= 0 && wide.max() <= 0xffff_ffffL;
      if (fits) {
        return cut.operand(0);
      }
    }
    // sext(x) = zext(x) if x >= 0; machines often get the latter for nothing
    return op == Op.SEXT && value.type().min() >= 0 ? builder.op(Op.ZEXT, value) : null;
  }
}
