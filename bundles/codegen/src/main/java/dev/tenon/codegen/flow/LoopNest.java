package dev.tenon.codegen.flow;

import static dev.tenon.codegen.flow.ControlFlow.NONE;

/**
 * The natural loops of a function. A loop is named by the number of its header, so an inner loop
 * has a higher number than those around it. A cycle with several entries is not a loop.
 */
public final class LoopNest {
  private final ControlFlow flow;
  private final int[] innermost;
  private final int[] parents;
  private final boolean[] hasInnerLoop;

  /** Finds the loops. */
  public LoopNest(ControlFlow flow) {
    this.flow = flow;
    innermost = IntList.filled(flow.size(), NONE);
    parents = IntList.filled(flow.size(), NONE);
    hasInnerLoop = new boolean[flow.size()];
    IntList pending = new IntList();
    for (int header = flow.size() - 1; header >= 0; header--) {
      for (int predecessor : flow.predecessors(header)) {
        if (flow.dominates(header, predecessor)) {
          innermost[header] = header;
          pending.add(predecessor);
        }
      }
      collectBody(header, pending);
    }
  }

  /** Returns the innermost loop that holds a block, or {@link ControlFlow#NONE}. */
  public int loopOf(int block) {
    return innermost[block];
  }

  /** Returns the loop around a loop, or {@link ControlFlow#NONE}. */
  public int parent(int loop) {
    return parents[loop];
  }

  /** Returns whether a block is the header of a loop. */
  public boolean isHeader(int block) {
    return innermost[block] == block;
  }

  /** Returns whether a loop holds another. */
  public boolean hasInnerLoop(int loop) {
    return hasInnerLoop[loop];
  }

  /** Returns whether a block is in a loop, at any depth. */
  public boolean contains(int loop, int block) {
    int around = innermost[block];
    while (around > loop) {
      around = parents[around];
    }
    return around == loop;
  }

  /** Returns the innermost loop that holds both blocks, or {@link ControlFlow#NONE}. */
  public int commonLoop(int firstBlock, int secondBlock) {
    int first = innermost[firstBlock];
    int second = innermost[secondBlock];
    while (first != second) {
      if (first > second) {
        first = parents[first];
      } else {
        second = parents[second];
      }
    }
    return first;
  }

  /** Returns how often a loop is entered from outside. */
  public double entryFrequency(int loop) {
    double sum = 0;
    for (int predecessor : flow.predecessors(loop)) {
      if (!flow.dominates(loop, predecessor)) {
        sum += flow.edgeFrequency(predecessor, loop);
      }
    }
    return sum;
  }

  /** Walks backwards from the latches to the header, stepping over the loops found earlier. */
  private void collectBody(int header, IntList pending) {
    while (!pending.isEmpty()) {
      int block = pending.pop();
      if (innermost[block] == NONE) {
        innermost[block] = header;
      } else {
        block = innermost[block];
        while (parents[block] != NONE) {
          block = parents[block];
        }
        if (block == header) {
          continue;
        }
        parents[block] = header;
        hasInnerLoop[header] = true;
      }
      for (int predecessor : flow.predecessors(block)) {
        pending.add(predecessor);
      }
    }
  }
}
