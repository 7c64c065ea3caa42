package dev.tenon.target.gcn.structure;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.gcn.kernel.GcnOp;
import org.jspecify.annotations.Nullable;

/** Builds in place what the host calls the C library for. */
final class Routines {
  private static final double AGAIN = 0.9;

  private final Builder builder;

  private Routines(Builder builder) {
    this.builder = builder;
  }

  static void expand(Function function) {
    Builder builder = new Builder(function);
    for (Instruction at : Structure.instructions(function)) {
      if (at.op() == Op.CALL) {
        builder.before(at);
        builder.replace(at, new Routines(builder).build(at));
      }
    }
  }

  private @Nullable Value build(Instruction call) {
    String name = call.attribute(Callee.class).name();
    switch (name) {
      case "fmod", "fmodf" -> {
        return remainder(call.operand(0), call.operand(1));
      }
      case "memset", "memmove" -> transfer(call.operand(0), call.operand(1), call.operand(2));
      default -> throw new IllegalStateException("a kernel cannot call " + name);
    }
    return null;
  }

  /** Copies from an address, or fills with the low byte of an int. */
  private void transfer(Value to, Value source, Value bytes) {
    boolean copies = source.kind() == Kind.I64;
    boolean inWords =
        isInWords(to) && isInWords(bytes) && (copies ? isInWords(source) : source.is(0));
    Access access = Access.plain(inWords ? Storage.INT : Storage.BYTE, 0, Access.ANY);
    long unit = access.storage().bytes();
    Value backwards = copies ? builder.compare(Condition.UGT, to, source) : builder.bool(false);
    Value step = builder.op(Op.SELECT, backwards, builder.i64(-unit), builder.i64(unit));
    Value first =
        builder.op(Op.SELECT, backwards, builder.op(Op.ADD, bytes, -unit), builder.i64(0));
    Value stop = builder.op(Op.SELECT, backwards, builder.i64(-unit), bytes);

    Block head = builder.function().newBlock();
    Block done = builder.function().newBlock();
    Value place = head.addParameter(Type.I64);
    builder.jump(head, first);
    builder.at(head).leaveIf(builder.compare(Condition.EQ, place, stop), 1 - AGAIN, done);
    Value element = copies ? builder.opWith(Op.LOAD, access, source, place) : source;
    builder.opWith(Op.STORE, access, to, place, element);
    builder.jump(head, builder.op(Op.ADD, place, step));
    builder.at(done);
  }

  /** Whether a size or an address is a multiple of four. Shared and private arrays start at one. */
  private static boolean isInWords(Value value) {
    if (value instanceof Constant constant) {
      return constant.bits() % Integer.BYTES == 0;
    }
    if (!(value instanceof Instruction at)) {
      return false;
    }
    return switch (at.op()) {
      case FRAME_ADDRESS -> true;
      case ADD -> isInWords(at.operand(0)) && isInWords(at.operand(1));
      case AND -> at.operand(1) instanceof Constant mask && isInWords(mask);
      case SHL -> at.operand(1) instanceof Constant count && (count.bits() & (Long.SIZE - 1)) >= 2;
      default -> GcnOp.of(at) == GcnOp.SHARED;
    };
  }

  /**
   * Long division on the magnitudes. Each round takes off the divisor times the greatest power of
   * two that fits. That is more than half of what is left, so the difference is exact.
   */
  private Value remainder(Value x, Value y) {
    Kind kind = x.kind();
    Value dividend = builder.op(Op.FABS, x);
    Value divisor = builder.op(Op.FABS, y);
    Value undefined =
        builder.op(
            Op.OR,
            builder.compare(Condition.UGE, dividend, number(kind, Double.POSITIVE_INFINITY)),
            builder.compare(Condition.ULE, divisor, number(kind, 0)));
    Value exponent = GcnOp.EXPONENT.build(builder, Type.I32, divisor);

    Block head = builder.function().newBlock();
    Block done = builder.function().newBlock();
    Value rest = head.addParameter(Type.of(kind));
    builder.jump(head, builder.op(Op.SELECT, undefined, number(kind, Double.NaN), dividend));
    builder.at(head).leaveIf(builder.compare(Condition.ULT, rest, divisor), 1 - AGAIN, done);
    Value places = builder.op(Op.SUB, GcnOp.EXPONENT.build(builder, Type.I32, rest), exponent);
    Value tooMuch =
        builder.compare(
            Condition.GT, GcnOp.SCALE.build(builder, Type.of(kind), divisor, places), rest);
    Value fitting = builder.op(Op.SUB, places, builder.op(Op.FROM_BOOL, tooMuch));
    builder.jump(
        head,
        builder.op(Op.FSUB, rest, GcnOp.SCALE.build(builder, Type.of(kind), divisor, fitting)));

    builder.at(done);
    Kind bits = kind == Kind.F32 ? Kind.I32 : Kind.I64;
    Value sign = builder.op(Op.AND, builder.convert(Op.BITCAST, bits, x), 1L << (kind.bits() - 1));
    Value signed = builder.op(Op.OR, builder.convert(Op.BITCAST, bits, rest), sign);
    return builder.op(Op.SELECT, undefined, rest, builder.convert(Op.BITCAST, kind, signed));
  }

  private Value number(Kind kind, double value) {
    Function function = builder.function();
    return kind == Kind.F32 ? function.literal((float) value) : function.literal(value);
  }
}
