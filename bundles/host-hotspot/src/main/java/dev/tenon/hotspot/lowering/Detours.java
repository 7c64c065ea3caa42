package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.link.StressCounters;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Stress;

/**
 * When safepoints are under stress, sends code down slow paths that it has no need of. The
 * safepoints of allocations and locks are on such paths, and most would never be reached otherwise.
 */
record Detours(Memory memory, Stress stress) {
  private static final String COUNTER = "stress";

  /** A power of two. */
  private static final int PERIOD = 16;

  /** Leaves for the slow path the first time, and then once in each period. */
  void mayLeaveFor(Block slow) {
    if (!stress.has(Stress.Kind.SAFEPOINTS)) {
      return;
    }
    Builder builder = memory.builder;
    Value counter = builder.i64(StressCounters.take());
    Value count = memory.load(Storage.LONG, counter, 0, COUNTER);
    memory.store(Storage.LONG, counter, 0, COUNTER, builder.op(Op.ADD, count, 1));
    Value due = builder.compare(Condition.EQ, builder.op(Op.AND, count, PERIOD - 1), 0);
    builder.leaveIf(due, Builder.RARE, slow);
  }
}
