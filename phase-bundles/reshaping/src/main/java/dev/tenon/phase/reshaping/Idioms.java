package dev.tenon.phase.reshaping;

import dev.tenon.ir.Access;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Shapes that programs spell out and machines do more cheaply. An op is made only if the target has
 * it, so no expansion undoes what is done here.
 */
final class Idioms {
  private Idioms() {}

  /**
   * {@code x << n | x >>> -n} rotates. The halves share no bit unless n is a multiple of the width,
   * so with a constant n a sum or an exclusive or does the same.
   */
  static @Nullable Value rotation(Shaper shaper, Instruction merge) {
    int side = Match.as(Op.SHL, merge.operand(0)) == null ? 1 : 0;
    Instruction left = Match.as(Op.SHL, merge.operand(side));
    Instruction right = left == null ? null : Match.as(Op.USHR, merge.operand(1 - side));
    if (left == null || right == null || !Match.same(left.operand(0), right.operand(0))) {
      return null;
    }
    int width = merge.kind().bits();
    Value count = left.operand(1);
    Value back = right.operand(1);
    boolean fixed = count instanceof Constant && back instanceof Constant;
    boolean rotates =
        fixed
            ? Match.distance(left) + Match.distance(right) == width
            : merge.op() == Op.OR
                && (isOpposite(back, count, width) || isOpposite(count, back, width));
    if (!rotates) {
      return null;
    }
    if (!shaper.supports(Op.ROTATE_LEFT, merge.kind())) {
      shaper.remarks().about(merge, "of two shifts is kept: the target cannot rotate");
      return null;
    }
    shaper.remarks().about(merge, "of two shifts became a rotation");
    return shaper.op(Op.ROTATE_LEFT, left.operand(0), count);
  }

  /** Whether the first count is minus the second, modulo the width. */
  private static boolean isOpposite(Value first, Value second, int width) {
    Instruction negation = Match.as(Op.NEG, first);
    if (negation != null) {
      return Match.same(negation.operand(0), second);
    }
    Instruction difference = Match.as(Op.SUB, first);
    return difference != null
        && difference.operand(0) instanceof Constant minuend
        && minuend.bits() % width == 0
        && Match.same(difference.operand(1), second);
  }

  /** {@code x < y ? x : y} is the minimum, and {@code x < 0 ? -x : x} the magnitude. */
  static @Nullable Value extreme(Shaper shaper, Instruction select) {
    Kind kind = select.kind();
    Instruction compare = Match.as(Op.CMP, select.operand(0));
    if (compare == null || (kind != Kind.I32 && kind != Kind.I64)) {
      return null;
    }
    Condition condition = compare.attribute(Condition.class);
    boolean less = condition == Condition.LT || condition == Condition.LE;
    if (!less && condition != Condition.GT && condition != Condition.GE) {
      return null;
    }
    // Where x = y the two sides are equal in each of the shapes.
    Value x = compare.operand(0);
    Value y = compare.operand(1);
    Value ifLess = select.operand(less ? 1 : 2);
    Value ifGreater = select.operand(less ? 2 : 1);
    Instruction negation = Match.as(Op.NEG, ifLess);
    Op op;
    if (Match.same(ifLess, x) && Match.same(ifGreater, y)) {
      op = Op.MIN;
    } else if (Match.same(ifLess, y) && Match.same(ifGreater, x)) {
      op = Op.MAX;
    } else if (y.is(0)
        && Match.same(ifGreater, x)
        && negation != null
        && Match.same(negation.operand(0), x)) {
      op = Op.ABS;
    } else {
      return null;
    }
    if (!shaper.supports(op, kind)) {
      return null;
    }
    shaper.remarks().about(select, op == Op.ABS ? "became a magnitude" : "became an extreme");
    return op == Op.ABS ? shaper.op(op, x) : shaper.op(op, x, y);
  }

  /** {@code x * (2^k ± 1) = (x << k) ± x}, which is ready sooner than a product. */
  static @Nullable Value product(Shaper shaper, Instruction product) {
    if (!(product.operand(1) instanceof Constant constant) || constant.bits() < 3) {
      return null;
    }
    long factor = constant.bits();
    boolean above = Long.bitCount(factor - 1) == 1;
    long power = above ? factor - 1 : factor + 1;
    if (Long.bitCount(power) != 1) {
      return null;
    }
    Value x = product.operand(0);
    Value shifted = shaper.op(Op.SHL, x, Long.numberOfTrailingZeros(power));
    shaper.remarks().about(product, "by a constant became a shift and a sum");
    return shaper.op(above ? Op.ADD : Op.SUB, shifted, x);
  }

  /** A store of one or two bytes does not need the bits above them extended or masked. */
  static void dropExtension(Instruction store) {
    int bytes = store.attribute(Access.class).storage().bytes();
    if (bytes >= Integer.BYTES || !(store.operand(2).unrefined() instanceof Instruction change)) {
      return;
    }
    long stored = (1L << (bytes * Byte.SIZE)) - 1;
    long kept =
        switch (change.op()) {
          case SEXT8 -> 0xff;
          case SEXT16 -> 0xffff;
          case AND -> change.operand(1) instanceof Constant mask ? mask.bits() : 0;
          default -> 0;
        };
    if ((stored & ~kept) == 0) {
      store.setOperand(2, change.operand(0));
    }
  }
}
