package dev.tenon.analysis;

import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The nest of natural loops, as the control flow was when it was found.
 *
 * <p>Back edges to one header make one loop. A cycle with several entries is no loop, though it may
 * contain loops or lie in one; {@link #isReducible} tells whether there is such a cycle.
 */
public final class Loops {
  private final @Nullable Loop[] innermost;
  private final List<Loop> loops = new ArrayList<>();

  /** By a header's id, while the nest is found: some loop around its own, to save climbing. */
  private final @Nullable Loop[] shortcuts;

  private boolean reducible = true;

  /** Finds the nest, which takes no time if there is no cycle. */
  public Loops(Function function) {
    innermost = new Loop[function.hasCycle() ? function.blockCount() : 0];
    shortcuts = new Loop[innermost.length];
    if (function.hasCycle()) {
      findNest(function);
    }
  }

  private void findNest(Function function) {
    List<Block> blocks = function.blocks();
    Dominators dominators = function.dominators();
    boolean[] later = new boolean[function.blockCount()];
    for (int i = blocks.size() - 1; i >= 0; i--) {
      later[blocks.get(i).id()] = true;
      findLoopAt(blocks.get(i), later, dominators);
    }
    numberNest();
    for (Block block : blocks) {
      Loop loop = innermost[block.id()];
      if (loop != null) {
        loop.outline.add(block);
        if (loop.header() == block && loop.parent != null) {
          loop.parent.outline.add(block);
        }
      }
    }
  }

  private void numberNest() {
    int next = 0;
    for (int i = loops.size() - 1; i >= 0; i--) {
      Loop loop = loops.get(i);
      Loop parent = loop.parent;
      if (parent == null) {
        loop.depth = 1;
        loop.number = next;
        next += loop.size;
      } else {
        Loop before = parent.children.isEmpty() ? null : parent.children.getLast();
        loop.depth = parent.depth + 1;
        loop.number = before == null ? parent.number + 1 : before.number + before.size;
        parent.children.add(loop);
      }
    }
  }

  private void findLoopAt(Block header, boolean[] later, Dominators dominators) {
    Loop loop = null;
    for (int p = 0; p < header.predecessorCount(); p++) {
      Edge edge = header.predecessor(p);
      if (dominators.dominates(header, edge.source())) {
        loop = loop == null ? new Loop(header) : loop;
        loop.backEdges.add(edge);
      } else if (later[edge.source().id()]) {
        reducible = false;
      }
    }
    if (loop != null) {
      loops.add(loop);
      claimBlocks(loop);
    }
  }

  /** Walks backwards from the back edges. Inner loops are known already, and are stepped over. */
  private void claimBlocks(Loop loop) {
    innermost[loop.header().id()] = loop;
    ArrayDeque<Edge> pending = new ArrayDeque<>(loop.backEdges);
    while (!pending.isEmpty()) {
      Block block = pending.pop().source();
      Loop known = innermost[block.id()];
      if (known == null) {
        innermost[block.id()] = loop;
      } else {
        known = outermost(known);
        if (known == loop) {
          continue;
        }
        known.parent = loop;
        shortcuts[known.header().id()] = loop;
        loop.size += known.size;
        block = known.header();
      }
      for (int p = 0; p < block.predecessorCount(); p++) {
        pending.push(block.predecessor(p));
      }
    }
  }

  private Loop outermost(Loop inner) {
    Loop loop = inner;
    for (Loop around = inner; around != null; around = shortcuts[around.header().id()]) {
      loop = around;
    }
    if (loop != inner) {
      shortcuts[inner.header().id()] = loop;
    }
    return loop;
  }

  /** All loops, each before the one around it. */
  public List<Loop> innermostFirst() {
    return Collections.unmodifiableList(loops);
  }

  /** The innermost loop that holds the block, if any. None holds a block that was made since. */
  public @Nullable Loop of(Block block) {
    return block.id() < innermost.length ? innermost[block.id()] : null;
  }

  /** How many loops hold the block. */
  public int depth(Block block) {
    Loop loop = of(block);
    return loop == null ? 0 : loop.depth;
  }

  /** Whether a loop starts with this block. */
  public boolean isHeader(Block block) {
    Loop loop = of(block);
    return loop != null && loop.header() == block;
  }

  /** Whether the block is in the loop or in one inside it. */
  public boolean contains(Loop loop, Block block) {
    Loop around = of(block);
    return around != null
        && around.number >= loop.number
        && around.number < loop.number + loop.size;
  }

  /** Whether the value is defined outside the loop. */
  public boolean isInvariant(Loop loop, Value value) {
    if (value instanceof Instruction instruction) {
      return !contains(loop, instruction.block());
    }
    return !(value instanceof Parameter parameter && contains(loop, parameter.block()));
  }

  /** Whether the edge leads from inside a loop to its header. */
  public boolean isBackEdge(Edge edge) {
    Loop loop = of(edge.target());
    return loop != null && loop.header() == edge.target() && contains(loop, edge.source());
  }

  /** Whether every cycle belongs to a natural loop. */
  public boolean isReducible() {
    return reducible;
  }
}
