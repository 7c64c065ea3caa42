package dev.tenon.phase.canonicalizer;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.fold.Inference;
import org.jspecify.annotations.Nullable;

/** Small changes to terminators that several passes make. */
final class Jumps {
  private Jumps() {}

  /** Takes a block's terminator away, and puts the builder in its place. */
  static Builder reopen(Block block, Builder builder) {
    Instruction terminator = block.terminator();
    // This also ends the builder's stay before some other instruction, without splitting there.
    builder.before(terminator).replace(terminator, null);
    return builder;
  }

  /** Replaces the edge's terminator with a jump along that edge. */
  static void takeOnly(Edge edge, Builder builder) {
    reopen(edge.source(), builder).jump(edge.target(), edge.arguments());
  }

  /** The edge that a branch or table is sure to take on an operand of this type, if any. */
  static @Nullable Edge onlyEdge(Instruction branch, Type operand) {
    if (!Inference.isSingle(operand)) {
      return null;
    }
    long index = branch.op() == Op.BRANCH ? 1 - operand.min() : operand.min();
    // A table's index can be out of range only in code that never runs.
    return branch.edge(Math.clamp(index, 0, branch.edgeCount() - 1));
  }

  /** An edge like this one, for a new terminator. */
  static Edge copy(Edge edge) {
    return new Edge(edge.target(), edge.probability(), edge.arguments());
  }

  /** Whether the block still has code and a way in. */
  static boolean isInUse(Block block) {
    return block.isTerminated()
        && (block.predecessorCount() > 0 || block == block.function().entry());
  }

  /** Takes away the edges of a block that nothing leads to any more. */
  static void dropIfUnused(Block block) {
    if (block.isTerminated() && !isInUse(block)) {
      block.terminator().remove();
    }
  }
}
