package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** The identities of ops on vectors whose lanes stay where they are. */
final class LanewiseRules {
  private LanewiseRules() {}

  static @Nullable Value lanewise(Instruction at, Builder builder) {
    Lanewise op = at.attribute(Lanewise.class);
    if (at.operandCount() != 2) {
      return null;
    }
    if (op.isCommutative()
        && at.operand(0).is(Op.VECTOR_CONSTANT)
        && !at.operand(1).is(Op.VECTOR_CONSTANT)) {
      Value constant = at.operand(0);
      at.setOperand(0, at.operand(1));
      at.setOperand(1, constant);
    }
    if (at.kind().hasFloatLanes()) {
      return null;
    }
    VectorBuilder vectors = new VectorBuilder(builder);
    Value left = at.operand(0);
    Value right = at.operand(1);
    Lanes known = Lanes.known(right);
    if (known != null && known.isUniform()) {
      return withConstant(op, left, known.get(0), vectors);
    }
    // x << broadcast(n) = x << n
    Instruction broadcast = Match.as(Op.BROADCAST, right);
    if (op.shifts() && broadcast != null) {
      Value count = broadcast.operand(0);
      return vectors.shift(
          op, left, count.kind() == Kind.I64 ? builder.op(Op.TRUNC, count) : count);
    }
    if (left != right) {
      return null;
    }
    return switch (op) {
      case AND, OR, MIN, MAX, UMIN, UMAX -> left;
      case SUB, XOR, AND_NOT -> vectors.constant(at.kind(), 0);
      default -> null;
    };
  }

  private static @Nullable Value withConstant(
      Lanewise op, Value x, long constant, VectorBuilder vectors) {
    return switch (op) {
      case ADD, SUB, AND_NOT -> constant == 0 ? x : null;
      case AND -> constant == -1 ? x : constant == 0 ? vectors.constant(x.kind(), 0) : null;
      case OR -> constant == 0 ? x : constant == -1 ? vectors.constant(x.kind(), -1) : null;
      case XOR -> constant == 0 ? x : constant == -1 ? complement(x, vectors) : null;
      // x * 2^k = x << k
      case MUL ->
          Long.bitCount(constant) == 1
              ? vectors.shift(Lanewise.SHL, x, Long.numberOfTrailingZeros(constant))
              : null;
      case SHL, SHR, USHR, ROTATE_LEFT ->
          vectors.shift(op, x, (int) constant & (x.kind().laneBits() - 1));
      default -> null;
    };
  }

  /** {@code ~~x = x}, and {@code ~(a < b) = a >= b}. */
  private static @Nullable Value complement(Value x, VectorBuilder vectors) {
    Instruction compare = Match.as(Op.COMPARE_LANES, x);
    if (compare == null) {
      return Lanes.complemented(x);
    }
    Value left = compare.operand(0);
    Condition opposite = compare.attribute(Condition.class).negated(left.kind().scalar());
    return vectors.compare(opposite, left, compare.operand(1));
  }

  /** A shift by a multiple of the width does nothing. */
  static @Nullable Value shift(Instruction at) {
    return at.operand(1) instanceof Constant count && count.bits() % at.kind().laneBits() == 0
        ? at.operand(0)
        : null;
  }

  static @Nullable Value blend(Instruction at, VectorBuilder vectors) {
    Value mask = at.operand(0);
    Value ifSet = at.operand(1);
    Value ifClear = at.operand(2);
    if (ifSet == ifClear || Lanes.areAll(mask, -1)) {
      return ifSet;
    } else if (Lanes.areAll(mask, 0)) {
      return ifClear;
    } else if (mask.kind() == at.kind() && Lanes.areAll(ifSet, -1) && Lanes.areAll(ifClear, 0)) {
      return mask;
    }
    // blend(~m, a, b) = blend(m, b, a)
    Value opposite = Lanes.complemented(mask);
    return opposite == null ? null : vectors.blend(opposite, at.operand(2), at.operand(1));
  }

  /** An integer that was widened is converted to another in one step. */
  static @Nullable Value conversion(Instruction at, VectorBuilder vectors) {
    Instruction inner = Match.as(Op.CONVERT_LANES, at.operand(0));
    if (inner == null) {
      return null;
    }
    Value source = inner.operand(0);
    if (!source.kind().hasIntegerLanes()
        || !inner.kind().hasIntegerLanes()
        || !at.kind().hasIntegerLanes()
        || source.kind().bits() > inner.kind().bits()) {
      return null;
    }
    LaneConversion first = inner.attribute(LaneConversion.class);
    if (at.kind().bits() <= source.kind().bits()) {
      return vectors.convert(LaneConversion.CAST, at.kind(), source);
    }
    return at.attribute() == LaneConversion.CAST || first == LaneConversion.ZERO_EXTEND
        ? vectors.convert(first, at.kind(), source)
        : null;
  }
}
