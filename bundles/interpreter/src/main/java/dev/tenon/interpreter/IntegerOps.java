package dev.tenon.interpreter;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** The integer ops, as Java's own operators on {@code int} and on {@code long}. */
final class IntegerOps {
  private IntegerOps() {}

  static void define(Rules rules) {
    rules.gives(Op.ADD, binary((x, y) -> x + y, (x, y) -> x + y));
    rules.gives(Op.SUB, binary((x, y) -> x - y, (x, y) -> x - y));
    rules.gives(Op.MUL, binary((x, y) -> x * y, (x, y) -> x * y));
    rules.gives(Op.MUL_HIGH, binary((x, y) -> (int) (((long) x * y) >> 32), Math::multiplyHigh));
    rules.gives(Op.UMUL_HIGH, binary(IntegerOps::unsignedMultiplyHigh, Math::unsignedMultiplyHigh));
    rules.gives(Op.DIV, division((x, y) -> x / y, (x, y) -> x / y));
    rules.gives(Op.REM, division((x, y) -> x % y, (x, y) -> x % y));
    rules.gives(Op.UDIV, division(Integer::divideUnsigned, Long::divideUnsigned));
    rules.gives(Op.UREM, division(Integer::remainderUnsigned, Long::remainderUnsigned));
    rules.gives(Op.NEG, unary(x -> -x, x -> -x));
    rules.gives(Op.ABS, unary(Math::abs, Math::abs));
    rules.gives(Op.MIN, binary(Math::min, Math::min));
    rules.gives(Op.MAX, binary(Math::max, Math::max));

    rules.gives(Op.AND, binary((x, y) -> x & y, (x, y) -> x & y));
    rules.gives(Op.OR, binary((x, y) -> x | y, (x, y) -> x | y));
    rules.gives(Op.XOR, binary((x, y) -> x ^ y, (x, y) -> x ^ y));
    rules.gives(Op.SHL, binary((x, n) -> x << n, (x, n) -> x << n));
    rules.gives(Op.SHR, binary((x, n) -> x >> n, (x, n) -> x >> n));
    rules.gives(Op.USHR, binary((x, n) -> x >>> n, (x, n) -> x >>> n));
    rules.gives(Op.ROTATE_LEFT, binary(Integer::rotateLeft, (x, n) -> Long.rotateLeft(x, (int) n)));
    rules.gives(Op.BIT_COUNT, unary(Integer::bitCount, Long::bitCount));
    rules.gives(Op.LEADING_ZEROS, unary(Integer::numberOfLeadingZeros, Long::numberOfLeadingZeros));
    rules.gives(
        Op.TRAILING_ZEROS, unary(Integer::numberOfTrailingZeros, Long::numberOfTrailingZeros));
    rules.gives(Op.REVERSE_BYTES, unary(Integer::reverseBytes, Long::reverseBytes));
  }

  private static int unsignedMultiplyHigh(int x, int y) {
    return (int) ((Integer.toUnsignedLong(x) * Integer.toUnsignedLong(y)) >>> 32);
  }

  private static Rules.Rule unary(IntUnaryOperator onInt, LongUnaryOperator onLong) {
    return step ->
        step.result(
            isLong(step) ? onLong.applyAsLong(step.bits(0)) : onInt.applyAsInt(step.asInt(0)));
  }

  private static Rules.Rule binary(IntBinaryOperator onInts, LongBinaryOperator onLongs) {
    return step ->
        step.result(
            isLong(step)
                ? onLongs.applyAsLong(step.bits(0), step.bits(1))
                : onInts.applyAsInt(step.asInt(0), step.asInt(1)));
  }

  private static Rules.Rule division(IntBinaryOperator onInts, LongBinaryOperator onLongs) {
    return step -> {
      Stop.unless(step.bits(1) != 0, "the divisor is zero");
      return binary(onInts, onLongs).apply(step);
    };
  }

  private static boolean isLong(Step step) {
    return step.operand(0).kind() == Kind.I64;
  }
}
