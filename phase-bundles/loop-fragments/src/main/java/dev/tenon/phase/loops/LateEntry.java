package dev.tenon.phase.loops;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns right side out a nest that on-stack replacement enters at the inner loop's body.
 *
 * <p>Some Java compilers put a loop's test at its bottom, and jump there to begin. The outer loop
 * then comes to the inner one at the test, and on-stack replacement at the body. So the body heads
 * what looks like the outermost loop, and the test one inside it. With a copy of the body for the
 * way in, the test heads both loops, and {@link LoopNest} parts them.
 *
 * @param body the blocks of the loop that come before the test
 */
record LateEntry(CanonicalLoop loop, List<Block> body) implements Transformation {
  private static final int LARGEST_BODY = 200;

  static @Nullable LateEntry find(Function function, LoopNest nest) {
    for (CanonicalLoop loop : nest.innermostFirst()) {
      Position position = loop.position();
      if (position != null
          && position.caller() == null
          && position.bci() == function.compilation().entryBci()) {
        Block test = testOf(loop);
        List<Block> body = test == null ? null : bodyBefore(test, loop, nest);
        return body == null ? null : new LateEntry(loop, body);
      }
    }
    return null;
  }

  /** The header of a loop inside, which polls and then mostly goes straight to this one's latch. */
  private static @Nullable Block testOf(CanonicalLoop loop) {
    Block latch = loop.backEdge().source();
    if (latch.predecessorCount() != 1 || latch.predecessor(0).probability() < 0.5) {
      return null;
    }
    Block test = latch.predecessor(0).source();
    for (Loop inner : loop.loop().children()) {
      if (inner.header() == test && Objects.requireNonNull(test.first()).is(Op.POLL)) {
        return test;
      }
    }
    return null;
  }

  /** Null if it is large, or has a loop or another way in. */
  private static @Nullable List<Block> bodyBefore(Block test, CanonicalLoop loop, LoopNest nest) {
    List<Block> body = new ArrayList<>();
    BitSet taken = new BitSet();
    int size = 0;
    for (Block block : loop.loop().outline()) {
      if (nest.dominators().dominates(test, block)) {
        continue;
      }
      for (int p = 0; p < block.predecessorCount() && block != loop.header(); p++) {
        if (!taken.get(block.predecessor(p).source().id())) {
          return null;
        }
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size += Weight.sizeOf(at);
      }
      taken.set(block.id());
      body.add(block);
    }
    return size <= LARGEST_BODY ? body : null;
  }

  @Override
  public int copies() {
    return 1;
  }

  @Override
  public String outcome() {
    return "entered at its test";
  }

  /** Every cycle through the body passes the test's poll, so the body needs none. */
  @Override
  public void apply(Copying copying, Builder builder) {
    Instruction poll = Objects.requireNonNull(loop.resumePoint());
    Fragment top = copying.openTop(loop, body);
    top.copy().inside(top.entryArguments());
    poll.remove();
  }
}
