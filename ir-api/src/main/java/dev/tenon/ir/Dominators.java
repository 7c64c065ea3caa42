package dev.tenon.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dominator tree of a function's reachable blocks, as the control flow was when it was made.
 *
 * <p>It is found by Cooper, Harvey and Kennedy's iteration over the reverse post-order, which also
 * handles irreducible flow. Numbering the tree in pre-order then makes each subtree an interval, so
 * that {@link #dominates} takes constant time. Ask only about blocks that were reachable.
 */
public final class Dominators {
  private static final int UNKNOWN = -1;

  private final BlockList blocks;

  /** By block id: the place in the reverse post-order, which indexes all the arrays below. */
  private final int[] place;

  private final int[] parent;
  private final int[] depth;
  private final int[] number;
  private final int[] size;
  private final List<Block> preOrder;

  Dominators(Function function) {
    blocks = (BlockList) function.blocks();
    int count = blocks.size();
    place = new int[function.blockCount()];
    Arrays.fill(place, UNKNOWN);
    for (int i = 0; i < count; i++) {
      place[blocks.get(i).id()] = i;
    }
    parent = new int[count];
    depth = new int[count];
    number = new int[count];
    size = new int[count];
    findParents(function.hasCycle());
    preOrder = numberTree();
  }

  private void findParents(boolean cyclic) {
    Arrays.fill(parent, 1, parent.length, UNKNOWN);
    int[] passed = new int[parent.length];
    int stamp = 0;
    boolean changed;
    do {
      changed = false;
      for (int i = 1; i < parent.length; i++) {
        Block block = blocks.get(i);
        int common = UNKNOWN;
        stamp++;
        for (int p = 0; p < block.predecessorCount(); p++) {
          int source = place[block.predecessor(p).source().id()];
          if (parent[source] != UNKNOWN) {
            common = common == UNKNOWN ? source : meet(common, source, passed, stamp);
          }
        }
        changed |= parent[i] != common;
        parent[i] = common;
      }
    } while (changed && cyclic);
  }

  /** Blocks that bear the stamp lie below {@code common}, so no path is climbed twice. */
  private int meet(int common, int other, int[] passed, int stamp) {
    int left = common;
    int right = other;
    while (left != right && passed[right] != stamp) {
      if (right > left) {
        passed[right] = stamp;
        right = parent[right];
      } else {
        passed[left] = stamp;
        left = parent[left];
      }
    }
    return left;
  }

  private List<Block> numberTree() {
    int count = parent.length;
    Arrays.fill(size, 1);
    for (int i = count - 1; i > 0; i--) {
      size[parent[i]] += size[i];
    }
    Block[] ordered = new Block[count];
    int[] used = new int[count];
    ordered[0] = blocks.getFirst();
    for (int i = 1; i < count; i++) {
      int above = parent[i];
      depth[i] = depth[above] + 1;
      number[i] = number[above] + 1 + used[above];
      used[above] += size[i];
      ordered[number[i]] = blocks.get(i);
    }
    return new BlockList(ordered);
  }

  /** Whether the entry reached the block. False for one made since. */
  public boolean contains(Block block) {
    return block.id() < place.length && place[block.id()] != UNKNOWN;
  }

  /** Whether every path from the entry to the second block passes the first. Reflexive. */
  public boolean dominates(Block above, Block below) {
    int top = place[above.id()];
    int distance = number[place[below.id()]] - number[top];
    return distance >= 0 && distance < size[top];
  }

  /** The immediate dominator; null for the entry. */
  public @Nullable Block parent(Block block) {
    int index = place[block.id()];
    return index == 0 ? null : blocks.get(parent[index]);
  }

  /** The blocks that this one dominates immediately, in reverse post-order. */
  public List<Block> children(Block block) {
    int index = place[block.id()];
    List<Block> children = new ArrayList<>(2);
    for (int next = number[index] + 1; next < number[index] + size[index]; ) {
      Block child = preOrder.get(next);
      children.add(child);
      next += size[place[child.id()]];
    }
    return children;
  }

  /** How many other blocks dominate this one. */
  public int depth(Block block) {
    return depth[place[block.id()]];
  }

  /** The deepest block that dominates both. */
  public Block common(Block first, Block second) {
    int index = place[first.id()];
    while (!dominates(blocks.get(index), second)) {
      index = parent[index];
    }
    return blocks.get(index);
  }

  /**
   * All blocks, each followed at once by those it dominates. In reducible flow a block also comes
   * after the sources of its forward edges.
   */
  public List<Block> preOrder() {
    return preOrder;
  }
}
