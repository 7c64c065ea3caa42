package dev.tenon.target.gcn.select;

import dev.tenon.analysis.UseCounts;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.gcnisa.mir.Operand;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each value of the IR has become. */
final class Values {
  private static final long LOW_HALF = 0xFFFF_FFFFL;

  private final Emitter code;
  private final @Nullable Operand[] operands;
  private final UseCounts uses;

  Values(Function function, Emitter code) {
    this.code = code;
    this.operands = new Operand[function.valueCount()];
    this.uses = new UseCounts(function);
  }

  void define(Value value, Operand operand) {
    operands[value.id()] = operand;
  }

  /** For a number. */
  Operand of(Value value) {
    return value instanceof Constant constant
        ? Operand.constant(constant.bits(), value.kind().bits() / Byte.SIZE)
        : Objects.requireNonNull(operands[value.id()], "a use comes before its value");
  }

  /** For a long, with a constant upper half if its type shows that to be zero. */
  Operand narrowed(Value value) {
    return isUnsignedInt(value) ? code.pair(code.low(of(value)), Emitter.ZERO) : of(value);
  }

  int uses(Value value) {
    return uses.of(value);
  }

  static boolean isUnsignedInt(Value value) {
    return value.type().min() >= 0 && value.type().max() <= LOW_HALF;
  }

  /** Whether an integer fits in so many bits, with a sign. */
  static boolean fits(Value value, int bits) {
    return value.type().min() >= -(1L << (bits - 1)) && value.type().max() < 1L << (bits - 1);
  }

  /** For a truth value. */
  Truth truth(Value value) {
    if (value instanceof Constant constant) {
      return new Truth.Known(constant.is(1));
    }
    Instruction at = (Instruction) value;
    return switch (at.op()) {
      case CMP -> comparison(at.attribute(Condition.class), at.operand(0), at.operand(1));
      case SELECT -> {
        Truth choice = truth(at.operand(0));
        yield new Truth.Logic(
            Op.OR,
            new Truth.Logic(Op.AND, choice, truth(at.operand(1))),
            new Truth.Logic(Op.AND, choice.negated(), truth(at.operand(2))));
      }
      default ->
          at.op() == Op.XOR && at.operand(1).is(1)
              ? truth(at.operand(0)).negated()
              : new Truth.Logic(at.op(), truth(at.operand(0)), truth(at.operand(1)));
    };
  }

  private Truth comparison(Condition condition, Value left, Value right) {
    Kind kind = left.kind();
    if (kind == Kind.I1) {
      return ofTruths(condition, truth(left), truth(right));
    }
    if (kind == Kind.I64 && fits(left, Integer.SIZE) && fits(right, Integer.SIZE)) {
      return new Truth.Comparison(condition, Kind.I32, code.low(of(left)), code.low(of(right)));
    }
    int absolute = (left.is(Op.FABS) ? 1 : 0) | (right.is(Op.FABS) ? 2 : 0);
    return new Truth.Comparison(
        condition, kind, of(without(Op.FABS, left)), of(without(Op.FABS, right)), absolute);
  }

  /** False is less than true. */
  private static Truth ofTruths(Condition condition, Truth left, Truth right) {
    return switch (condition) {
      case EQ -> new Truth.Logic(Op.XOR, left.negated(), right);
      case NE -> new Truth.Logic(Op.XOR, left, right);
      case LT, ULT -> new Truth.Logic(Op.AND, left.negated(), right);
      case LE, ULE -> new Truth.Logic(Op.OR, left.negated(), right);
      case GT, UGT, GE, UGE -> ofTruths(condition.swapped(), right, left);
    };
  }

  /** The first operand of the value if it has this op, and else the value. */
  static Value without(Op op, Value value) {
    return value.is(op) ? ((Instruction) value).operand(0) : value;
  }
}
