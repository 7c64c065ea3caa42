package dev.tenon.ir.verify;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** The rules of blocks and edges, on which all other checks rely. */
final class Structure {
  /** How far the sum of a terminator's probabilities may be from one. */
  private static final double TOLERANCE = 0.05;

  private Structure() {}

  static void check(Function function) {
    Set<Edge> unlisted = Collections.newSetFromMap(new IdentityHashMap<>());
    boolean[] reached = new boolean[function.blockCount()];
    boolean[] listed = new boolean[function.blockCount()];
    reached[function.entry().id()] = true;
    for (Block block : function.blocks()) {
      if (block.function() != function) {
        throw new InvalidIrException(block, "it is reached from " + function.name());
      }
      if (!reached[block.id()]) {
        throw new InvalidIrException(block, "it is listed before any edge reaches it");
      }
      listed[block.id()] = true;
      checkList(block);
      Instruction terminator = block.terminator();
      checkEdges(terminator);
      for (int i = 0; i < terminator.edgeCount(); i++) {
        Edge edge = terminator.edge(i);
        if (!unlisted.add(edge)) {
          throw new InvalidIrException(terminator, "edge " + i + " is in use elsewhere too");
        }
        reached[edge.target().id()] = true;
      }
    }
    for (Block block : function.blocks()) {
      for (int i = 0; i < block.predecessorCount(); i++) {
        Edge edge = block.predecessor(i);
        if (edge.target() != block || !unlisted.remove(edge)) {
          throw new InvalidIrException(block, "predecessor " + i + " is no edge that leads here");
        }
      }
    }
    for (Block block : function.blocks()) {
      for (int i = 0; i < block.successorCount(); i++) {
        Edge edge = block.successor(i);
        if (unlisted.contains(edge) || !listed[edge.target().id()]) {
          throw new InvalidIrException(
              block.terminator(), "edge " + i + " is missing from its target's predecessors");
        }
      }
    }
  }

  private static void checkList(Block block) {
    for (int i = 0; i < block.parameterCount(); i++) {
      Parameter parameter = block.parameter(i);
      if (parameter.kind() == Kind.VOID) {
        throw new InvalidIrException(block, "parameter " + i + " is void");
      }
      if (parameter.kind() == Kind.I1 && block == block.function().entry()) {
        throw new InvalidIrException(block, "parameter " + i + " is an i1, which is never passed");
      }
    }
    Instruction previous = null;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (!at.isPlaced() || at.block() != block || at.previous() != previous) {
        throw new InvalidIrException(block, "its list of instructions is broken at " + at);
      }
      if (previous != null && previous.op().isTerminator()) {
        throw new InvalidIrException(at, "it follows a terminator");
      }
      if (at.op() == Op.EXCEPTION && (previous != null || !isPad(block))) {
        throw new InvalidIrException(at, "it must come first in the second successor of a catch");
      }
      previous = at;
    }
    if (previous != block.last() || !block.isTerminated()) {
      throw new InvalidIrException(block, "it does not end with a terminator");
    }
  }

  private static boolean isPad(Block block) {
    if (block.predecessorCount() == 0) {
      return false;
    }
    Instruction from = block.predecessor(0).source().terminator();
    return from.op() == Op.CATCH && from.edgeCount() == 2 && from.edge(1).target() == block;
  }

  private static void checkEdges(Instruction terminator) {
    int count = terminator.edgeCount();
    int wanted =
        switch (terminator.op()) {
          case JUMP -> 1;
          case BRANCH, CATCH -> 2;
          case TABLE -> Math.max(count, 1);
          default -> 0;
        };
    if (count != wanted) {
      throw new InvalidIrException(terminator, "it needs " + wanted + " edges, not " + count);
    }
    double sum = 0;
    for (int i = 0; i < count; i++) {
      checkEdge(terminator, i);
      sum += terminator.edge(i).probability();
    }
    if (count > 1 && Math.abs(sum - 1) > TOLERANCE) {
      throw new InvalidIrException(terminator, "its probabilities add up to " + sum);
    }
    if (terminator.op() == Op.CATCH) {
      Instruction thrower = terminator.previous();
      if (thrower == null || !thrower.mayThrow()) {
        throw new InvalidIrException(terminator, "it must follow an instruction that may throw");
      }
      Block pad = terminator.edge(1).target();
      if (pad.predecessorCount() != 1 || pad.parameterCount() != 0) {
        throw new InvalidIrException(
            terminator, "its second successor may have no parameter and no other predecessor");
      }
    }
  }

  private static void checkEdge(Instruction terminator, int index) {
    Edge edge = terminator.edge(index);
    Block target = edge.target();
    Function function = terminator.block().function();
    if (target.function() != function || target == function.entry()) {
      throw new InvalidIrException(
          terminator, "edge " + index + " leads to the entry, or out of the function");
    }
    if (!(edge.probability() >= -TOLERANCE && edge.probability() <= 1 + TOLERANCE)) {
      throw new InvalidIrException(
          terminator, "edge " + index + " has the probability " + edge.probability());
    }
    if (edge.argumentCount() != target.parameterCount()) {
      throw new InvalidIrException(
          terminator,
          "edge %d has %d arguments for %d parameters"
              .formatted(index, edge.argumentCount(), target.parameterCount()));
    }
    for (int i = 0; i < edge.argumentCount(); i++) {
      Kind given = edge.argument(i).kind();
      Kind wanted = target.parameter(i).kind();
      if (given != wanted) {
        throw new InvalidIrException(
            terminator, Signatures.mismatch("argument " + i + " of edge " + index, given, wanted));
      }
    }
  }
}
