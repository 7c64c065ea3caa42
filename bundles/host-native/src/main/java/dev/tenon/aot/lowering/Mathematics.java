package dev.tenon.aot.lowering;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Extension;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;

/** The arithmetic that libm does. Until lowering a call is an extension, which has no effect. */
final class Mathematics {
  private final Builder builder;

  Mathematics(Builder builder) {
    this.builder = builder;
  }

  /** A function of doubles, under the name that Java and C have for it. */
  static Value function(Builder builder, String name, Value... arguments) {
    if (!name.equals("pow")) {
      return pure(builder, name, arguments);
    }
    Value base = arguments[0];
    Value exponent = arguments[1];
    if (exponent == number(builder, 2)) {
      return builder.op(Op.FMUL, base, base);
    }
    // C's 1^NaN and (-1)^inf are one; Java's are NaN.
    Value isUnit = builder.compare(Condition.EQ, builder.op(Op.FABS, base), number(builder, 1));
    Value isFinite =
        builder.compare(
            Condition.LT, builder.op(Op.FABS, exponent), number(builder, Double.POSITIVE_INFINITY));
    return builder.op(
        Op.SELECT,
        builder.op(Op.AND, isUnit, builder.not(isFinite)),
        number(builder, Double.NaN),
        pure(builder, name, base, exponent));
  }

  private static Value number(Builder builder, double value) {
    return builder.function().literal(value);
  }

  private static Value pure(Builder builder, String name, Value... arguments) {
    return builder.emit(Op.EXTENSION, Type.F64, new Extension(name, Effect.NONE), null, arguments);
  }

  /** Whether {@link #function} has made the extension. */
  static boolean owns(Extension extension) {
    return Library.FROM_LIBM.contains(extension.name());
  }

  /** Calls the function of this name for doubles, or its sibling for floats. */
  Value call(String name, Value... arguments) {
    Kind kind = arguments[0].kind();
    return new Symbol(kind == Kind.F32 ? name + "f" : name).call(builder, Type.of(kind), arguments);
  }

  /** A fused multiply-add of scalars or of lanes, for a target that has none. */
  Value fma(Instruction fused) {
    if (!fused.kind().isVector()) {
      return call("fma", fused.operands());
    }
    VectorBuilder vectors = new VectorBuilder(builder);
    Value result = fused.operand(0);
    for (int lane = 0; lane < fused.kind().lanes(); lane++) {
      Value[] scalars = fused.operands();
      for (int i = 0; i < scalars.length; i++) {
        scalars[i] = vectors.extract(scalars[i], lane);
      }
      result = vectors.insert(result, lane, call("fma", scalars));
    }
    return result;
  }
}
