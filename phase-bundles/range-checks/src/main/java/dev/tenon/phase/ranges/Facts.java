package dev.tenon.phase.ranges;

import dev.tenon.analysis.internal.Comparison;
import dev.tenon.analysis.internal.Linear;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known at one place: a chain of sums that are not negative there, the latest first. Places
 * share the part that comes from their dominators. A comparison becomes sums only when a proof
 * first looks at it, which for most never happens.
 */
final class Facts {
  static final Facts NONE = new Facts(null, null, List.of());

  private static final int MOST_CONNECTIVES = 3;

  private final @Nullable Facts older;
  private @Nullable Comparison unread;
  private List<Linear> sums;

  private Facts(@Nullable Facts older, @Nullable Comparison unread, List<Linear> sums) {
    this.older = older;
    this.unread = unread;
    this.sums = sums;
  }

  Facts and(Linear notNegative) {
    return new Facts(this, null, List.of(Sums.exact(notNegative)));
  }

  /** These, and that a truth value has this answer. */
  Facts and(Value truth, boolean answer) {
    return and(truth, answer, MOST_CONNECTIVES);
  }

  private Facts and(Value truth, boolean answer, int depth) {
    if (depth > 0 && truth instanceof Instruction both && both.op() == (answer ? Op.AND : Op.OR)) {
      return and(both.operand(0), answer, depth - 1).and(both.operand(1), answer, depth - 1);
    }
    Comparison holds = Comparison.of(truth, answer);
    return holds == null || holds.condition() == Condition.NE
        ? this
        : new Facts(this, holds.ascending(), List.of());
  }

  @Nullable Facts older() {
    return older;
  }

  /** The sums of this link alone. */
  List<Linear> sums() {
    if (unread != null) {
      sums = read(unread);
      unread = null;
    }
    return sums;
  }

  private static List<Linear> read(Comparison holds) {
    Linear right = Sums.exact(holds.right());
    int gap = holds.isStrict() ? 1 : 0;
    if (!Comparison.isUnsigned(holds.condition())) {
      long least = gap == 0 ? 0 : Multiples.common(holds.left(), holds.right());
      Linear margin = right.minus(Sums.exact(holds.left())).plus(-least);
      return holds.condition() == Condition.EQ
          ? List.of(margin, margin.times(-1))
          : List.of(margin);
    }
    Type limit = holds.right().type();
    if (limit.min() < 0 || limit.max() < gap) {
      return List.of();
    }
    Linear left = Sums.exact(holds.left(), Type.range(limit.kind(), 0, limit.max() - gap));
    return List.of(right.minus(left).plus(-gap), left);
  }
}
