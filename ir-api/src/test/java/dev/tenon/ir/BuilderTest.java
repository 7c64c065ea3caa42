package dev.tenon.ir;

import static dev.tenon.ir.Texts.assertBody;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import org.junit.jupiter.api.Test;

class BuilderTest {
  private final Function function =
      Texts.parse(
          """
          func @f(%x: i32, %y: i32) -> i32 {
            %c = cmp.lt %x, %y
            %m = min %x, %y
            %r = neg %m
            return %r
          }
          """);
  private final Value x = function.entry().parameter(0);
  private final Value y = function.entry().parameter(1);
  private final Value less = Texts.find(function, Op.CMP);
  private final Instruction min = Texts.find(function, Op.MIN);
  private final Builder builder = new Builder(function).before(min);

  @Test
  void numbersWithinAPositionOnly() {
    Value product = builder.op(Op.MUL, x, y);
    assertSame(product, builder.op(Op.MUL, x, y));
    assertNotSame(product, builder.before((Instruction) less).op(Op.MUL, x, y));
  }

  @Test
  void aRemovedInstructionIsNotReused() {
    Instruction product = (Instruction) builder.op(Op.MUL, x, y);
    product.remove();
    assertNotSame(product, builder.op(Op.MUL, x, y));
  }

  @Test
  void theRestOfABlockFollowsTheFlowBuiltBeforeIt() {
    Join join = new Join(builder);
    join.arriveIf(less, 0.25, x);
    join.arrive(y);
    builder.replace(min, join.finish());
    builder.append(Op.SPIN_WAIT, Type.VOID, null, null);
    assertBody(
        """
        %c = cmp.lt %x, %y
        branch %c, b1 0.25, b2 0.75
        b1:
        jump b3(%x)
        b2:
        jump b3(%y)
        b3(%4: i32):
        spin_wait
        %r = neg %4
        return %r
        """,
        function);
  }

  @Test
  void resumingStandsBeforeWhatWasSetAside() {
    Block early = function.newBlock();
    builder.leaveIf(less, 0.5, early);
    Block onward = builder.leave();
    builder.at(early).exit(Op.RETURN, x);
    builder.at(onward).resume();
    builder.append(Op.SPIN_WAIT, Type.VOID, null, null);
    assertBody(
        """
        %c = cmp.lt %x, %y
        branch %c, b1, b2
        b1:
        return %x
        b2:
        spin_wait
        %m = min %x, %y
        %r = neg %m
        return %r
        """,
        function);
  }

  @Test
  void whatIsSetAsideIsUnreachableAfterAnExit() {
    builder.exit(Op.RETURN, y);
    builder.replace(min, null);
    assertFalse(builder.isReachable());
    assertBody("%c = cmp.lt %x, %y\nreturn %y\n", function);
  }

  @Test
  void aJoinOfOnePathMakesNoBlock() {
    Join join = new Join(builder);
    join.arriveIf(builder.bool(false), 0.5, x);
    join.arrive(y);
    builder.replace(min, join.finish());
    assertBody("%c = cmp.lt %x, %y\n%r = neg %y\nreturn %r\n", function);
  }

  @Test
  void aJoinOfOneValueMakesNoParameter() {
    Join join = new Join(builder);
    join.arriveIf(less, 0.5, x);
    join.arrive(x);
    assertSame(x, join.finish());
  }

  @Test
  void aJoinOfNoPathLeadsNowhere() {
    builder.exit(Op.RETURN, x);
    assertNull(new Join(builder).finish());
    assertFalse(builder.isReachable());
  }

  @Test
  void aJoinTakesACertainPathAlone() {
    Join join = new Join(builder);
    join.arriveIf(builder.bool(true), 0.5, builder.i32(3));
    join.arrive(builder.i32(7));
    builder.replace(min, join.finish());
    assertBody(
        """
        %c = cmp.lt %x, %y
        jump b1
        b1:
        jump b2(3)
        b2(%3: i32[3, 7]):
        %r = neg %3
        return %r
        """,
        function);
  }
}
