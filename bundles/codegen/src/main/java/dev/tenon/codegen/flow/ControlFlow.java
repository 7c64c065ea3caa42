package dev.tenon.codegen.flow;

import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import java.util.Arrays;

/**
 * A snapshot of a function's reachable blocks, with their edges and dominators.
 *
 * <p>Blocks are numbered in reverse post-order, with the likelier side of a branch first, and
 * everything here speaks of blocks by that number. The entry is 0, a dominator has a lower number
 * than what it dominates, and only an edge that closes a cycle leads to a number that is not
 * higher. Parallel edges count as one, and skipped blocks are passed over.
 */
public final class ControlFlow {
  /** Stands for no block. */
  public static final int NONE = -1;

  /** Keeps ratios and comparisons of frequencies meaningful in code that never ran. */
  private static final double LEAST_FREQUENCY = 1e-12;

  private final MachineBlock[] blocks;
  private final double[] frequencies;
  private final int[][] successors;
  private final float[][] probabilities;
  private final int[][] predecessors;
  private final int[] dominators;
  private final int[] treeStart;
  private final int[] treeSize;

  /** Analyses the function as it is now. */
  public ControlFlow(MachineFunction function) {
    blocks = reversePostOrder(function);
    int count = blocks.length;
    frequencies = new double[count];
    successors = new int[count][];
    probabilities = new float[count][];
    predecessors = new int[count][];
    dominators = IntList.filled(count, NONE);
    treeStart = new int[count];
    treeSize = IntList.filled(count, 1);
    int[] numbers = new int[function.blockCount()];
    for (int block = 0; block < count; block++) {
      numbers[blocks[block].id()] = block;
      frequencies[block] = Math.max(blocks[block].frequency(), LEAST_FREQUENCY);
    }
    findSuccessors(numbers);
    findPredecessors();
    findDominators();
    numberDominatorTree();
  }

  /** Returns the number of reachable blocks. */
  public int size() {
    return blocks.length;
  }

  /** Returns the block with the given number. */
  public MachineBlock block(int block) {
    return blocks[block];
  }

  /** Returns a block's frequency, which is never zero. */
  public double frequency(int block) {
    return frequencies[block];
  }

  /** Returns the distinct successors, in the order of their first edges. */
  public int[] successors(int block) {
    return successors[block];
  }

  /** Returns the probability of each of the {@link #successors}. */
  public float[] probabilities(int block) {
    return probabilities[block];
  }

  /** Returns the distinct predecessors, in rising order. */
  public int[] predecessors(int block) {
    return predecessors[block];
  }

  /** Returns how often control passes straight from one block to another. */
  public double edgeFrequency(int from, int to) {
    for (int i = 0; i < successors[from].length; i++) {
      if (successors[from][i] == to) {
        return frequencies[from] * probabilities[from][i];
      }
    }
    return 0;
  }

  /** Returns the immediate dominator of any block but the entry. */
  public int dominator(int block) {
    return dominators[block];
  }

  /** Returns whether every path to {@code block} meets {@code dominator}, which may be the same. */
  public boolean dominates(int dominator, int block) {
    int offset = treeStart[block] - treeStart[dominator];
    return offset >= 0 && offset < treeSize[dominator];
  }

  /** Returns the reachable blocks by number. The search takes the likeliest edge last. */
  public static MachineBlock[] reversePostOrder(MachineFunction function) {
    int count = function.blockCount();
    MachineBlock[] order = new MachineBlock[count];
    int first = count;
    boolean[] seen = new boolean[count];
    int[] edgesTaken = new int[count];
    int[] likeliest = new int[count];
    IntList stack = new IntList();
    stack.add(0);
    seen[0] = true;
    while (!stack.isEmpty()) {
      int id = stack.get(stack.size() - 1);
      MachineBlock block = function.block(id);
      int taken = edgesTaken[id]++;
      int edges = block.successorCount();
      if (taken == edges) {
        order[--first] = block;
        stack.pop();
        continue;
      }
      if (taken == 0) {
        likeliest[id] = function.leadingEdge(block);
      }
      int next = block.target((likeliest[id] + edges - 1 - taken) % edges).id();
      if (!seen[next]) {
        seen[next] = true;
        stack.add(next);
      }
    }
    return first == 0 ? order : Arrays.copyOfRange(order, first, count);
  }

  private void findSuccessors(int[] numbers) {
    int[] lastSource = IntList.filled(size(), NONE);
    int[] indexInSource = new int[size()];
    for (int block = 0; block < size(); block++) {
      int edges = blocks[block].successorCount();
      int[] targets = new int[edges];
      float[] chances = new float[edges];
      int distinct = 0;
      for (int edge = 0; edge < edges; edge++) {
        int target = numbers[blocks[block].target(edge).id()];
        if (lastSource[target] != block) {
          lastSource[target] = block;
          indexInSource[target] = distinct;
          targets[distinct++] = target;
        }
        chances[indexInSource[target]] += (float) blocks[block].probability(edge);
      }
      successors[block] = distinct == edges ? targets : Arrays.copyOf(targets, distinct);
      probabilities[block] = distinct == edges ? chances : Arrays.copyOf(chances, distinct);
    }
  }

  private void findPredecessors() {
    int[] counts = new int[size()];
    for (int[] targets : successors) {
      for (int target : targets) {
        counts[target]++;
      }
    }
    for (int block = 0; block < size(); block++) {
      predecessors[block] = new int[counts[block]];
    }
    for (int block = size() - 1; block >= 0; block--) {
      for (int target : successors[block]) {
        predecessors[target][--counts[target]] = block;
      }
    }
  }

  /** The iterative algorithm of Cooper, Harvey and Kennedy. */
  private void findDominators() {
    dominators[0] = 0;
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int block = 1; block < size(); block++) {
        int common = NONE;
        for (int predecessor : predecessors[block]) {
          if (dominators[predecessor] != NONE) {
            common = common == NONE ? predecessor : commonDominator(common, predecessor);
          }
        }
        changed |= dominators[block] != common;
        dominators[block] = common;
      }
    }
  }

  private int commonDominator(int first, int second) {
    while (first != second) {
      if (first > second) {
        first = dominators[first];
      } else {
        second = dominators[second];
      }
    }
    return first;
  }

  /** Gives each subtree a range of consecutive numbers. */
  private void numberDominatorTree() {
    for (int block = size() - 1; block > 0; block--) {
      treeSize[dominators[block]] += treeSize[block];
    }
    int[] nextChild = new int[size()];
    nextChild[0] = 1;
    for (int block = 1; block < size(); block++) {
      treeStart[block] = nextChild[dominators[block]];
      nextChild[dominators[block]] += treeSize[block];
      nextChild[block] = treeStart[block] + 1;
    }
  }
}
