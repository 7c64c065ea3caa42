package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import java.util.List;

/**
 * Arithmetic that throws on overflow, as the plain op and a guard. Where it has overflowed before,
 * the library's own code is as good.
 */
final class ExactIntrinsics {
  private static final String MATH = "java.lang.Math";

  private ExactIntrinsics() {}

  static void addTo(Table table) {
    for (Elements type : List.of(Elements.INTS, Elements.LONGS)) {
      Kind kind = Kind.of(type.held);
      String binary = type.in("(TT)T");
      String unary = type.in("(T)T");
      table.add(MATH, "addExact", binary, ofArguments(Op.ADD));
      table.add(MATH, "subtractExact", binary, ofArguments(Op.SUB));
      table.add(MATH, "multiplyExact", binary, ofArguments(Op.MUL));
      table.add(
          MATH,
          "incrementExact",
          unary,
          (site, _) -> exact(site, Op.ADD, site.argument(0), site.builder().constant(kind, 1)));
      table.add(
          MATH,
          "decrementExact",
          unary,
          (site, _) -> exact(site, Op.SUB, site.argument(0), site.builder().constant(kind, 1)));
      table.add(
          MATH,
          "negateExact",
          unary,
          (site, _) -> exact(site, Op.SUB, site.builder().constant(kind, 0), site.argument(0)));
    }
  }

  private static Intrinsic ofArguments(Op op) {
    return (site, _) -> exact(site, op, site.argument(0), site.argument(1));
  }

  private static boolean exact(CallSite site, Op op, Value left, Value right) {
    Trap trap = Sites.speculation(site);
    if (trap == null) {
      return false;
    }
    Builder builder = site.builder();
    Value result = builder.op(op, left, right);
    builder.guard(fits(builder, op, left, right, result), trap, site.state());
    return Sites.give(site, result);
  }

  private static Value fits(Builder builder, Op op, Value left, Value right, Value result) {
    if (result.kind() == Kind.I32) {
      // The true result fits a long.
      Value wide = builder.op(op, builder.op(Op.SEXT, left), builder.op(Op.SEXT, right));
      return builder.compare(Condition.EQ, wide, builder.op(Op.SEXT, result));
    }
    if (op == Op.MUL) {
      // The upper half of the product only repeats the sign.
      Value sign = builder.op(Op.SHR, result, Long.SIZE - 1);
      return builder.compare(Condition.EQ, builder.op(Op.MUL_HIGH, left, right), sign);
    }
    // A sum overflows if its sign is that of neither term. In a - b = r, the sum is a.
    Value sum = op == Op.ADD ? result : left;
    Value term = op == Op.ADD ? left : result;
    Value unlike =
        builder.op(Op.AND, builder.op(Op.XOR, sum, term), builder.op(Op.XOR, sum, right));
    return builder.compare(Condition.GE, unlike, 0);
  }
}
