package org.example.__package__;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import java.math.BigInteger;
import org.osgi.service.component.annotations.Component;

/**
 * Tests whether an int is a multiple of a constant without working out the remainder.
 *
 * <p>One instance serves all compiler threads at once, so it has no fields that change.
 */
@Component(service = Phase.class)
public final class __Class__Phase implements Phase {
  private static final Option<Integer> MIN_DIVISOR =
      Option.integer("min-divisor", 2, 2, Integer.MAX_VALUE, "Smaller divisors are left alone.");

  private static final Description DESCRIPTION =
      Description.of("__name__", "Tests divisibility by a constant without dividing.")
          .withOptions(MIN_DIVISOR)
          .requiring(Description.JAVA_LEVEL);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    Builder builder = new Builder(function);
    for (Block block : function.blocks()) {
      for (Instruction next = block.first(); next != null; next = next.next()) {
        if (next.op() == Op.CMP) {
          rewrite(next, builder, context);
        }
      }
    }
  }

  /**
   * Rewrites {@code x % d == 0} or {@code x % d != 0}. A later phase drops the unused remainder.
   */
  private static void rewrite(Instruction comparison, Builder builder, Context context) {
    Condition condition = comparison.attribute(Condition.class);
    if ((condition == Condition.EQ || condition == Condition.NE)
        && comparison.operand(1).is(0)
        && comparison.operand(0) instanceof Instruction remainder
        && remainder.op() == Op.REM
        && remainder.kind() == Kind.I32
        && remainder.operand(1) instanceof Constant divisor
        && divisor.asInt() >= context.option(MIN_DIVISOR)) {
      Value test = isMultiple(builder.before(comparison), remainder.operand(0), divisor.asInt());
      if (test != null) {
        builder.replace(comparison, condition == Condition.EQ ? test : builder.not(test));
        if (context.remarking()) {
          context.remark(null, "tests divisibility by " + divisor + " without dividing");
        }
      }
    }
  }

  /** Builds {@code x % divisor == 0}; or builds nothing, and gives null. */
  private static Value isMultiple(Builder builder, Value x, int divisor) {
    if (divisor % 2 == 0) {
      return null;
    }
    // An odd number has an inverse modulo 2^32. Multiplying by it permutes the ints, and takes each
    // multiple to its quotient. So the multiples, and nothing else, land in [-limit, limit].
    int inverse = BigInteger.valueOf(divisor).modInverse(BigInteger.TWO.pow(32)).intValue();
    int limit = Integer.MAX_VALUE / divisor;
    Value quotient = builder.op(Op.MUL, x, inverse);
    return builder.compare(Condition.ULE, builder.op(Op.ADD, quotient, limit), 2 * limit);
  }
}
