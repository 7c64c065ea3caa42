package dev.tenon.phase.canonicalizer;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Op;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the better profile when two branches that always agree become one.
 *
 * <p>The first is mostly in an inlined method, such as an iterator's {@code hasNext}, whose profile
 * all callers share. The second is the caller's test of the result, and has a profile of its own.
 */
final class Odds {
  /** How many blocks may lie between the first branch and the merge. */
  private static final int MOST_BLOCKS = 4;

  private Odds() {}

  /**
   * If the merge's two edges come from one branch and decide its own, gives that one its odds.
   *
   * @param decided the way out that an edge into the merge is sure to take, if any
   */
  static void handUp(Block merge, Function<Edge, @Nullable Edge> decided) {
    if (merge.predecessorCount() != 2 || merge.terminator().op() != Op.BRANCH) {
      return;
    }
    Edge one = forkAbove(merge.predecessor(0));
    Edge other = forkAbove(merge.predecessor(1));
    if (one.source() != other.source() || one.source().terminator().op() != Op.BRANCH) {
      return;
    }
    Edge oneOnward = decided.apply(merge.predecessor(0));
    Edge otherOnward = decided.apply(merge.predecessor(1));
    // Even odds stand for none, and those of one edge for no choice.
    if (oneOnward != null
        && otherOnward != null
        && oneOnward.probability() != otherOnward.probability()) {
      one.setProbability(oneOnward.probability());
      other.setProbability(otherOnward.probability());
    }
  }

  private static Edge forkAbove(Edge last) {
    Edge edge = last;
    for (int i = 0; i < MOST_BLOCKS && isPassage(edge.source()); i++) {
      edge = edge.source().predecessor(0);
    }
    return edge;
  }

  private static boolean isPassage(Block block) {
    return block.successorCount() == 1 && block.predecessorCount() == 1;
  }
}
