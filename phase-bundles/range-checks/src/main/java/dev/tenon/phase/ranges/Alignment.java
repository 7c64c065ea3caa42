package dev.tenon.phase.ranges;

import dev.tenon.analysis.internal.Comparison;
import dev.tenon.analysis.internal.Induction;
import dev.tenon.analysis.internal.Inductions;
import dev.tenon.analysis.internal.Linear;
import dev.tenon.analysis.internal.LinearCode;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Makes an invariant of a test of low bits that no step changes, as a memory segment has it for
 * each access. Hoisting or unswitching can then take the test out of the loop.
 *
 * <pre>(base + 4 * i) & 3   =>   (base + 4 * first) & 3</pre>
 */
final class Alignment {
  private Alignment() {}

  /** Says whether the guard or branch had such a test. The loop's entry ends with the jump. */
  static boolean fix(Instruction test, Inductions inductions, Instruction jump, Builder builder) {
    Comparison compared = Comparison.of(test.operand(0), true);
    if (compared == null
        || !(compared.left() instanceof Instruction masked)
        || masked.op() != Op.AND
        || inductions.isInvariant(masked)
        || !(masked.operand(1) instanceof Constant mask)
        || mask.bits() <= 0
        || mask.bits() > Integer.MAX_VALUE) {
      return false;
    }
    long period = Long.highestOneBit(mask.bits()) << 1;
    Value varying = masked.operand(0);
    Value other = builder.constant(masked.kind(), 0);
    if (varying instanceof Instruction either
        && either.op() == Op.OR
        && inductions.isInvariant(either.operand(1))) {
      varying = either.operand(0);
      other = either.operand(1);
    }
    Linear start = startIfPeriodic(inductions.of(varying), period);
    if (start == null) {
      return false;
    }
    Value first = LinearCode.build(start, masked.kind(), builder.before(jump));
    masked.replaceWith(builder.op(Op.AND, builder.op(Op.OR, first, other), mask));
    masked.remove();
    return true;
  }

  /** The provisos do not matter, since widening keeps the low 32 bits. */
  private static @Nullable Linear startIfPeriodic(@Nullable Induction induction, long period) {
    return induction != null && induction.progression().step().isMultipleOf(period)
        ? induction.progression().start()
        : null;
  }
}
