package dev.tenon.analysis.internal;

import dev.tenon.analysis.Loop;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Recognizes a natural loop that is really two, one inside the other. Any answer is right; a good
 * one leaves the inner loop its counter and its invariants.
 *
 * <p>On-stack replacement enters a nest at the inner header, which then heads the outer loop too.
 * The outer loop's way back passes a poll of its own. Where one loop merely begins with another,
 * the outer loop's way back starts the inner counter anew.
 */
final class SharedHeaders {
  /** More than this are a switch in a loop. */
  private static final int MOST_BACK_EDGES = 8;

  private SharedHeaders() {}

  /** The back edges that belong to an outer loop: none, or some but not all. */
  static List<Edge> outerBackEdges(Loop loop, Dominators dominators) {
    List<Edge> edges = loop.backEdges();
    if (edges.size() < 2 || edges.size() > MOST_BACK_EDGES) {
      return List.of();
    }
    List<Edge> outer = new ArrayList<>();
    for (Edge edge : edges) {
      if (passesAnotherPoll(edge, dominators)) {
        outer.add(edge);
      }
    }
    for (int i = 0; outer.isEmpty() && i < loop.header().parameterCount(); i++) {
      outer = restarting(edges, loop.header().parameter(i));
    }
    return outer.size() < edges.size() ? outer : List.of();
  }

  private static boolean passesAnotherPoll(Edge back, Dominators dominators) {
    Block block = back.source();
    for (; block != null && block != back.target(); block = dominators.parent(block)) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.POLL) {
          return true;
        }
      }
    }
    return false;
  }

  /** The edges that give a parameter a constant, if there are others and they all count it on. */
  private static List<Edge> restarting(List<Edge> edges, Parameter parameter) {
    List<Edge> restarting = new ArrayList<>();
    for (Edge edge : edges) {
      Value next = edge.argument(parameter.index()).unrefined();
      if (next instanceof Constant) {
        restarting.add(edge);
      } else if (!(next instanceof Instruction sum
          && sum.op() == Op.ADD
          && sum.operand(0).unrefined() == parameter
          && sum.operand(1) instanceof Constant)) {
        return List.of();
      }
    }
    return restarting.size() < edges.size() ? restarting : List.of();
  }
}
