package dev.tenon.phase.values;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.Loop;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Unrolls the loops that go through a short new array, whose indexes then are constants.
 *
 * <pre>a = {x, y}; for (v : a) s += v   =>   a = {x, y}; s += a[0]; s += a[1]</pre>
 *
 * Variable arguments and small vectors leave this shape. A loop is taken only if its trips are
 * known, and each round takes the innermost ones.
 */
final class ShortLoops {
  private static final int MOST_ROUNDS = 3;

  /** A loop that is entered less often for each entry of the function is left alone. */
  private static final double LEAST_FREQUENCY = 0.1;

  private final Function function;
  private final Limits limits;
  private int budget;

  private ShortLoops(Function function, Limits limits) {
    this.function = function;
    this.limits = limits;
    this.budget = limits.unrolling();
  }

  /** Gives the function's origins as they are afterwards. */
  static List<Origin> unroll(Function function, List<Origin> origins, Limits limits) {
    ShortLoops loops = new ShortLoops(function, limits);
    List<Origin> current = origins;
    for (int round = 0; round < MOST_ROUNDS && loops.round(current); round++) {
      current = Origins.find(function, limits);
    }
    return current;
  }

  private boolean round(List<Origin> origins) {
    BitSet indexing = budget > 0 && hasArray(origins) ? blocksThatIndex(origins) : null;
    if (indexing == null || indexing.isEmpty()) {
      return false;
    }
    LoopNest nest = LoopNest.of(function);
    Frequencies frequencies = new Frequencies(function, nest.loops());
    BitSet polled = new BitSet();
    for (CanonicalLoop loop : nest.innermostFirst()) {
      polled.set(loop.header().id(), loop.resumePoint() != null);
    }
    Copying copying = new Copying(new Builder(function));
    for (CanonicalLoop loop : nest.innermostFirst()) {
      boolean wanted =
          loop.isInnermost()
              && frequencies.of(loop.entry()) >= LEAST_FREQUENCY
              && loop.blocks().stream().anyMatch(block -> indexing.get(block.id()));
      CountedLoop counted =
          wanted ? CountedLoop.of(loop.loop(), nest.loops(), nest.dominators()) : null;
      long trips = counted == null || counted.exit() == null ? -1 : counted.constantTrips();
      if (counted != null
          && trips >= 0
          && trips <= limits.maxLength()
          && nest.loops().isReducible()
          && arePolled(loop.loop().parent(), polled)
          && spend(trips * size(loop))) {
        copying.open(loop).unroll(counted.test(), (int) trips);
      }
    }
    return copying.repair();
  }

  private boolean hasArray(List<Origin> origins) {
    for (Origin origin : origins) {
      if (origin.isTracked() && origin.allocation.op() == Op.NEW_ARRAY) {
        return function.hasCycle();
      }
    }
    return false;
  }

  /** The blocks, by id, where what may be a new array is accessed at an index that varies. */
  private BitSet blocksThatIndex(List<Origin> origins) {
    BitSet mayBeNew = Origins.mayBeNew(function, origins);
    BitSet blocks = new BitSet();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if ((at.op() == Op.ARRAY_GET || at.op() == Op.ARRAY_SET)
            && mayBeNew.get(at.operand(0).id())
            && !(at.operand(1).unrefined() instanceof Constant)) {
          blocks.set(block.id());
        }
      }
    }
    return blocks;
  }

  /** The copies have no poll, so no loop around them may depend on that one. */
  private static boolean arePolled(@Nullable Loop innermost, BitSet polled) {
    for (Loop loop = innermost; loop != null; loop = loop.parent()) {
      if (!polled.get(loop.header().id())) {
        return false;
      }
    }
    return true;
  }

  private static int size(CanonicalLoop loop) {
    int size = 0;
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size += at.op() == Op.REFINE ? 0 : 1;
      }
    }
    return size;
  }

  private boolean spend(long instructions) {
    boolean affordable = instructions <= budget;
    budget -= affordable ? (int) instructions : 0;
    return affordable;
  }
}
