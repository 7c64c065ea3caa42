package dev.tenon.target.gcn.structure;

import dev.tenon.analysis.Loop;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.gcn.kernel.GcnOp;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the values on which the lanes of a wave may differ, and the edges on which lanes have to
 * wait. Each depends on the other, so both grow until nothing changes.
 *
 * <p>A wave always runs the first block of the {@link Order} for which it has lanes. So at a
 * divergent branch, the lanes for the later target are <em>parked</em>, and that block
 * <em>gathers</em> them in its turn. Any edge parks its lanes if it leads past a block where others
 * may wait. Lanes that a block gathers from several edges differ in its parameters, and lanes that
 * are parked out of a loop differ in its values.
 */
public final class Divergence {
  private static final int NEVER = Integer.MAX_VALUE;

  private final Order order;
  private final Spaces spaces;
  private final Dominators dominators;
  private final BitSet divergent = new BitSet();
  private final Set<Edge> parking = new HashSet<>();
  private final Set<Loop> leftApart = new HashSet<>();

  /** By place: the first place at which lanes may be waiting for that block. */
  private final int[] waitedFrom;

  private final Map<Block, Block> savers = new LinkedHashMap<>();

  Divergence(Function function, Order order, Spaces spaces) {
    this.order = order;
    this.spaces = spaces;
    dominators = function.dominators();
    waitedFrom = new int[order.blocks().size()];
    Arrays.fill(waitedFrom, NEVER);
    Block trap = order.trap();
    if (trap != null) {
      savers.put(trap, before(trap));
    }
    divergent.set(function.entry().parameter(0).id());
    int known;
    do {
      known = divergent.cardinality() + parking.size();
      order.blocks().forEach(this::visit);
    } while (divergent.cardinality() + parking.size() > known);
  }

  private void visit(Block block) {
    for (int p = 0; p < block.predecessorCount(); p++) {
      for (int i = 0; i < block.parameterCount(); i++) {
        if (gathers(block) || isDivergent(block.predecessor(p).argument(i))) {
          divergent.set(block.parameter(i).id());
        }
      }
    }
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (differs(at)) {
        divergent.set(at.id());
      }
    }
    for (int i = 0; i < block.successorCount(); i++) {
      Edge edge = block.successor(i);
      boolean splits = isDivergent(block.terminator()) && edge == later(block);
      if (edge.target() != order.trap() && (splits || passesWaiting(edge)) && parking.add(edge)) {
        park(edge);
      }
    }
  }

  private boolean differs(Instruction at) {
    GcnOp own = GcnOp.of(at);
    if (own == null) {
      return (at.op() == Op.LOAD && spaces.accessedBy(at) == Spaces.Space.PRIVATE)
          || Stream.of(at.operands()).anyMatch(this::isDivergent);
    }
    return switch (own) {
      case LOCAL_ID -> true;
      case BALLOT -> false;
      case READ_LANE -> isDivergent(at.operand(0)) && isDivergent(at.operand(1));
      case PER_LANE -> isDivergent(at.operand(0)) || outlivesIterations(at);
      default -> own.isAtomic() || Stream.of(at.operands()).anyMatch(this::isDivergent);
    };
  }

  private boolean outlivesIterations(Instruction kept) {
    int depth = ((Constant) kept.operand(1)).asInt();
    for (Loop loop = order.loopOf(kept.block());
        loop != null && loop.depth() > depth;
        loop = loop.parent()) {
      if (leftApart.contains(loop)) {
        return true;
      }
    }
    return false;
  }

  private boolean passesWaiting(Edge edge) {
    int from = order.place(edge.source());
    return IntStream.range(from + 1, order.place(edge.target()))
        .anyMatch(place -> waitedFrom[place] <= from);
  }

  /** Lanes that have left a loop wait during all of its later iterations. */
  private void park(Edge edge) {
    Block target = edge.target();
    if (!gathers(target) && target != order.end() && isReachedByAll(target, before(target))) {
      savers.put(target, before(target));
    }
    List<Loop> left = order.loopsLeft(edge.source(), target);
    leftApart.addAll(left);
    Block first =
        savers.getOrDefault(target, left.isEmpty() ? edge.source() : left.getLast().header());
    waitedFrom[order.place(target)] = Math.min(waitedFrom[order.place(target)], order.place(first));
  }

  /** The nearest dominator that is in no loop which the block is not in. */
  private Block before(Block block) {
    Block above = Objects.requireNonNull(dominators.parent(block));
    while (!order.loopsLeft(above, block).isEmpty()) {
      above = Objects.requireNonNull(dominators.parent(above));
    }
    return above;
  }

  /** Whether every path from the other block comes to this one, by blocks between the two. */
  private boolean isReachedByAll(Block block, Block from) {
    Set<Block> seen = new HashSet<>(List.of(block));
    ArrayDeque<Block> pending = new ArrayDeque<>(List.of(from));
    while (!pending.isEmpty()) {
      Block next = pending.pop();
      for (int i = 0; i < next.successorCount(); i++) {
        Block target = next.successor(i).target();
        if (order.place(target) <= order.place(from) || order.place(target) > order.place(block)) {
          return false;
        }
        if (seen.add(target)) {
          pending.push(target);
        }
      }
    }
    return true;
  }

  /** For a branch, whether the lanes may take different edges. */
  public boolean isDivergent(Value value) {
    return divergent.get(value.id());
  }

  /** Of the edges of a block that branches, the one whose target comes later. */
  public Edge later(Block block) {
    Edge first = block.successor(0);
    Edge second = block.successor(1);
    return order.place(first.target()) > order.place(second.target()) ? first : second;
  }

  public boolean parks(Edge edge) {
    return parking.contains(edge);
  }

  public boolean gathers(Block block) {
    return waitedFrom[order.place(block)] != NEVER;
  }

  /**
   * The blocks that get their lanes from a copy of the execution mask, which this block makes. For
   * all but the trap, these are exactly the lanes that will come.
   */
  public List<Block> savedBy(Block block) {
    return savers.keySet().stream().filter(each -> savers.get(each) == block).toList();
  }

  /** Whether some block {@linkplain #savedBy saves} its lanes. */
  public boolean isRestored(Block block) {
    return savers.containsKey(block);
  }

  /**
   * Whether lanes on this edge must be added to its target's mask. The end needs to know only of
   * those that the trap would otherwise take for its own.
   */
  public boolean records(Edge edge) {
    if (edge.target() == order.end()) {
      Block saver = savers.get(order.trap());
      return parks(edge) && saver != null && order.place(edge.source()) >= order.place(saver);
    }
    return parks(edge) && !isRestored(edge.target());
  }

  /** The blocks after a loop whose masks grow in it. */
  public List<Block> recordedIn(Loop loop) {
    return order.blocks().subList(order.place(loop.header()), order.last(loop) + 1).stream()
        .flatMap(block -> IntStream.range(0, block.successorCount()).mapToObj(block::successor))
        .filter(edge -> records(edge) && !order.contains(loop, edge.target()))
        .map(Edge::target)
        .distinct()
        .toList();
  }
}
