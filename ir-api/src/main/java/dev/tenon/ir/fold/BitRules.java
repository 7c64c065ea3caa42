package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/** Identities of the bitwise ops, which also serve truth values, and of shifts. */
final class BitRules {
  private BitRules() {}

  static @Nullable Value simplify(Instruction instruction, Builder builder) {
    Op op = instruction.op();
    Value left = instruction.operand(0);
    if (op == Op.REVERSE_BYTES) {
      // Reversing twice changes nothing.
      Instruction inner = Match.as(op, left);
      return inner == null ? null : inner.operand(0);
    }
    Value right = instruction.operand(1);
    return switch (op) {
      case AND, OR, XOR -> bitwise(op, left, right, builder);
      default -> shift(op, left, right, builder);
    };
  }

  private static @Nullable Value bitwise(Op op, Value left, Value right, Builder builder) {
    if (!(right instanceof Constant constant)) {
      // x & x = x | x = x, and x ^ x = 0
      if (Match.same(left, right)) {
        return op == Op.XOR ? builder.constant(left.kind(), 0) : left;
      }
      return null;
    }
    long bits = constant.bits();
    // (x op a) op b = x op (a op b)
    Instruction inner = Match.withConstant(op, left);
    if (inner != null) {
      long both = Integers.evaluate(op, left.kind(), Match.constant(inner), bits);
      return builder.op(op, inner.operand(0), both);
    }
    if (op == Op.AND) {
      return mask(left, bits, builder);
    }
    // x | 0 = x ^ 0 = x
    if (bits == 0) {
      return left;
    }
    // x | c = c if c has every bit that x may have
    if (op == Op.OR) {
      return (possibleBits(left) & ~bits) == 0 ? constant : null;
    }
    // not (x < y) = x >= y, and so on
    Instruction compare = Match.as(Op.CMP, left);
    if (compare == null) {
      return null;
    }
    Condition negated = compare.attribute(Condition.class).negated(compare.operand(0).kind());
    return builder.compare(negated, compare.operand(0), compare.operand(1));
  }

  private static @Nullable Value mask(Value value, long mask, Builder builder) {
    long possible = possibleBits(value);
    // x & c = x if c has every bit that x may have, and 0 if it has none
    if ((possible & ~mask) == 0) {
      return value;
    }
    if ((possible & mask) == 0) {
      return builder.constant(value.kind(), 0);
    }
    // sext(x) & c = x & c if c has only bits that the extension keeps
    if ((value.is(Op.SEXT8) && (mask & ~0xffL) == 0)
        || (value.is(Op.SEXT16) && (mask & ~0xffffL) == 0)) {
      return builder.op(Op.AND, ((Instruction) value).operand(0), mask);
    }
    // sext(x) & 0xffffffff = zext(x)
    Instruction extension = Match.as(Op.SEXT, value);
    return extension != null && mask == 0xffff_ffffL
        ? builder.op(Op.ZEXT, extension.operand(0))
        : null;
  }

  private static long possibleBits(Value value) {
    long bits = Ranges.possibleBits(value.type());
    Instruction shift = Match.withConstant(Op.SHL, value);
    return shift == null
        ? bits
        : bits & (-1L << Integers.distance(value.kind(), Match.constant(shift)));
  }

  private static @Nullable Value shift(Op op, Value value, Value count, Builder builder) {
    Kind kind = value.kind();
    int width = kind.bits();
    if (!(count instanceof Constant constant)) {
      // x << (n & c) = x << n if c has all the bits that a count uses
      Instruction masked = Match.withConstant(Op.AND, count);
      return masked != null && Integers.distance(kind, Match.constant(masked)) == width - 1
          ? builder.op(op, value, masked.operand(0))
          : null;
    }
    // x << 0 = x, and counts are taken modulo the width
    int distance = Integers.distance(kind, constant.bits());
    if (distance == 0) {
      return value;
    }
    if (distance != constant.bits()) {
      return builder.op(op, value, distance);
    }
    // (x << a) << b = x << (a + b), until all bits are out
    Instruction inner = Match.withConstant(op, value);
    if (inner != null) {
      int total = distance + Integers.distance(kind, Match.constant(inner));
      if (total < width || op == Op.ROTATE_LEFT) {
        return builder.op(op, inner.operand(0), total);
      }
      return op == Op.SHR ? builder.op(op, inner.operand(0), width - 1) : builder.constant(kind, 0);
    }
    return null;
  }
}
