package dev.tenon.interpreter;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * The floating-point ops, as Java's own operators on {@code float} and on {@code double}.
 *
 * <p>Java leaves open which NaN arithmetic gives. Here it is one with a marked payload, so that a
 * run which goes on to look at its bits is known to have an arbitrary outcome.
 */
final class FloatOps {
  private static final Datum OPEN_FLOAT = Datum.of(Kind.F32, 0x7fc0_7e11);
  private static final Datum OPEN_DOUBLE = Datum.of(Kind.F64, 0x7ff8_0000_0000_7e11L);

  private interface FloatBinaryOperator {
    float apply(float x, float y);
  }

  private FloatOps() {}

  static void define(Rules rules) {
    rules.gives(Op.FADD, binary((x, y) -> x + y, (x, y) -> x + y));
    rules.gives(Op.FSUB, binary((x, y) -> x - y, (x, y) -> x - y));
    rules.gives(Op.FMUL, binary((x, y) -> x * y, (x, y) -> x * y));
    rules.gives(Op.FDIV, binary((x, y) -> x / y, (x, y) -> x / y));
    rules.gives(Op.FREM, binary((x, y) -> x % y, (x, y) -> x % y));
    rules.gives(Op.FMIN, binary(Math::min, Math::min));
    rules.gives(Op.FMAX, binary(Math::max, Math::max));
    rules.gives(Op.FMA, step -> fusedMultiplyAdd(step.operand(0), step.operand(1), step.last()));
    rules.gives(Op.SQRT, unary(Math::sqrt));
    rules.gives(Op.FLOOR, unary(Math::floor));
    rules.gives(Op.CEIL, unary(Math::ceil));
    rules.gives(Op.RINT, unary(Math::rint));
    // These two change the sign alone, of a NaN too.
    rules.gives(Op.FNEG, step -> step.result(step.bits(0) ^ sign(step.kind())));
    rules.gives(Op.FABS, step -> magnitude(step.operand(0)));
  }

  private static long sign(Kind kind) {
    return 1L << (kind.bits() - 1);
  }

  private static Datum magnitude(Datum value) {
    return Datum.of(value.kind(), value.bits() & ~sign(value.kind()));
  }

  /** The result of arithmetic, rounded to the kind. */
  static Datum rounded(Kind kind, double value) {
    if (Double.isNaN(value)) {
      return kind == Kind.F32 ? OPEN_FLOAT : OPEN_DOUBLE;
    }
    return kind == Kind.F32 ? Datum.of((float) value) : Datum.of(value);
  }

  static boolean isNaN(Datum value) {
    return value.kind().isFloat() && Double.isNaN(value.asDouble());
  }

  /** Whether it is a NaN that came from arithmetic. */
  static boolean isOpenNaN(Datum value) {
    return isNaN(value) && magnitude(value).equals(rounded(value.kind(), Double.NaN));
  }

  /** As Java does it for a float: {@code (float) Math.sqrt(x)}. */
  private static Rules.Rule unary(DoubleUnaryOperator operator) {
    return step -> rounded(step.kind(), operator.applyAsDouble(step.operand(0).asDouble()));
  }

  private static Rules.Rule binary(FloatBinaryOperator onFloats, DoubleBinaryOperator onDoubles) {
    return step -> {
      Datum x = step.operand(0);
      Datum y = step.operand(1);
      return step.kind() == Kind.F32
          ? rounded(Kind.F32, onFloats.apply(x.asFloat(), y.asFloat()))
          : rounded(Kind.F64, onDoubles.applyAsDouble(x.asDouble(), y.asDouble()));
    };
  }

  static Datum fusedMultiplyAdd(Datum x, Datum y, Datum z) {
    return x.kind() == Kind.F32
        ? rounded(Kind.F32, Math.fma(x.asFloat(), y.asFloat(), z.asFloat()))
        : rounded(Kind.F64, Math.fma(x.asDouble(), y.asDouble(), z.asDouble()));
  }
}
