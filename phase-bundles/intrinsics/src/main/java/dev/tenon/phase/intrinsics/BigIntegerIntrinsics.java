package dev.tenon.phase.intrinsics;

import static dev.tenon.phase.intrinsics.Elements.INTS;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Value;

/** The inner loops of {@code BigInteger}, over magnitudes whose first int is the highest. */
final class BigIntegerIntrinsics {
  private static final String BIG = "java.math.BigInteger";

  /** The Montgomery routines copy their operands to the stack, so the library sends no more. */
  private static final int MOST_MONTGOMERY_INTS = 512;

  private BigIntegerIntrinsics() {}

  static void addTo(Table table) {
    table.add(
        BIG, "implMultiplyToLen", "([II[II[I)[I", Routine.MULTIPLY, BigIntegerIntrinsics::multiply);
    table.add(BIG, "implSquareToLen", "([II[II)[I", Routine.SQUARE, BigIntegerIntrinsics::square);
    table.add(
        BIG, "implMulAdd", "([I[IIII)I", Routine.MULTIPLY_ADD, BigIntegerIntrinsics::multiplyAdd);
    table.add(
        BIG,
        "implMontgomeryMultiply",
        "([I[I[IIJ[I)[I",
        Routine.MONTGOMERY_MULTIPLY,
        call -> montgomery(call, 3));
    table.add(
        BIG,
        "implMontgomerySquare",
        "([I[IIJ[I)[I",
        Routine.MONTGOMERY_SQUARE,
        call -> montgomery(call, 2));
    table.add(
        BIG, "shiftLeftImplWorker", "([I[IIII)V", Routine.SHIFT_LEFT, BigIntegerIntrinsics::shift);
    table.add(
        BIG,
        "shiftRightImplWorker",
        "([I[IIII)V",
        Routine.SHIFT_RIGHT,
        BigIntegerIntrinsics::shift);
  }

  /** Passes a magnitude and its length, which is the next argument and is not zero. */
  private static RoutineCall magnitude(RoutineCall call, int index) {
    Value length = call.argument(index + 1);
    return call.require(Condition.GT, length, 0)
        .prefix(INTS, call.argument(index), length)
        .pass(length);
  }

  /** (x, its length, y, its length, product) */
  private static Value multiply(RoutineCall call) {
    Value length = call.builder.op(Op.ADD, call.argument(1), call.argument(3));
    return magnitude(magnitude(call, 0), 2)
        .prefix(INTS, call.argument(4), length)
        .runAndGive(call.argument(4));
  }

  /** (x, its length, square, its length) */
  private static Value square(RoutineCall call) {
    call.require(Condition.EQ, call.argument(3), call.builder.op(Op.SHL, call.argument(1), 1));
    return magnitude(magnitude(call, 0), 2).runAndGive(call.argument(2));
  }

  /** (sum, x, how many of the sum's lowest ints to skip, x's length, factor), giving the carry. */
  private static Value multiplyAdd(RoutineCall call) {
    Builder builder = call.builder;
    Value sum = call.present(0);
    Value length = call.argument(3);
    Value end = builder.op(Op.SUB, call.count(INTS, sum), call.argument(2));
    call.returnIf(builder.compare(Condition.LE, length, 0), 0.05, builder.i32(0))
        .check(INTS, sum, call.argument(2), length);
    return call.whole(INTS, sum)
        .prefix(INTS, call.argument(1), length)
        .pass(end)
        .passArguments(3, 4)
        .run();
  }

  /** (so many magnitudes, their length, the modulus's inverse, product). The length is even. */
  private static Value montgomery(RoutineCall call, int magnitudes) {
    Value length = call.argument(magnitudes);
    Value product = call.argument(magnitudes + 2);
    call.require(Condition.ULT, call.builder.op(Op.ADD, length, -1), MOST_MONTGOMERY_INTS)
        .require(Condition.EQ, call.builder.op(Op.AND, length, 1), 0);
    for (int i = 0; i < magnitudes; i++) {
      call.prefix(INTS, call.argument(i), length);
    }
    return call.passArguments(magnitudes, magnitudes + 1)
        .prefix(INTS, product, length)
        .runAndGive(product);
  }

  /** (result, x, a start in the result, distance, steps). The callers size both arrays to fit. */
  private static Value shift(RoutineCall call) {
    return call.whole(INTS, call.argument(0))
        .whole(INTS, call.argument(1))
        .passArguments(2, 4)
        .run();
  }
}
