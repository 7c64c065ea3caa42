package dev.tenon.phase.reshaping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Target;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rewrite must give what the op itself gives, on boundary values. */
class ExpansionTest {
  private static final String[] EXPANDABLE =
      """
      neg abs min max mul_high umul_high udiv rem urem rotate_left bit_count leading_zeros \
      trailing_zeros reverse_bytes sext8 sext16 fneg fabs fmin fmax rint floor ceil from_bool \
      select"""
          .split(" ", -1);

  private static final double[] FLOATS = {
    0,
    Double.MIN_VALUE,
    Float.MIN_VALUE,
    0.3,
    0.49999999999999994,
    0.5,
    0.7,
    1,
    1.5,
    2.5,
    0x1p23 - 0.5,
    0x1p23,
    0x1p23 + 1,
    0x1p52 - 0.5,
    0x1p52,
    0x1p52 + 1,
    0x1p53 + 2,
    Float.MAX_VALUE,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private static Function reshaped(String text, String... denied) {
    Function function = IrParser.parse(text).getFirst();
    Target target = new TestTarget().denying(denied);
    new Reshaping().run(function, new TestContext(target, List.of(), Map.of()));
    Verifier.verify(function, Set.of(Description.LOWERED, Description.RESHAPED));
    String output = IrPrinter.print(function);
    for (String op : denied) {
      assertFalse(output.contains("= " + op + " "), output);
    }
    return function;
  }

  private static String function(String first, String second, String result, String body) {
    return "func @f(%%x: %s, %%y: %s) -> %s {\n%%r = %s\nreturn %%r\n}"
        .formatted(first, second, result, body);
  }

  /** Bit patterns near zero and near powers of two, and some at random. */
  private static Set<Long> samples(Kind kind, int step) {
    Set<Long> samples = new TreeSet<>();
    if (kind.isFloat()) {
      for (double value : FLOATS) {
        for (double signed : new double[] {value, -value}) {
          samples.add(
              kind == Kind.F32
                  ? Float.floatToRawIntBits((float) signed)
                  : Double.doubleToRawLongBits(signed));
        }
      }
      return samples;
    }
    Random random = new Random(1);
    for (int bit = kind.bits() - 1; bit >= 0; bit -= bit < 6 ? 1 : step) {
      long power = 1L << bit;
      for (long value : new long[] {power - 1, power, power + 1, random.nextLong() >>> bit}) {
        samples.add(cut(kind, value));
        samples.add(cut(kind, -value));
      }
    }
    return samples;
  }

  private static long cut(Kind kind, long value) {
    return kind == Kind.I32 ? (int) value : value;
  }

  /** Java does not say which NaN arithmetic gives. */
  private static long canonical(Kind kind, long bits) {
    return switch (kind) {
      case F32 -> Float.floatToIntBits(Float.intBitsToFloat((int) bits));
      case F64 -> Double.doubleToLongBits(Double.longBitsToDouble(bits));
      default -> bits;
    };
  }

  @ParameterizedTest
  @CsvSource({
    "neg, i32 i64",
    "abs, i32 i64",
    "min, i32 i64",
    "max, i32 i64",
    "mul_high, i32 i64",
    "umul_high, i32 i64",
    "udiv, i32 i64",
    "rem, i32 i64",
    "urem, i32 i64",
    "rotate_left, i32 i64",
    "bit_count, i32 i64",
    "leading_zeros, i32 i64",
    "trailing_zeros, i32 i64",
    "reverse_bytes, i32 i64",
    "sext8, i32",
    "sext16, i32",
    "fneg, f32 f64",
    "fabs, f32 f64",
    "fmin, f32 f64",
    "fmax, f32 f64",
    "rint, f32 f64",
    "floor, f32 f64",
    "ceil, f32 f64"
  })
  void anExpansionAgreesWithItsOp(String mnemonic, String kinds) {
    Op op = Op.valueOf(mnemonic.toUpperCase(Locale.ROOT));
    boolean binary = op.operandLetters().length() == 2;
    for (String kind : kinds.split(" ", -1)) {
      String text =
          function(
              kind,
              op == Op.ROTATE_LEFT ? "i32" : kind,
              op.resultLetter() == 'i' ? "i32" : kind,
              mnemonic + (binary ? " %x, %y" : " %x"));
      Function original = IrParser.parse(text).getFirst();
      Set<Long> xs = samples(original.entry().parameter(0).kind(), binary ? 16 : 1);
      Set<Long> ys = binary ? samples(original.entry().parameter(1).kind(), 16) : Set.of(1L);
      Evaluator expected = new Evaluator(original);
      for (Function expanded : List.of(reshaped(text, mnemonic), reshaped(text, EXPANDABLE))) {
        Evaluator actual = new Evaluator(expanded);
        for (long x : xs) {
          for (long y : ys) {
            if (y != 0 || op.effect() != Effect.PINNED) {
              assertEquals(
                  canonical(original.result(), expected.run(x, y)),
                  canonical(original.result(), actual.run(x, y)),
                  () -> mnemonic + " " + kind + " of " + x + " and " + y);
            }
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "div, I32", "div, I64", "rem, I32", "rem, I64",
    "udiv, I32", "udiv, I64", "urem, I32", "urem, I64"
  })
  void divisionByAConstantAgreesWithJava(String op, Kind kind) {
    Set<Long> divisors = samples(kind, 1);
    LongStream.rangeClosed(-30, 130).forEach(divisors::add);
    divisors.addAll(List.of(641L, 1000L, 86_400L, 6_700_417L, 1_000_000_007L));
    divisors.remove(0L);
    String word = kind.name().toLowerCase(Locale.ROOT);
    long max = Type.of(kind).max();
    for (long d : divisors) {
      for (boolean natural : new boolean[] {false, true}) {
        String type = natural ? word + "[0, " + max + "]" : word;
        String text = function(type, word, word, op + " %x, " + d);
        Evaluator actual = new Evaluator(reshaped(text, "div", "rem", "udiv", "urem"));
        for (long x : dividends(kind, d)) {
          if (x >= 0 || !natural) {
            assertEquals(divide(op, kind, x, d), actual.run(x, 0), () -> text + " of " + x);
          }
        }
      }
    }
  }

  /** A multiplier that is not exact enough fails first beside the largest multiples. */
  private static Set<Long> dividends(Kind kind, long d) {
    Type all = Type.of(kind);
    Set<Long> dividends = new TreeSet<>();
    long[] centres = {
      0,
      d,
      -d,
      3 * d,
      all.max(),
      all.max() / d * d,
      all.min() / d * d,
      divide("udiv", kind, -1, d) * d
    };
    for (long centre : centres) {
      LongStream.rangeClosed(-1, 1).forEach(near -> dividends.add(cut(kind, centre + near)));
    }
    return dividends;
  }

  private static long divide(String op, Kind kind, long x, long d) {
    long mask = kind == Kind.I32 ? 0xffffffffL : -1;
    return cut(
        kind,
        switch (op) {
          case "div" -> x / d;
          case "rem" -> x % d;
          case "udiv" -> Long.divideUnsigned(x & mask, d & mask);
          default -> Long.remainderUnsigned(x & mask, d & mask);
        });
  }

  @Test
  void anOpWithNoExpansionNamesItselfAndTheTarget() {
    String text = function("f64", "f64", "f64", "fma %x, %y, %y");
    assertEquals(
        "target test lacks fma on f64, which has no expansion",
        assertThrows(IllegalStateException.class, () -> reshaped(text, "fma")).getMessage());
    String extended = "func @f() {\nextension.writes [prefetch]\nreturn\n}";
    assertEquals(
        "target test lacks the extension prefetch, which no phase lowered",
        assertThrows(IllegalStateException.class, () -> reshaped(extended)).getMessage());
  }
}
