package dev.tenon.codegen.layout;

import static dev.tenon.codegen.flow.ControlFlow.NONE;

import dev.tenon.codegen.flow.IntList;

/** Disjoint sequences of blocks, each block at first on its own. */
final class Chains {
  private final int[] next;

  /** A union-find forest with one tree for each chain. */
  private final int[] parents;

  // By the root of a chain's tree.
  private final int[] heads;
  private final int[] tails;
  private final int[] stamps;
  private int stamp;

  Chains(int blocks) {
    next = IntList.filled(blocks, NONE);
    parents = new int[blocks];
    for (int block = 0; block < blocks; block++) {
      parents[block] = block;
    }
    heads = parents.clone();
    tails = parents.clone();
    stamps = new int[blocks];
  }

  /** Returns the block that follows in the chain, if any. */
  int next(int block) {
    return next[block];
  }

  int tailOf(int block) {
    return tails[root(block)];
  }

  /** Lets {@code to} follow {@code from}, if one starts a chain and the other ends another. */
  void linkIfPossible(int from, int to) {
    int first = root(from);
    int second = root(to);
    if (first != second && tails[first] == from && heads[second] == to) {
      next[from] = to;
      tails[first] = tails[second];
      parents[second] = first;
    }
  }

  /** Returns the heads of the chains that hold the given blocks, each once, in their order. */
  int[] headsOf(IntList blocks) {
    stamp++;
    IntList result = new IntList();
    for (int i = 0; i < blocks.size(); i++) {
      int root = root(blocks.get(i));
      if (stamps[root] != stamp) {
        stamps[root] = stamp;
        result.add(heads[root]);
      }
    }
    return result.toArray();
  }

  /** Joins the chains with the given heads into one. */
  void concatenate(int[] chainHeads) {
    for (int i = 1; i < chainHeads.length; i++) {
      linkIfPossible(tailOf(chainHeads[0]), chainHeads[i]);
    }
  }

  /** Moves the blocks after {@code bottom} to the front of their chain, and returns its head. */
  int rotate(int head, int bottom) {
    int root = root(head);
    if (tails[root] != bottom) {
      next[tails[root]] = head;
      heads[root] = next[bottom];
      tails[root] = bottom;
      next[bottom] = NONE;
    }
    return heads[root];
  }

  private int root(int block) {
    while (parents[block] != block) {
      parents[block] = parents[parents[block]];
      block = parents[block];
    }
    return block;
  }
}
