package dev.tenon.target.gcn.structure;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a wave runs the blocks. Every edge but a back edge leads forwards, and each
 * loop is in one piece, from its header to its latch. Failures and the end come last.
 *
 * <p>A <em>stub</em>, which only passes values along what was a critical edge, follows its branch
 * at once. It counts as part of that branch's loop.
 */
public final class Order {
  private final List<Block> blocks = new ArrayList<>();
  private final int[] places;
  private final Loops loops;
  private final Endings endings;
  private final Set<Block> stubs;

  Order(Function function, Loops loops, Endings endings, Set<Block> stubs) {
    this.loops = loops;
    this.endings = endings;
    this.stubs = stubs;
    ArrayDeque<Block> pending = new ArrayDeque<>();
    for (Block block : function.blocks()) {
      if (loops.depth(block) == (loops.isHeader(block) ? 1 : 0) && !endings.isEnding(block)) {
        pending.add(block);
      }
    }
    function.blocks().stream()
        .filter(block -> endings.isEnding(block) && block != end() && block != trap())
        .forEach(pending::add);
    pending.add(end());
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (loops.isHeader(block)) {
        List<Block> outline = Objects.requireNonNull(loops.of(block)).outline();
        outline.subList(1, outline.size()).reversed().forEach(pending::push);
      }
      if (!stubs.contains(block)) {
        addWithStubs(block);
      }
    }
    if (endings.trap() != null) {
      blocks.add(endings.trap());
    }
    places = new int[function.blockCount()];
    for (int i = 0; i < blocks.size(); i++) {
      places[blocks.get(i).id()] = i;
    }
  }

  private void addWithStubs(Block block) {
    blocks.add(block);
    for (int i = 0; i < block.successorCount(); i++) {
      if (stubs.contains(block.successor(i).target())) {
        blocks.add(block.successor(i).target());
      }
    }
  }

  public List<Block> blocks() {
    return blocks;
  }

  /** Its index among the {@link #blocks}. */
  public int place(Block block) {
    return places[block.id()];
  }

  /** The one block that returns. */
  public Block end() {
    return endings.end();
  }

  /**
   * The failure whose lanes are switched off with no record. It comes after the end, where they are
   * the ones that have started and not arrived.
   */
  public @Nullable Block trap() {
    return endings.trap();
  }

  public boolean isStub(Block block) {
    return stubs.contains(block);
  }

  public boolean isHeader(Block block) {
    return loops.isHeader(block);
  }

  /** The innermost loop among whose blocks it stands. */
  public @Nullable Loop loopOf(Block block) {
    return loops.of(isStub(block) ? block.predecessor(0).source() : block);
  }

  /** The place of a loop's latch. */
  public int last(Loop loop) {
    return place(loop.backEdges().getFirst().source());
  }

  boolean contains(Loop loop, Block block) {
    return place(block) >= place(loop.header()) && place(block) <= last(loop);
  }

  /** The loops that lie around one block and not around another, the innermost first. */
  List<Loop> loopsLeft(Block from, Block to) {
    List<Loop> left = new ArrayList<>();
    for (Loop loop = loopOf(from); loop != null && !contains(loop, to); loop = loop.parent()) {
      left.add(loop);
    }
    return left;
  }
}
