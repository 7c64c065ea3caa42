package dev.tenon.phase.loops;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.Loop;
import dev.tenon.analysis.internal.Aliases;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.analysis.internal.LoopWrites;
import dev.tenon.analysis.internal.Places;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The analyses that one round of transformations works from. */
final class Overview {
  /** The most dominators that are looked at for one block. */
  private static final int MOST_DEPTH = 8;

  private final Context context;
  private final LoopNest nest;
  private final Frequencies frequencies;
  private final LoopWrites writes;
  private final LentPolls lentPolls;

  Overview(Function function, Context context, LoopNest nest) {
    this.context = context;
    this.nest = nest;
    frequencies = new Frequencies(function, nest.loops());
    writes = new LoopWrites(nest.loops(), Aliases.of(function, context));
    lentPolls = new LentPolls(function, nest.loops());
  }

  List<CanonicalLoop> innermostFirst() {
    return nest.innermostFirst();
  }

  /** The loops with none inside them. The hottest come first, to get their share of the budget. */
  List<CanonicalLoop> innermost() {
    List<CanonicalLoop> loops = new ArrayList<>();
    for (CanonicalLoop loop : nest.innermostFirst()) {
      if (loop.isInnermost()) {
        loops.add(loop);
      }
    }
    loops.sort((one, other) -> Double.compare(frequency(other), frequency(one)));
    context.stress().shuffle(loops);
    return loops;
  }

  /** A loop whose header runs less often than its function is not where the time goes. */
  boolean isHot(CanonicalLoop loop) {
    return frequency(loop) >= 1;
  }

  private double frequency(CanonicalLoop loop) {
    return frequencies.of(loop.header());
  }

  /** How often the header is expected to run for one entry into the loop. */
  double trips(CanonicalLoop loop) {
    return frequencies.trips(loop.loop());
  }

  /** The share of the loop's iterations that run a block of its own; zero for an inner loop's. */
  double share(CanonicalLoop loop, Block block) {
    return nest.loops().of(block) == loop.loop() ? frequencies.of(block) / frequency(loop) : 0;
  }

  /** Whether an invariant branch in the loop has a say in whether a block runs. */
  boolean isBehindSwitch(CanonicalLoop loop, Block block) {
    Block above = block;
    for (int depth = 0; depth < MOST_DEPTH; depth++) {
      if (nest.dominators().dominates(above, loop.backEdge().source())) {
        return false;
      }
      above = Objects.requireNonNull(nest.dominators().parent(above));
      Instruction end = above.terminator();
      if (end.operandCount() > 0 && loop.isInvariant(end.operand(0))) {
        return true;
      }
    }
    return true;
  }

  @Nullable CountedLoop counted(CanonicalLoop loop) {
    return counted(loop.loop());
  }

  @Nullable CountedLoop counted(Loop loop) {
    return CountedLoop.of(loop, nest.loops(), nest.dominators());
  }

  /** Whether a cycle around an innermost loop may have no other poll than the loop's. */
  boolean lendsPoll(CanonicalLoop loop) {
    return lentPolls.includes(loop);
  }

  /** Whether the instruction reads memory that the loop is known to leave alone, and may move. */
  boolean readsUnchanged(CanonicalLoop loop, Instruction read) {
    return !writes.mayChange(loop.loop(), read) && !Places.dependsOnFlatness(read);
  }
}
