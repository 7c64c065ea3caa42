package dev.tenon.ir.fold;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Compilation;
import java.util.List;
import org.junit.jupiter.api.Test;

class FoldingTest {

  private final Compilation compilation =
      IrParser.parse("version 1\nfunc @f() {\n return\n}\n").getFirst().compilation();
  private final Function function = new Function("f", Kind.VOID, compilation);
  private final Builder builder = new Builder(function).at(function.entry());
  private final Value first = function.entry().addParameter(Type.I32);
  private final Value second = function.entry().addParameter(Type.I32);

  private static void assertComputesSame(Value expected, Value actual) {
    assertTrue(((Instruction) expected).computesSameAs((Instruction) actual));
  }

  @Test
  void constantsMoveRightAndCombine() {
    Value sum = builder.op(Op.SUB, builder.op(Op.ADD, builder.i32(5), first), 2);
    assertSame(builder.op(Op.ADD, first, 3), sum);
    assertSame(builder.op(Op.SHL, first, 3), builder.op(Op.MUL, first, 8));
  }

  @Test
  void threeWayComparisonsBecomeDirectOnes() {
    for (Kind kind : List.of(Kind.I64, Kind.F64)) {
      Value left = function.entry().addParameter(Type.of(kind));
      Value right = function.entry().addParameter(Type.of(kind));
      Value less = builder.compare(Condition.LT, left, right);
      Value unequal = builder.op(Op.SELECT, less, builder.i32(-1), builder.i32(1));
      Value equal = builder.compare(Condition.EQ, left, right);
      Value order = builder.op(Op.SELECT, equal, builder.i32(0), unequal);
      assertComputesSame(less, builder.compare(Condition.LT, order, 0));
      assertComputesSame(
          builder.compare(Condition.LE, left, right), builder.compare(Condition.LE, order, 0));
      assertComputesSame(
          builder.compare(kind.isFloat() ? Condition.UGT : Condition.GT, left, right),
          builder.compare(Condition.GT, order, 0));
    }
  }

  @Test
  void flippingBothSignsComparesUnsigned() {
    Value left = builder.op(Op.ADD, first, Integer.MIN_VALUE);
    Value right = builder.op(Op.ADD, second, Integer.MIN_VALUE);
    assertComputesSame(
        builder.compare(Condition.ULT, first, second), builder.compare(Condition.LT, left, right));
    assertComputesSame(
        builder.compare(Condition.UGE, first, Integer.MIN_VALUE + 5),
        builder.compare(Condition.GE, left, 5));
  }

  @Test
  void maskedHashIsInRangeOnlyIfTheTableIsNotEmpty() {
    for (int least = 0; least <= 1; least++) {
      Value size = function.entry().addParameter(Type.range(Kind.I32, least, Integer.MAX_VALUE));
      Value index = builder.op(Op.AND, first, builder.op(Op.SUB, size, 1));
      assertEquals(least == 1, builder.compare(Condition.ULT, index, size).is(1));
      assertEquals(least == 1, builder.compare(Condition.GE, index, size).is(0));
    }
  }

  @Test
  void bitsSurviveCasts() {
    Value asFloat = builder.convert(Op.BITCAST, Kind.F32, first);
    assertSame(first, builder.convert(Op.BITCAST, Kind.I32, asFloat));
    Value signalling = builder.convert(Op.BITCAST, Kind.F32, builder.i32(0xff80_0001));
    Value negated = builder.op(Op.FNEG, signalling);
    assertSame(builder.i32(0x7f80_0001), builder.convert(Op.BITCAST, Kind.I32, negated));
  }

  @Test
  void anIndexStaysPinnedThoughItsTypeSaysNothingNew() {
    Value array = function.entry().addParameter(Type.NON_NULL);
    Value index = builder.refine(builder.i32(2), Type.INDEX);
    Instruction read = (Instruction) builder.opWith(Op.ARRAY_GET, Storage.INT, array, index);
    assertTrue(read.operand(1).is(Op.REFINE));
    assertSame(builder.op(Op.ADD, first, 2), builder.op(Op.ADD, first, index));
    assertSame(array, builder.refine(array, Type.NON_NULL));
  }

  @Test
  void divisionByZeroIsLeftToItsCheck() {
    assertTrue(builder.op(Op.DIV, builder.i32(1), 0).is(Op.DIV));
  }
}
