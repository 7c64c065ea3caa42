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
  final List<Block> blocks = new ArrayList<>();
  final List<Loop> children = new ArrayList<>(0);
  final List<Edge> backEdges = new ArrayList<>(1);
  @Nullable Loop parent;
  int depth;

  Loop(Block header) {
    this.header = header;
  }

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

  /** Its blocks and those of its inner loops, in reverse post-order: the header comes first. */
  public List<Block> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  /** The edges from inside the loop to its header. */
  public List<Edge> backEdges() {
    return Collections.unmodifiableList(backEdges);
  }

  @Override
  public String toString() {
    return "loop at " + header;
  }
}
