package dev.tenon.phase.reshaping;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Extension;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Target;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds ops for one target: as they are if it supports them, and from simpler ones if not.
 *
 * <p>Nothing is folded, since a rule could bring back the very op that is being taken apart. No
 * expansion leads back to its own op, so the recursion is shallow.
 */
final class Shaper {
  /** The ops about which a target has a say. It must select all others. */
  private static final Set<Op> OPTIONAL = EnumSet.range(Op.ADD, Op.SELECT);

  private final Builder builder;
  private final Target target;
  private final Machine machine;

  Shaper(Builder builder, Target target) {
    this.builder = builder;
    this.target = target;
    this.machine = builder.function().compilation().machine();
  }

  Builder builder() {
    return builder;
  }

  boolean supports(Op op, Kind kind) {
    return target.supports(op, kind, machine);
  }

  boolean supports(Instruction instruction) {
    Op op = instruction.op();
    if (op == Op.EXTENSION) {
      String name = instruction.attribute(Extension.class).name();
      throw refusal("the extension " + name + ", which no phase lowered");
    }
    return !OPTIONAL.contains(op)
        || supports(
            op, instruction.operand(decidingOperand(op, instruction.operandCount())).kind());
  }

  /** The operand by whose kind {@link Target#supports} is asked. */
  private static int decidingOperand(Op op, int count) {
    return switch (op) {
      case SHL, SHR, USHR, ROTATE_LEFT -> 0;
      default -> count - 1;
    };
  }

  /** An op with no attribute, whose operands imply the kind of its result. */
  Value op(Op op, Value... operands) {
    return build(op, Objects.requireNonNull(op.resultKind(null, operands)), null, operands);
  }

  /** A binary op whose right operand is a constant of the kind that the op takes. */
  Value op(Op op, Value left, long right) {
    boolean count = op.operandLetters().charAt(1) == 'i';
    return op(op, left, builder.constant(count ? Kind.I32 : left.kind(), right));
  }

  Value compare(Condition condition, Value left, Value right) {
    return build(Op.CMP, Kind.I1, condition, left, right);
  }

  /** The same bits as a float if they are an integer, and the other way round. */
  Value bitcast(Value value) {
    boolean wide = value.kind().bits() == Long.SIZE;
    Kind integer = wide ? Kind.I64 : Kind.I32;
    Kind floating = wide ? Kind.F64 : Kind.F32;
    return build(Op.BITCAST, value.kind().isFloat() ? integer : floating, null, value);
  }

  /** One or zero, of an integer kind. */
  Value count(Value condition, Kind kind) {
    Value bit = op(Op.FROM_BOOL, condition);
    return kind == Kind.I64 ? op(Op.ZEXT, bit) : bit;
  }

  /** A logical or arithmetic shift to the right, by a distance that may be zero. */
  Value shift(Op op, Value value, int distance) {
    return distance == 0 ? value : op(op, value, distance);
  }

  /** All ones for a negative integer, and zero for others. */
  Value sign(Value value) {
    return op(Op.SHR, value, value.kind().bits() - 1);
  }

  private Value build(Op op, Kind result, @Nullable Object attribute, Value... operands) {
    return supports(op, operands[decidingOperand(op, operands.length)].kind())
        ? builder.append(op, Type.of(result), attribute, null, operands)
        : expand(op, operands);
  }

  /** Builds an op from others. */
  Value expand(Op op, Value... operands) {
    Value first = operands[0];
    Value last = operands[operands.length - 1];
    return switch (op) {
      case NEG -> op(Op.SUB, builder.constant(first.kind(), 0), first);
      case ABS -> Integers.absolute(this, first);
      case MIN -> op(Op.SELECT, compare(Condition.LT, first, last), first, last);
      case MAX -> op(Op.SELECT, compare(Condition.GT, first, last), first, last);
      case MUL_HIGH -> Integers.signedHighProduct(this, first, last);
      case UMUL_HIGH -> Integers.unsignedHighProduct(this, first, last);
      case UDIV -> Division.unsignedBySigned(this, first, last);
      case REM -> Division.remainder(this, first, last, op(Op.DIV, first, last));
      case UREM -> Division.remainder(this, first, last, op(Op.UDIV, first, last));
      case ROTATE_LEFT -> Integers.rotateLeft(this, first, last);
      case BIT_COUNT -> Integers.bitCount(this, first);
      case LEADING_ZEROS -> Integers.leadingZeros(this, first);
      case TRAILING_ZEROS -> Integers.trailingZeros(this, first);
      case REVERSE_BYTES -> Integers.reverseBytes(this, first);
      case SEXT8 -> op(Op.SHR, op(Op.SHL, first, 24), 24);
      case SEXT16 -> op(Op.SHR, op(Op.SHL, first, 16), 16);
      case FNEG -> Floats.negated(this, first);
      case FABS -> Floats.absolute(this, first);
      case FMIN, FMAX -> Floats.extreme(this, op, first, last);
      case RINT -> Floats.nearest(this, first);
      case FLOOR -> Floats.floor(this, first);
      case CEIL -> op(Op.FNEG, op(Op.FLOOR, op(Op.FNEG, first)));
      case FROM_BOOL -> op(Op.SELECT, first, builder.i32(1), builder.i32(0));
      case SELECT -> branch(first, operands[1], last);
      default -> {
        Kind kind = operands[decidingOperand(op, operands.length)].kind();
        String what = op.mnemonic() + " on " + kind.name().toLowerCase(Locale.ROOT);
        throw refusal(what + ", which has no expansion");
      }
    };
  }

  private Value branch(Value condition, Value ifTrue, Value ifFalse) {
    Join join = new Join(builder);
    join.arriveIf(condition, 0.5, ifTrue);
    join.arrive(ifFalse);
    return join.finishWithValue();
  }

  private IllegalStateException refusal(String what) {
    return new IllegalStateException("target " + target.description().name() + " lacks " + what);
  }
}
