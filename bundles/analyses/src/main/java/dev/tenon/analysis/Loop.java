package dev.tenon.analysis;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and the blocks it dominates from which it is reached again. */
public final class Loop {
  private final Block header;
  final List<Block> outline = new ArrayList<>();
  final List<Loop> children = new ArrayList<>(0);
  final List<Edge> backEdges = new ArrayList<>(1);
  @Nullable Loop parent;
  int depth;

  /** Its place in a pre-order of the nest, where it and the loops inside it take so many places. */
  int number;

  int size = 1;

  Loop(Block header) {
    this.header = header;
  }

  /** The one block through which it is entered. */
  public Block header() {
    return header;
  }

  /** The loop around this one, if any. */
  public @Nullable Loop parent() {
    return parent;
  }

  /** The loops directly inside this one. */
  public List<Loop> children() {
    return Collections.unmodifiableList(children);
  }

  /** One for an outermost loop. */
  public int depth() {
    return depth;
  }

  /**
   * Its own blocks, and for each loop directly inside it the header, in reverse post-order. Its own
   * header comes first. Working from outlines keeps a walk over a deep nest linear.
   */
  public List<Block> outline() {
    return Collections.unmodifiableList(outline);
  }

  /** The edges from inside the loop to its header, in the order in which that has them. */
  public List<Edge> backEdges() {
    return Collections.unmodifiableList(backEdges);
  }

  @Override
  public String toString() {
    return "loop at " + header;
  }
}
