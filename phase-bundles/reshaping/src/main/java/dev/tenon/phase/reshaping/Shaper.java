package dev.tenon.phase.reshaping;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Extension;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Support;
import dev.tenon.plugin.Target;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds ops for one target: as they are if it supports them, and from simpler ones if not.
 *
 * <p>Nothing is folded, since a rule could bring back the very op that is being taken apart. Where
 * two ops can each be built from the other, an expansion first asks whether the target has that
 * other. So none leads back to its own op, whatever is denied, and the recursion is shallow.
 */
final class Shaper {
  private final Builder builder;
  private final Target target;
  private final Support support;
  private final Remarks remarks;

  Shaper(Builder builder, Target target, Remarks remarks) {
    this.builder = builder;
    this.target = target;
    this.support = new Support(target, builder.function().compilation().machine());
    this.remarks = remarks;
  }

  Remarks remarks() {
    return remarks;
  }

  Support support() {
    return support;
  }

  Forms forms() {
    return support.forms();
  }

  Builder builder() {
    return builder;
  }

  boolean supports(Op op, Kind kind) {
    return support.has(op, kind);
  }

  /** Whether the instruction needs no expansion. Addresses and vectors are not judged here. */
  boolean supports(Instruction instruction) {
    Op op = instruction.op();
    if (op == Op.EXTENSION
        && !instruction
            .attribute(Extension.class)
            .belongsTo(builder.function().compilation().machine())) {
      String name = instruction.attribute(Extension.class).name();
      throw refusal("the extension " + name + ", which no phase lowered");
    }
    return instruction.attribute() instanceof Access
        || op.isVectorArithmetic()
        || support.covers(instruction);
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

  /** A shift by a distance that may be zero. */
  Value shift(Op op, Value value, int distance) {
    return distance == 0 ? value : op(op, value, distance);
  }

  /** All ones for a negative integer, and zero for others. */
  Value sign(Value value) {
    return op(Op.SHR, value, value.kind().bits() - 1);
  }

  private Value build(Op op, Kind result, @Nullable Object attribute, Value... operands) {
    return support.covers(op, attribute, operands[0], operands[operands.length - 1])
        ? builder.append(op, Type.of(result), attribute, null, operands)
        : expand(op, attribute, operands);
  }

  /** Builds from other ops what the target lacks. */
  Value expand(Instruction instruction) {
    remarks.about(instruction, "is built from simpler ops: the target lacks this form of it");
    return expand(instruction.op(), instruction.attribute(), instruction.operands());
  }

  private Value expand(Op op, @Nullable Object attribute, Value... operands) {
    Value first = operands[0];
    Value last = operands[operands.length - 1];
    return switch (op) {
      case NEG -> op(Op.SUB, builder.constant(first.kind(), 0), first);
      case ABS -> Integers.absolute(this, first);
      case MIN -> op(Op.SELECT, compare(Condition.LT, first, last), first, last);
      case MAX -> op(Op.SELECT, compare(Condition.GT, first, last), first, last);
      case MUL_HIGH -> Integers.signedHighProduct(this, first, last);
      case UMUL_HIGH -> Integers.unsignedHighProduct(this, first, last);
      case DIV -> Quotients.signed(this, first, last);
      case UDIV -> Quotients.unsigned(this, first, last);
      case REM -> Quotients.signedRemainder(this, first, last);
      case UREM -> Division.remainder(this, first, last, op(Op.UDIV, first, last));
      case ROTATE_LEFT -> Integers.rotateLeft(this, first, last);
      case BIT_COUNT -> Integers.bitCount(this, first);
      case LEADING_ZEROS -> Integers.leadingZeros(this, first);
      case TRAILING_ZEROS -> Integers.trailingZeros(this, first);
      case REVERSE_BYTES -> Integers.reverseBytes(this, first);
      case SEXT8 -> op(Op.SHR, op(Op.SHL, first, 24), 24);
      case SEXT16 -> op(Op.SHR, op(Op.SHL, first, 16), 16);
      case SEXT -> {
        require(supports(Op.ZEXT, Kind.I32), op, first.kind());
        yield op(Op.SHR, op(Op.SHL, op(Op.ZEXT, first), Integer.SIZE), Integer.SIZE);
      }
      case ZEXT -> {
        require(supports(Op.SEXT, Kind.I32), op, first.kind());
        yield op(Op.AND, op(Op.SEXT, first), 0xffffffffL);
      }
      case FNEG -> Floats.negated(this, first);
      case FABS -> Floats.absolute(this, first);
      case FMIN, FMAX -> Floats.extreme(this, op, first, last);
      case RINT -> Floats.nearest(this, first);
      case FLOOR -> Floats.floor(this, first);
      case CEIL -> op(Op.FNEG, op(Op.FLOOR, op(Op.FNEG, first)));
      case FROM_BOOL -> op(Op.SELECT, first, builder.i32(1), builder.i32(0));
      case CMP -> {
        require(supports(op, first.kind()), op, first.kind());
        Condition unsigned = (Condition) Objects.requireNonNull(attribute);
        yield Comparisons.unsignedBySigned(this, unsigned, first, last);
      }
      case SELECT -> choose(first, operands[1], last);
      default -> throw noExpansion(op, Support.decidingKind(op, first, last));
    };
  }

  /** A selection was made because a branch would be guessed wrong, so a mask is tried first. */
  private Value choose(Value condition, Value ifTrue, Value ifFalse) {
    Kind kind = ifTrue.kind();
    if (supports(Op.SELECT, kind)) {
      return Comparisons.selectBySigned(this, condition, ifTrue, ifFalse);
    }
    if ((kind == Kind.I32 || kind == Kind.I64) && supports(Op.FROM_BOOL, Kind.I1)) {
      Value mask = op(Op.NEG, count(condition, kind));
      return op(Op.XOR, op(Op.AND, op(Op.XOR, ifTrue, ifFalse), mask), ifFalse);
    }
    Join join = new Join(builder);
    join.arriveIf(condition, 0.5, ifTrue);
    join.arrive(ifFalse);
    return join.finishWithValue();
  }

  private void require(boolean expandable, Op op, Kind kind) {
    if (!expandable) {
      throw noExpansion(op, kind);
    }
  }

  private IllegalStateException noExpansion(Op op, Kind kind) {
    String what = op.mnemonic() + " on " + kind.name().toLowerCase(Locale.ROOT);
    return refusal(what + ", which has no expansion");
  }

  private IllegalStateException refusal(String what) {
    return new IllegalStateException("target " + target.description().name() + " lacks " + what);
  }
}
