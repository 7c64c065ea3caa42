package dev.tenon.target.x86;

import static dev.tenon.ir.Kind.F32;
import static dev.tenon.ir.Kind.F64;
import static dev.tenon.ir.Kind.I32;
import static dev.tenon.ir.Kind.I64;
import static dev.tenon.testkit.machine.Samples.bits;
import static dev.tenon.testkit.machine.Samples.number;
import static dev.tenon.testkit.machine.Samples.word;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Machine;
import dev.tenon.target.x86.link.X86Linkage;
import dev.tenon.testkit.machine.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the code for each op on boundary values, against Java's own answer. Each operand is tried in
 * a register, in memory and as a constant, on the oldest processor and on this one.
 */
final class ArithmeticTest {
  /** Code that computes {@code %r} from {@code %a} and, unless it has no kind, {@code %b}. */
  private record Case(
      Op op, String code, Kind left, Kind right, Kind result, LongBinaryOperator answer) {}

  private final List<Case> cases = new ArrayList<>();

  @TestFactory
  Stream<DynamicTest> integers() {
    integer(Op.ADD, (a, b) -> a + b, (a, b) -> a + b);
    integer(Op.SUB, (a, b) -> a - b, (a, b) -> a - b);
    integer(Op.MUL, (a, b) -> a * b, (a, b) -> a * b);
    integer(Op.MUL_HIGH, (a, b) -> (int) (((long) a * b) >> 32), Math::multiplyHigh);
    integer(
        Op.UMUL_HIGH,
        (a, b) -> (int) ((Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b)) >> 32),
        Math::unsignedMultiplyHigh);
    integer(Op.DIV, (a, b) -> a / b, (a, b) -> a / b);
    integer(Op.REM, (a, b) -> a % b, (a, b) -> a % b);
    integer(Op.UDIV, Integer::divideUnsigned, Long::divideUnsigned);
    integer(Op.UREM, Integer::remainderUnsigned, Long::remainderUnsigned);
    integer(Op.MIN, Math::min, Math::min);
    integer(Op.MAX, Math::max, Math::max);
    integer(Op.AND, (a, b) -> a & b, (a, b) -> a & b);
    integer(Op.OR, (a, b) -> a | b, (a, b) -> a | b);
    integer(Op.XOR, (a, b) -> a ^ b, (a, b) -> a ^ b);
    integer(Op.SHL, (a, b) -> a << b, (a, b) -> a << b);
    integer(Op.SHR, (a, b) -> a >> b, (a, b) -> a >> b);
    integer(Op.USHR, (a, b) -> a >>> b, (a, b) -> a >>> b);
    integer(Op.ROTATE_LEFT, Integer::rotateLeft, (a, b) -> Long.rotateLeft(a, (int) b));
    integer(Op.NEG, (a, _) -> -a, (a, _) -> -a);
    integer(Op.ABS, (a, _) -> Math.abs(a), (a, _) -> Math.abs(a));
    integer(Op.BIT_COUNT, (a, _) -> Integer.bitCount(a), (a, _) -> Long.bitCount(a));
    integer(
        Op.LEADING_ZEROS,
        (a, _) -> Integer.numberOfLeadingZeros(a),
        (a, _) -> Long.numberOfLeadingZeros(a));
    integer(
        Op.TRAILING_ZEROS,
        (a, _) -> Integer.numberOfTrailingZeros(a),
        (a, _) -> Long.numberOfTrailingZeros(a));
    integer(Op.REVERSE_BYTES, (a, _) -> Integer.reverseBytes(a), (a, _) -> Long.reverseBytes(a));
    for (Kind kind : List.of(I32, I64)) {
      compound(kind, "%s = shl %a, 3\n%r = add %s, %b", (a, b) -> (a << 3) + b);
      compound(kind, "%s = shl %b, 2\n%t = add %s, %a\n%r = add %t, -7", (a, b) -> a + b * 4 - 7);
      compound(kind, "%n = xor %a, -1:" + word(kind) + "\n%r = and %n, %b", (a, b) -> ~a & b);
      compound(kind, "%s = sub %a, %b\n%r = sub %s, %a", (_, b) -> -b);
    }
    return tests();
  }

  @TestFactory
  Stream<DynamicTest> floats() {
    // For these ops, rounding the exact result to double and then to float is rounding it to float.
    floating(Op.FADD, (a, b) -> a + b);
    floating(Op.FSUB, (a, b) -> a - b);
    floating(Op.FMUL, (a, b) -> a * b);
    floating(Op.FDIV, (a, b) -> a / b);
    floating(Op.FMIN, Math::min);
    floating(Op.FMAX, Math::max);
    floating(Op.FNEG, (a, _) -> -a);
    floating(Op.FABS, (a, _) -> Math.abs(a));
    floating(Op.SQRT, (a, _) -> Math.sqrt(a));
    floating(Op.FLOOR, (a, _) -> Math.floor(a));
    floating(Op.CEIL, (a, _) -> Math.ceil(a));
    floating(Op.RINT, (a, _) -> Math.rint(a));
    String fma = "%r = fma %a, %b, -0.25";
    LongBinaryOperator wide = (a, b) -> bits(Math.fma(number(F64, a), number(F64, b), -0.25));
    LongBinaryOperator single =
        (a, b) -> bits(Math.fma((float) number(F32, a), (float) number(F32, b), -0.25f));
    cases.add(new Case(Op.FMA, fma, F64, F64, F64, wide));
    cases.add(new Case(Op.FMA, fma, F32, F32, F32, single));
    return tests();
  }

  @TestFactory
  Stream<DynamicTest> conversions() {
    convert(Op.SEXT8, I32, I32, (a, _) -> (byte) a);
    convert(Op.SEXT16, I32, I32, (a, _) -> (short) a);
    convert(Op.SEXT, I32, I64, (a, _) -> a);
    convert(Op.ZEXT, I32, I64, (a, _) -> a & 0xFFFF_FFFFL);
    convert(Op.TRUNC, I64, I32, (a, _) -> a);
    convert(Op.BITCAST, I32, F32, (a, _) -> a);
    convert(Op.BITCAST, I64, F64, (a, _) -> a);
    convert(Op.FCONVERT, F32, F64, (a, _) -> bits(number(F32, a)));
    convert(Op.FCONVERT, F64, F32, (a, _) -> bits((float) number(F64, a)));
    for (Kind integer : List.of(I32, I64)) {
      convert(Op.TO_FLOAT, integer, F32, (a, _) -> bits((float) a));
      convert(Op.TO_FLOAT, integer, F64, (a, _) -> bits((double) a));
    }
    for (Kind floating : List.of(F32, F64)) {
      convert(Op.TO_INT, floating, I32, (a, _) -> (int) number(floating, a));
      convert(Op.TO_INT, floating, I64, (a, _) -> (long) number(floating, a));
    }
    return tests();
  }

  @TestFactory
  Stream<DynamicTest> comparisons() {
    for (Kind kind : List.of(I32, I64, F32, F64)) {
      for (Condition condition : Condition.values()) {
        String compare = "%c = cmp." + word(condition) + " %a, %b\n";
        LongBinaryOperator holds = (a, b) -> holds(condition, kind, a, b) ? 1 : 0;
        users(compare, kind, holds);
        if (kind.isInteger()) {
          String masked = "%m = and %a, %b\n" + compare.replace("%a, %b", "%m, 0");
          users(masked, kind, (a, b) -> holds.applyAsLong(a & b, 0));
        } else {
          String same = compare.replace("%b", "%a");
          truth(same + "%r = from_bool %c", kind, I32, (a, _) -> holds.applyAsLong(a, a), 1, 0);
        }
      }
    }
    return tests();
  }

  private void users(String compare, Kind kind, LongBinaryOperator holds) {
    String branch = "branch %c, yes, no\nyes:\njump done(5)\nno:\njump done(6)\ndone(%r: i32):";
    String guard = "!s = before 0\nguard.unreached %c !s\n%r = add 2, 3";
    String negated = "%n = xor %c, true\n%r = select %n, 6, 5";
    truth(compare + "%r = from_bool %c", kind, I32, holds, 1, 0);
    truth(compare + branch, kind, I32, holds, 5, 6);
    truth(compare + guard, kind, I32, holds, 5, PlainLinkage.TRAPPED);
    truth(compare + negated, kind, I32, holds, 5, 6);
    truth(compare + "%r = select %c, 1.0, 2.0", kind, F64, holds, bits(1.0), bits(2.0));
  }

  private void truth(
      String code, Kind kind, Kind result, LongBinaryOperator holds, long ifTrue, long ifFalse) {
    LongBinaryOperator answer = (a, b) -> holds.applyAsLong(a, b) == 1 ? ifTrue : ifFalse;
    cases.add(new Case(Op.CMP, code, kind, kind, result, answer));
  }

  private static boolean holds(Condition condition, Kind kind, long left, long right) {
    boolean withU = condition.name().startsWith("U");
    int order = withU ? Long.compareUnsigned(left, right) : Long.compare(left, right);
    if (kind.isFloat()) {
      double a = number(kind, left);
      double b = number(kind, right);
      if (Double.isNaN(a) || Double.isNaN(b)) {
        return withU || condition == Condition.NE;
      }
      order = a < b ? -1 : a > b ? 1 : 0;
    }
    return switch (condition) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case LT, ULT -> order < 0;
      case LE, ULE -> order <= 0;
      case GT, UGT -> order > 0;
      case GE, UGE -> order >= 0;
    };
  }

  private void integer(Op op, IntBinaryOperator onInts, LongBinaryOperator onLongs) {
    plain(op, I32, (a, b) -> onInts.applyAsInt((int) a, (int) b));
    plain(op, I64, onLongs);
  }

  private void floating(Op op, DoubleBinaryOperator answer) {
    plain(op, F32, (a, b) -> bits((float) answer.applyAsDouble(number(F32, a), number(F32, b))));
    plain(op, F64, (a, b) -> bits(answer.applyAsDouble(number(F64, a), number(F64, b))));
  }

  private void plain(Op op, Kind kind, LongBinaryOperator answer) {
    String letters = op.operandLetters();
    Kind right = letters.length() == 1 ? Kind.VOID : letters.endsWith("i") ? I32 : kind;
    String code = "%r = " + op.mnemonic() + (right == Kind.VOID ? " %a" : " %a, %b");
    cases.add(new Case(op, code, kind, right, op.resultLetter() == 'i' ? I32 : kind, answer));
  }

  private void compound(Kind kind, String code, LongBinaryOperator answer) {
    cases.add(new Case(Op.ADD, code, kind, kind, kind, answer));
  }

  private void convert(Op op, Kind from, Kind to, LongBinaryOperator answer) {
    String code = "%r: " + word(to) + " = " + op.mnemonic() + " %a";
    cases.add(new Case(op, code, from, Kind.VOID, to, answer));
  }

  private Stream<DynamicTest> tests() {
    return DynamicTest.stream(
        cases.stream(), test -> word(test.left()) + " " + test.code(), ArithmeticTest::check);
  }

  private static void check(Case test) {
    long[] lefts = Samples.of(test.left());
    boolean unary = test.right() == Kind.VOID;
    boolean divides = test.op().effect() == Effect.PINNED;
    long[] rights =
        unary
            ? new long[1]
            : Arrays.stream(Samples.of(test.right())).filter(b -> b != 0 || !divides).toArray();
    for (Set<String> features : Processor.FEATURE_SETS) {
      Machine machine = new Machine(X86Linkage.ARCHITECTURE, features);
      if (!new X86Target().supports(test.op(), test.left(), machine)) {
        continue;
      }
      run(test, test.code(), features, lefts, rights);
      // With a second use, the loads cannot become memory operands.
      String kept = "keep_alive %a" + (unary ? "" : ", %b");
      run(test, test.code() + "\n" + kept, features, lefts, rights);
      for (int i = 0; i < lefts.length; i += test.op() == Op.CMP ? 7 : 1) {
        String code = test.code().replace("%a", Samples.literal(test.left(), lefts[i]));
        run(test, code, features, new long[] {lefts[i]}, rights);
      }
      for (int i = 0; i < rights.length && !unary; i += test.op() == Op.CMP ? 2 : 1) {
        String code = test.code().replace("%b", Samples.literal(test.right(), rights[i]));
        run(test, code, features, lefts, new long[] {rights[i]});
      }
    }
  }

  private static void run(
      Case test, String code, Set<String> features, long[] lefts, long[] rights) {
    String text =
        "func @f(%p: i64) -> i64 {\n"
            + ("%a = " + Samples.load(test.left(), 0) + "\n")
            + ("%b = " + Samples.load(test.right(), 1) + "\n")
            + (code + "\n" + Samples.giveBack(test.result()) + "}\n");
    Processor.load(text, features);
    Kind kind = test.result();
    for (long a : lefts) {
      for (long b : rights) {
        long actual = Processor.run(a, b);
        assertEquals(
            Samples.givenBack(kind, test.answer().applyAsLong(a, b)),
            kind.isFloat() ? Samples.givenBack(kind, actual) : actual,
            () -> "a = %d, b = %d, %d features, in%n%s".formatted(a, b, features.size(), text));
      }
    }
  }
}
