package dev.tenon.codegen.layout;

import static dev.tenon.codegen.flow.ControlFlow.NONE;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.flow.LoopNest;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Orders the blocks of an allocated function so that hot paths fall through.
 *
 * <p>Blocks are linked into chains along their heaviest edges, as Pettis and Hansen did, but one
 * <em>region</em> at a time: each loop from the inside out, then the rest of the function, then all
 * cold blocks. A finished region is a single chain, so loops are contiguous and cold code comes
 * last. A loop is rotated to end in its exit test, so that an iteration takes one branch:
 *
 * <pre>
 * test: exit if done; body; jump test   =&gt;   jump test; top: body; test: to top unless done
 * </pre>
 *
 * If both sides of a branch in it are frequent, it starts where they meet, so that each still takes
 * one: {@code left: ...; meet: exit if done; to left if c; right: ...; jump meet}.
 */
public final class BlockLayout {
  /** A block is cold if it runs in a smaller share of the runs of its loop, or function. */
  private static final double COLD_SHARE = 0.01;

  /** An innermost loop is aligned if it averages this many iterations. */
  private static final double ALIGNED_ITERATIONS = 4;

  /** What a jump costs, where a conditional branch that is taken costs 1 more than one not. */
  private static final double JUMP_COST = 2;

  /** A side path is frequent if it runs in a greater share of its loop's iterations. */
  private static final double FREQUENT_SIDE = 0.3;

  private final ControlFlow flow;
  private final LoopNest loops;
  private final Chains chains;
  private final boolean[] cold;

  /** By block: the last of the largest finished loop that starts there, or else the block. */
  private final int[] bottoms;

  // A region is named by its loop's header, by 0 for the function itself, or is the cold region.
  private final int coldRegion;
  private final IntList[] members;
  private final IntList[] edges;

  private BlockLayout(MachineFunction function) {
    flow = new ControlFlow(function);
    loops = new LoopNest(flow);
    chains = new Chains(flow.size());
    cold = new boolean[flow.size()];
    bottoms = new int[flow.size()];
    for (int block = 0; block < bottoms.length; block++) {
      bottoms[block] = block;
    }
    coldRegion = flow.size();
    members = new IntList[flow.size() + 1];
    edges = new IntList[flow.size() + 1];
  }

  /** Sets the function's layout, leaving out blocks that are unreachable or that only jump. */
  public static void arrange(MachineFunction function) {
    skipEmptyBlocks(function);
    function.setLayout(new BlockLayout(function).order());
  }

  /** An empty block that leads back to itself stays, since something must spin. */
  private static void skipEmptyBlocks(MachineFunction function) {
    for (int id = 1; id < function.blockCount(); id++) {
      MachineBlock block = function.block(id);
      if (block.instructions().isEmpty()
          && block.successorCount() == 1
          && !block.isExceptional()
          && block.target(0).id() != id) {
        block.skip();
      }
    }
  }

  private List<MachineBlock> order() {
    findRegions();
    distributeEdges();
    for (int header = flow.size() - 1; header > 0; header--) {
      if (loops.isHeader(header) && !cold[header]) {
        arrangeLoop(header);
      }
    }
    int[] warmHeads = link(0);
    chains.concatenate(warmHeads);
    List<MachineBlock> order = new ArrayList<>(flow.size());
    append(warmHeads[0], order);
    for (int head : link(coldRegion)) {
      append(head, order);
    }
    return order;
  }

  private void append(int head, List<MachineBlock> order) {
    for (int block = head; block != NONE; block = chains.next(block)) {
      order.add(flow.block(block));
    }
  }

  /** The header of a warm loop also stands for the loop in the region around it. */
  private void findRegions() {
    openRegion(0);
    openRegion(coldRegion);
    for (int block = 0; block < flow.size(); block++) {
      boolean header = block > 0 && loops.isHeader(block);
      int around = Math.max(0, header ? loops.parent(block) : loops.loopOf(block));
      cold[block] = cold[around] || flow.frequency(block) < COLD_SHARE * flow.frequency(around);
      members[cold[block] ? coldRegion : around].add(block);
      if (header && !cold[block]) {
        openRegion(block);
        members[block].add(block);
      }
    }
  }

  private void openRegion(int region) {
    members[region] = new IntList();
    edges[region] = new IntList();
  }

