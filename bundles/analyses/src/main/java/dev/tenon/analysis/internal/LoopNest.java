package dev.tenon.analysis.internal;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * A function's natural loops in canonical form, as the control flow was when they were given it.
 *
 * <ul>
 *   <li>A header has two predecessors, the <em>preheader</em> and the <em>latch</em>. Both end in a
 *       jump. Where there were several ways in or back, their values meet in parameters there.
 *   <li>Loops that {@linkplain SharedHeaders share a header} have become a nest.
 *   <li>The exceptional successor of a catch in a loop is no preheader. If it lies outside that
 *       loop, it only takes the exception and jumps on, so that it can be copied with its catch.
 * </ul>
 *
 * The form adds only blocks that jump, which the canonicalizer takes out again. Values that are
 * used after a loop get parameters only once it has been copied: see {@link Copying}.
 */
public final class LoopNest {
  /** Each parting tells apart one more of the loops that share a header. */
  private static final int MOST_PARTINGS = 3;

  private final Dominators dominators;
  private final Loops loops;
  private final List<CanonicalLoop> canonical = new ArrayList<>();

  private LoopNest(Dominators dominators, Loops loops) {
    this.dominators = dominators;
    this.loops = loops;
    for (Loop loop : loops.innermostFirst()) {
      canonical.add(new CanonicalLoop(loop, loops, dominators));
    }
  }

  /** Brings the function's loops into canonical form, which may change its control flow. */
  public static LoopNest of(Function function) {
    Loops loops = new Loops(function);
    if (loops.innermostFirst().isEmpty()) {
      return new LoopNest(function.dominators(), loops);
    }
    Builder builder = new Builder(function);
    for (int i = 0;
        i < MOST_PARTINGS && partSharedHeaders(loops, function.dominators(), builder);
        i++) {
      loops = new Loops(function);
    }
    List<Block> blocks = function.blocks();
    canonicalize(blocks, loops, builder);
    return new LoopNest(
        function.dominators(), function.blocks() == blocks ? loops : new Loops(function));
  }

  /** Gives the outer of two loops that share a header one of its own. Says whether any did. */
  private static boolean partSharedHeaders(Loops loops, Dominators dominators, Builder builder) {
    List<Loop> shared = new ArrayList<>(0);
    List<List<Edge>> waysIn = new ArrayList<>(0);
    for (Loop loop : loops.innermostFirst()) {
      List<Edge> outer = SharedHeaders.outerBackEdges(loop, dominators);
      if (!outer.isEmpty()) {
        shared.add(loop);
        waysIn.add(entries(loop));
        waysIn.getLast().addAll(outer);
      }
    }
    for (int i = 0; i < shared.size(); i++) {
      gather(waysIn.get(i), builder);
      removeIdleParameters(shared.get(i).header());
    }
    return !shared.isEmpty();
  }

  /** What only the outer loop changes is invariant in the inner. The way in is the last edge. */
  private static void removeIdleParameters(Block header) {
    Edge entry = header.predecessor(header.predecessorCount() - 1);
    for (int i = header.parameterCount() - 1; i >= 0; i--) {
      Parameter parameter = header.parameter(i);
      boolean idle = entry.argument(i).type().isWithin(parameter.type());
      for (int p = 0; idle && header.predecessor(p) != entry; p++) {
        idle = header.predecessor(p).argument(i).unrefined() == parameter;
      }
      if (idle) {
        parameter.replaceWith(entry.argument(i));
        header.removeParameter(i);
      }
    }
  }

  private static void canonicalize(List<Block> blocks, Loops loops, Builder builder) {
    List<Block> pads = new ArrayList<>(0);
    for (Block block : blocks) {
      Loop loop = loops.of(block);
      if (loop != null
          && block.terminator().op() == Op.CATCH
          && !loops.contains(loop, block.successor(1).target())) {
        pads.add(block.successor(1).target());
      }
    }
    for (Loop loop : loops.innermostFirst()) {
      List<Edge> entries = entries(loop);
      if (entries.size() > 1 || !isPlainJump(entries.getFirst())) {
        gather(entries, builder);
      }
      List<Edge> backEdges = loop.backEdges();
      if (backEdges.size() > 1 || !isPlainJump(backEdges.getFirst())) {
        gather(backEdges, builder);
      }
    }
    for (Block pad : pads) {
      shorten(pad, builder);
    }
  }

  private static List<Edge> entries(Loop loop) {
    List<Edge> backEdges = loop.backEdges();
    List<Edge> entries = new ArrayList<>(1);
    int back = 0;
    for (int p = 0; p < loop.header().predecessorCount(); p++) {
      Edge edge = loop.header().predecessor(p);
      if (back < backEdges.size() && edge == backEdges.get(back)) {
        back++;
      } else {
        entries.add(edge);
      }
    }
    return entries;
  }

  private static boolean isPlainJump(Edge edge) {
    return edge.source().terminator().op() == Op.JUMP && !isPad(edge.source());
  }

  private static boolean isPad(Block block) {
    if (block.predecessorCount() != 1) {
      return false;
    }
    Instruction from = block.predecessor(0).source().terminator();
    return from.op() == Op.CATCH && from.edge(1).target() == block;
  }

  /** Leads edges to one header through a new block, with a parameter wherever they differ. */
  private static void gather(List<Edge> edges, Builder builder) {
    if (edges.size() == 1) {
      edges.getFirst().split();
      return;
    }
    Block header = edges.getFirst().target();
    Block meeting = builder.function().newBlock();
    Value[] onward = edges.getFirst().arguments();
    int[] differing = new int[onward.length];
    for (int i = 0; i < onward.length; i++) {
      if (differAt(edges, i)) {
        differing[meeting.parameterCount()] = i;
        onward[i] = meeting.addParameter(header.parameter(i).type());
      }
    }
    for (Edge edge : edges) {
      Value[] arguments = new Value[meeting.parameterCount()];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = edge.argument(differing[i]);
      }
      edge.retarget(meeting, arguments);
    }
    builder.at(meeting).jump(header, onward);
  }

  private static boolean differAt(List<Edge> edges, int index) {
    Value first = edges.getFirst().argument(index);
    for (Edge edge : edges) {
      if (edge.argument(index) != first) {
        return true;
      }
    }
    return false;
  }

  private static void shorten(Block pad, Builder builder) {
    Instruction first = Objects.requireNonNull(pad.first());
    Instruction rest = first.op() == Op.EXCEPTION ? Objects.requireNonNull(first.next()) : first;
    if (rest.op() != Op.JUMP) {
      Block onward = pad.splitBefore(rest);
      builder.at(pad).jump(onward);
    }
  }

  public Dominators dominators() {
    return dominators;
  }

  public Loops loops() {
    return loops;
  }

  /** All loops, each before the one around it. */
  public List<CanonicalLoop> innermostFirst() {
    return Collections.unmodifiableList(canonical);
  }
}
