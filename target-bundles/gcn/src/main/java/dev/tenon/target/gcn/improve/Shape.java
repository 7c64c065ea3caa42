package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Kernel;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The dominators and the loops of a kernel whose blocks are in the order that selection gives. */
final class Shape {
  /** A loop, by the indexes of its header and of the block with its back edge. */
  record Span(int first, int last) {
    boolean contains(int index) {
      return index >= first && index <= last;
    }
  }

  private final Map<Cfg, int[]> parents = new EnumMap<>(Cfg.class);
  private final List<Span> loops = new ArrayList<>();

  Shape(Kernel kernel) {
    for (Cfg cfg : Cfg.values()) {
      int[] parent = new int[kernel.blocks().size()];
      for (Block block : kernel.blocks()) {
        parent[block.index()] =
            forwardPredecessors(block, cfg).stream()
                .mapToInt(Block::index)
                .reduce((a, b) -> common(parent, a, b))
                .orElse(-1);
      }
      parents.put(cfg, parent);
    }
    for (Block block : kernel.blocks().reversed()) {
      for (Block from : block.predecessors(Cfg.LINEAR)) {
        if (from.index() >= block.index()) {
          loops.add(new Span(block.index(), from.index()));
        }
      }
    }
  }

  static List<Block> forwardPredecessors(Block block, Cfg cfg) {
    return block.predecessors(cfg).stream().filter(from -> from.index() < block.index()).toList();
  }

  private static int common(int[] parent, int first, int second) {
    int a = first;
    int b = second;
    while (a != b) {
      if (a > b) {
        a = parent[a];
      } else {
        b = parent[b];
      }
    }
    return a;
  }

  /** Reflexive. */
  boolean dominates(Cfg cfg, int above, int below) {
    int[] parent = Objects.requireNonNull(parents.get(cfg));
    int at = below;
    while (at > above) {
      at = parent[at];
    }
    return at == above;
  }

  /** Each comes before those around it. */
  List<Span> loops() {
    return loops;
  }

  /** Whether some loop holds the first block and not the second. */
  boolean leavesLoop(int from, int to) {
    return loops.stream().anyMatch(loop -> loop.contains(from) && !loop.contains(to));
  }
}