  /** Files the edges that could fall through under their regions, heaviest first. */
  private void distributeEdges() {
    IntList ends = new IntList();
    IntList weights = new IntList();
    for (int from = 0; from < flow.size(); from++) {
      int[] successors = flow.successors(from);
      for (int i = 0; i < successors.length; i++) {
        int to = successors[i];
        if (to > from && cold[from] == cold[to] && !flow.block(to).isExceptional()) {
          ends.add(from);
          ends.add(to);
          double weight = flow.frequency(from) * flow.probabilities(from)[i];
          weights.add(Float.floatToRawIntBits((float) weight));
        }
      }
    }
    // Positive floats sort as their bits do. Among equals the earlier edge wins.
    long[] sorted = new long[weights.size()];
    for (int edge = 0; edge < sorted.length; edge++) {
      sorted[edge] = (long) -weights.get(edge) << Integer.SIZE | edge;
    }
    Arrays.sort(sorted);
    for (long key : sorted) {
      int from = ends.get(2 * (int) key);
      int to = ends.get(2 * (int) key + 1);
      IntList list = edges[cold[from] ? coldRegion : Math.max(0, loops.commonLoop(from, to))];
      list.add(from);
      list.add(to);
    }
  }

  /** Links a region's blocks, and returns the heads of its chains, that of its entry first. */
  private int[] link(int region) {
    for (int i = 0; i < edges[region].size(); i += 2) {
      chains.linkIfPossible(edges[region].get(i), edges[region].get(i + 1));
    }
    return chains.headsOf(members[region]);
  }

  private void arrangeLoop(int header) {
    int[] heads = link(header);
    int latchChain = 0;
    for (int i = 1; i < heads.length; i++) {
      if (backEdgeFrequency(heads[i], header) > backEdgeFrequency(heads[latchChain], header)) {
        latchChain = i;
      }
    }
    int top;
    if (latchChain == 0) {
      // The first chain is the hot cycle. The side paths go where they block no fall-through.
      int side = sideToFallIn(heads);
      top = rotate(header, side == NONE ? NONE : chains.tailOf(heads[side]));
      heads[0] = top;
      if (top != header) {
        if (side != NONE && flow.successors(chains.tailOf(heads[side]))[0] == top) {
          top = heads[side];
          moveToEnd(heads, side);
        }
        moveToEnd(heads, 0);
      }
      chains.concatenate(heads);
      bottoms[heads[0]] = chains.tailOf(header);
    } else {
      moveToEnd(heads, latchChain);
      chains.concatenate(heads);
      top = rotate(header, NONE);
      bottoms[top] = chains.tailOf(header);
    }
    if (!loops.hasInnerLoop(header)
        && flow.frequency(header) >= ALIGNED_ITERATIONS * loops.entryFrequency(header)) {
      flow.block(top).align();
    }
  }

  /** Which of a loop's side chains most often jumps back into its first, if that is often. */
  private int sideToFallIn(int[] heads) {
    int side = NONE;
    double most = FREQUENT_SIDE * flow.frequency(heads[0]);
    for (int i = 1; i < heads.length; i++) {
      int tail = chains.tailOf(heads[i]);
      if (flow.successors(tail).length == 1 && flow.frequency(tail) > most) {
        side = i;
        most = flow.frequency(tail);
      }
    }
    return side;
  }

  private double backEdgeFrequency(int head, int header) {
    return flow.edgeFrequency(chains.tailOf(head), header);
  }

  private static void moveToEnd(int[] heads, int index) {
    int moved = heads[index];
    System.arraycopy(heads, index + 1, heads, index, heads.length - index - 1);
    heads[heads.length - 1] = moved;
  }

  /**
   * Closes the header's chain into a ring, cuts it where that costs least, and returns its top.
   *
   * @param side a block that can stand before the ring, and needs no jump if it leads to the top
   */
  private int rotate(int header, int side) {
    int bottom = chains.tailOf(header);
    double least = cutCost(header, bottom, header) - JUMP_COST * loops.entryFrequency(header);
    for (int block = header; chains.next(block) != NONE; block = bottoms[chains.next(block)]) {
      int next = chains.next(block);
      double spared = side == NONE ? 0 : JUMP_COST * flow.edgeFrequency(side, next);
      double cost = cutCost(header, block, next) - spared;
      if (loops.commonLoop(block, next) == header && cost < least) {
        least = cost;
        bottom = block;
      }
    }
    return chains.rotate(header, bottom);
  }

  /** The edge from bottom to top can no longer fall through, but an exit now can. */
  private double cutCost(int loop, int bottom, int top) {
    int[] successors = flow.successors(bottom);
    double exit = 0;
    for (int i = 0; i < successors.length; i++) {
      if (!cold[successors[i]] && !loops.contains(loop, successors[i])) {
        exit = Math.max(exit, flow.frequency(bottom) * flow.probabilities(bottom)[i]);
      }
    }
    double around = flow.edgeFrequency(bottom, top);
    if (successors.length == 1 || flow.block(bottom).hasHandler()) {
      return JUMP_COST * around;
    }
    // A branch with no exit to fall into needs a jump for its other side.
    return exit > 0 || around == 0 ? around - exit : flow.frequency(bottom);
  }
}
