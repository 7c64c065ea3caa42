package dev.tenon.phase.reshaping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.interpreter.Baseline;
import dev.tenon.interpreter.Datum;
import dev.tenon.interpreter.Meanings;
import dev.tenon.interpreter.Verdict;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Support;
import dev.tenon.plugin.Target;
import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import java.util.ArrayList;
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
      neg abs min max mul_high umul_high div udiv rem urem rotate_left bit_count leading_zeros \
      trailing_zeros reverse_bytes sext8 sext16 fneg fabs fmin fmax rint floor ceil from_bool \
      select sext unsigned_cmp index\
      """
          .split(" ", -1);

  private static final List<String> SUFFIXES = List.of("", "", ".i32", ".i64");

  private static Function reshaped(String text, String... denied) {
    return reshaped(IrParser.parse(text).getFirst(), denied);
  }

  private static Function reshaped(Function function, String... denied) {
    Target target = new TestTarget().denying(denied);
    new Reshaping().run(function, new TestContext(target, List.of(), Map.of()));
    Verifier.verify(function, Set.of(Description.LOWERED, Description.RESHAPED));
    new Support(target, function.compilation().machine()).require(function);
    return function;
  }

  private static String function(String parameters, String result, String body) {
    return "func @f(%s) -> %s {\n%%r = %s\nreturn %%r\n}".formatted(parameters, result, body);
  }

  /** Whether to try every pair of boundary values and every divisor, or only a share of them. */
  boolean isThorough() {
    return false;
  }

  private void assertAgrees(String text, String... denied) {
    Function function = IrParser.parse(text).getFirst();
    int inputs = isThorough() ? Baseline.DEFAULT_INPUTS : 500;
    Baseline baseline = Baseline.of(function, Meanings.OPAQUE, inputs);
    Verdict verdict = baseline.compare(reshaped(function, denied));
    assertNull(verdict.mismatch(), text);
    assertTrue(verdict.compared() > 0, text);
  }

  @ParameterizedTest
  @CsvSource({
    "neg, i32 i64",
    "abs, i32 i64",
    "min, i32 i64",
    "max, i32 i64",
    "mul_high, i32 i64",
    "umul_high, i32 i64",
    "div, i32 i64",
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
              "%x: " + kind + (binary ? ", %y: " + (op == Op.ROTATE_LEFT ? "i32" : kind) : ""),
              op.resultLetter() == 'i' ? "i32" : kind,
              mnemonic + (binary ? " %x, %y" : " %x"));
      assertAgrees(text, mnemonic);
      assertAgrees(text, EXPANDABLE);
    }
  }

  @ParameterizedTest
  @CsvSource({"i32", "i64"})
  void withOnlyUnsignedDivisionARemainderNeedsNoQuotient(String kind) {
    String text = function("%x: " + kind + ", %y: " + kind, kind, "rem %x, %y");
    assertAgrees(text, "div", "rem");
    assertFalse(IrPrinter.print(reshaped(text, "div", "rem")).contains("div"), text);
  }

  /** A multiplier that is not exact fails first beside the largest multiples, which are inputs. */
  @ParameterizedTest
  @CsvSource({
    "div, I32", "div, I64", "rem, I32", "rem, I64",
    "udiv, I32", "udiv, I64", "urem, I32", "urem, I64"
  })
  void divisionByAConstantAgreesWithItsOp(String op, Kind kind) {
    String word = kind.name().toLowerCase(Locale.ROOT);
    for (long divisor : divisors(kind)) {
      for (String type : List.of(word, word + "[0, " + Type.of(kind).max() + "]")) {
        String text = function("%x: " + type, word, op + " %x, " + divisor);
        assertAgrees(text, "div", "rem", "udiv", "urem");
        assertFalse(IrPrinter.print(reshaped(text)).matches("(?s).*= u?(div|rem) .*"), text);
      }
      if (kind == Kind.I32 && op.equals("udiv")) {
        assertAgrees(function("%x: i32", word, "udiv %x, " + divisor), "umul_high");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"div, i32", "div, i64", "udiv, i32", "udiv, i64"})
  void aDivisionIsBuiltFromWhicheverOthersAreLeft(String op, String kind) {
    String text = function("%x: " + kind + ", %y: " + kind, kind, op + " %x, %y");
    for (String others : List.of("div.i32", "div.i64", "div", "udiv div.i32", "udiv div.i64")) {
      assertAgrees(text, op + "." + kind, others);
    }
  }

  @Test
  void eachWideningIsBuiltFromTheOther() {
    for (String op : List.of("sext", "zext")) {
      String text = function("%x: i32", "i64", op + " %x");
      assertAgrees(text, op);
      assertThrows(IllegalStateException.class, () -> reshaped(text, "sext", "zext"));
    }
  }

  /** Among the inputs are the pairs in which both operands, or just one, have the top bit set. */
  @ParameterizedTest
  @CsvSource({"ult", "ule", "ugt", "uge"})
  void anUnsignedComparisonHoldsUnderEachUser(String condition) {
    List<String> users =
        List.of(
            "%r = from_bool %c",
            "%r = select %c, 3, 8",
            "%not = xor %c, true\n%r = select %not, 3, 8",
            "branch %c, end(3), end(8)\nend(%r: i32):");
    for (String type : List.of("i32", "i64", "i64[-9223372036854775808, -1]")) {
      for (String user : users) {
        for (String operands : List.of("%x, %y", "%x, -2", "7, %y")) {
          String text =
              "func @f(%%x: %s, %%y: %s) -> i32 {\n%%c = cmp.%s %s\n%s\nreturn %%r\n}"
                  .formatted(type, type, condition, operands, user);
          assertAgrees(text, "unsigned_cmp");
          assertAgrees(text, "unsigned_select", "from_bool");
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"i32, 2147483647", "i64, 9223372036854775807"})
  void aProductNextToAPowerOfTwoAgreesWithItsOp(String kind, long greatest) {
    for (long factor : new long[] {2, 3, 5, 7, 9, 31, 33, 65_537, greatest, -greatest, -3}) {
      assertAgrees(function("%x: " + kind, kind, "mul %x, " + factor));
    }
  }

  /** Small ones, well-known ones, those near powers of two, and some at random. */
  private Set<Long> divisors(Kind kind) {
    Set<Long> divisors = new TreeSet<>(List.of(641L, 1000L, 86_400L, 6_700_417L, 1_000_000_007L));
    LongStream.rangeClosed(-10, isThorough() ? 1000 : 20).forEach(divisors::add);
    Random random = new Random(1);
    for (int bit = kind.bits() - 1; bit >= 0; bit -= isThorough() ? 1 : 8) {
      long power = 1L << bit;
      for (long value : new long[] {power - 1, power, power + 1, random.nextLong() >>> bit}) {
        divisors.add(Datum.of(kind, value).bits());
        divisors.add(Datum.of(kind, -value).bits());
      }
    }
    divisors.remove(0L);
    return divisors;
  }

  @Test
  void randomExpressionsKeepTheirValues() {
    int count = isThorough() ? 20_000 : 200;
    for (Target target : List.of(new TestTarget(), new TestTarget().denying(EXPANDABLE))) {
      RandomTests.run(RandomTests::expression, count, target, new Reshaping());
    }
  }

  @Test
  void anySetOfDenialsEndsInWhatTheTargetHas() {
    Random random = new Random(2);
    for (int round = 0; round < (isThorough() ? 2000 : 40); round++) {
      List<String> denied = new ArrayList<>();
      for (String name : EXPANDABLE) {
        String kind = name.equals("index") ? "" : SUFFIXES.get(random.nextInt(SUFFIXES.size()));
        denied.add(random.nextInt(3) == 0 ? "" : name + kind);
      }
      denied.add(List.of("", "offset", "indexed_offset", "unsigned_select").get(round % 4));
      String[] names = denied.toArray(new String[0]);
      for (int seed = 0; seed < 8; seed++) {
        Function function = IrParser.parse(RandomTests.expression(round * 8L + seed)).getFirst();
        Baseline baseline = Baseline.of(function, Meanings.OPAQUE, 48);
        assertNull(baseline.compare(reshaped(function, names)).mismatch(), denied::toString);
        assertNull(baseline.compare(reshaped(function, names)).mismatch(), "a second time");
      }
    }
  }

  @Test
  void anOpWithNoExpansionNamesItselfAndTheTarget() {
    String text = function("%x: f64", "f64", "fma %x, %x, %x");
    assertEquals(
        "target test lacks fma on f64, which has no expansion",
        assertThrows(IllegalStateException.class, () -> reshaped(text, "fma")).getMessage());
    String extended = "func @f() {\nextension.writes [prefetch]\nreturn\n}";
    assertEquals(
        "target test lacks the extension prefetch, which no phase lowered",
        assertThrows(IllegalStateException.class, () -> reshaped(extended)).getMessage());
  }
}
