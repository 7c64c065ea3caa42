package dev.tenon.phase.vectorapi;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.interpreter.Interpreter;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.Storage;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The interpreter runs what is built. */
final class LogarithmsTest {
  private static final int VECTORS = 400;

  private static final double[] SPECIAL = {
    0,
    -0.0,
    1,
    -1,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    709.78,
    709.79,
    -745.13,
    -745.14,
    88.72,
    88.73,
    -103.97,
    -103.98
  };

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @EnumSource(names = {"F32X8", "F64X8"})
  void expIsWithinOnePlace(Kind kind) {
    check(kind, Logarithms::exp, StrictMath::exp);
  }

  @ParameterizedTest
  @EnumSource(names = {"F32X8", "F64X8"})
  void logIsWithinOnePlace(Kind kind) {
    check(kind, Logarithms::log, StrictMath::log);
  }

  private void check(
      Kind kind, BiFunction<Logarithms, Value, Value> built, DoubleUnaryOperator reference) {
    boolean single = kind.lane() == Storage.FLOAT;
    for (int round = 0; round < VECTORS; round++) {
      Function function = IrParser.parse("func @f() {\n  return\n}").getFirst();
      function.setResult(kind);
      function.entry().terminator().remove();
      Builder builder = new Builder(function).at(function.entry());
      VectorBuilder vectors = new VectorBuilder(builder);
      long[] lanes = new long[kind.lanes()];
      for (int i = 0; i < lanes.length; i++) {
        double x = sample(round * lanes.length + i, single);
        lanes[i] = single ? Float.floatToRawIntBits((float) x) : Double.doubleToRawLongBits(x);
      }
      Value result =
          built.apply(new Logarithms(vectors, kind), vectors.constant(Lanes.of(kind, lanes)));
      builder.exit(Op.RETURN, result);
      Lanes results = Interpreter.run(function).value().asLanes();
      for (int i = 0; i < lanes.length; i++) {
        double x = number(lanes[i], single);
        double exact = reference.applyAsDouble(x);
        double nearest = single ? (float) exact : exact;
        double got = number(results.get(i), single);
        double place = single ? Math.ulp((float) exact) : Math.ulp(exact);
        assertTrue(
            Double.compare(got, nearest) == 0
                || (Double.isFinite(nearest) && nearest != 0 && Math.abs(got - exact) <= place),
            "at " + x + " it is " + got + ", not " + exact);
      }
    }
  }

  private double sample(int index, boolean single) {
    if (index < SPECIAL.length) {
      return SPECIAL[index];
    }
    return switch (index % 4) {
      case 0 -> number(random.nextLong(), single);
      case 1 -> random.nextDouble(-1, 1) * (single ? 105 : 750);
      case 2 -> random.nextDouble(0.5, 2);
      default -> random.nextDouble(-0.5, 0.5);
    };
  }

  private static double number(long bits, boolean single) {
    return single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }
}
