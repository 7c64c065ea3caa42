package dev.tenon.phase.loops;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import java.util.ArrayDeque;

/**
 * Finds the innermost loops whose poll may also be the only one of a cycle around them. That is so
 * where two loops shared a header, and in irreducible flow.
 *
 * <p>With the innermost loops' back edges and polls set aside, it takes away the blocks that poll
 * or have no predecessor left. What remains lies on or after a cycle with no poll.
 */
final class LentPolls {
  private final Loops loops;

  /** By block id: the predecessors that are left. */
  private final int[] waiting;

  LentPolls(Function function, Loops loops) {
    this.loops = loops;
    waiting = new int[function.blockCount()];
    ArrayDeque<Block> ready = new ArrayDeque<>();
    for (Block block : function.blocks()) {
      boolean inner = isInInnermostLoop(block);
      int forward = inner && loops.isHeader(block) ? 1 : block.predecessorCount();
      waiting[block.id()] = !inner && polls(block) ? 0 : forward;
      if (waiting[block.id()] == 0) {
        ready.push(block);
      }
    }
    while (!ready.isEmpty()) {
      Block block = ready.pop();
      for (int i = 0; i < block.successorCount(); i++) {
        Edge edge = block.successor(i);
        boolean setAside = isInInnermostLoop(edge.target()) && loops.isBackEdge(edge);
        if (!setAside && --waiting[edge.target().id()] == 0) {
          ready.push(edge.target());
        }
      }
    }
  }

  private boolean isInInnermostLoop(Block block) {
    Loop loop = loops.of(block);
    return loop != null && loop.children().isEmpty();
  }

  private static boolean polls(Block block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (at.op() == Op.POLL) {
        return true;
      }
    }
    return false;
  }

  /** Whether the loop needs a poll in front before it may lose its own. */
  boolean includes(CanonicalLoop loop) {
    return waiting[loop.header().id()] > 0
        && (loop.loop().parent() != null || !loops.isReducible());
  }
}
