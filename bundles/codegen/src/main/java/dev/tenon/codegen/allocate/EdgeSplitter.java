package dev.tenon.codegen.allocate;

import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import java.util.Arrays;

/**
 * Puts an empty block on every edge from a branch to a <em>join</em>, which is a block with several
 * predecessors or with parameters. Afterwards the moves of an edge to a join can go at the end of
 * its source, and no other edge needs any.
 */
final class EdgeSplitter {
  private final MachineFunction function;
  private final int[] predecessorCounts;

  /** By target: the chance that the branch in hand goes there. */
  private final double[] chances;

  /** By target: the last block made on the way there, and for which branch. */
  private final int[] landings;

  private final int[] landingSources;

  private EdgeSplitter(MachineFunction function) {
    this.function = function;
    predecessorCounts = new int[function.blockCount()];
    chances = new double[function.blockCount()];
    landings = new int[function.blockCount()];
    landingSources = IntList.filled(function.blockCount(), Values.NONE);
  }

  static void split(MachineFunction function) {
    int count = function.blockCount();
    EdgeSplitter splitter = new EdgeSplitter(function);
    splitter.countPredecessors();
    for (int id = 0; id < count; id++) {
      MachineBlock block = function.block(id);
      if ((id == 0 || block.isExceptional()) && splitter.isJoin(block)) {
        throw splitter.malformed(block, "is an entry or a handler, and cannot be a join");
      }
      if (block.successorCount() > 1) {
        splitter.splitBranch(block);
      }
    }
  }

  private void countPredecessors() {
    int[] lastSource = IntList.filled(function.blockCount(), Values.NONE);
    predecessorCounts[0] = 1; // The caller.
    for (int id = 0; id < function.blockCount(); id++) {
      MachineBlock block = function.block(id);
      for (int edge = 0; edge < block.successorCount(); edge++) {
        MachineBlock target = block.successor(edge);
        if (block.arguments(edge).length != target.parameters().length) {
          throw malformed(block, "passes the wrong number of arguments to " + target);
        }
        if (lastSource[target.id()] != id) {
          lastSource[target.id()] = id;
          predecessorCounts[target.id()]++;
        }
      }
    }
  }

  private boolean isJoin(MachineBlock block) {
    return predecessorCounts[block.id()] > 1 || block.parameters().length > 0;
  }

  /** The entries of a jump table that agree in target and arguments share a block. */
  private void splitBranch(MachineBlock source) {
    if (source.instructions().isEmpty()) {
      throw malformed(source, "has several successors and no terminator");
    }
    for (int edge = 0; edge < source.successorCount(); edge++) {
      chances[source.successor(edge).id()] = 0;
    }
    for (int edge = 0; edge < source.successorCount(); edge++) {
      chances[source.successor(edge).id()] += source.probability(edge);
    }
    // The two sides of a branch may differ only in their arguments, and then share nothing.
    boolean apart =
        source.successorCount() == 2 && !Arrays.equals(source.arguments(0), source.arguments(1));
    for (int edge = 0; edge < source.successorCount(); edge++) {
      MachineBlock target = source.successor(edge);
      if (!isJoin(target)) {
        continue;
      }
      int id = target.id();
      int[] arguments = source.arguments(edge);
      if (landingSources[id] != source.id()
          || !Arrays.equals(function.block(landings[id]).arguments(0), arguments)) {
        double chance = apart ? source.probability(edge) : chances[id];
        MachineBlock landing = function.newBlock(source.frequency() * chance);
        landing.addSuccessor(target, 1, arguments);
        landings[id] = landing.id();
        landingSources[id] = source.id();
      }
      source.redirect(edge, function.block(landings[id]));
    }
  }

  private IllegalArgumentException malformed(MachineBlock block, String problem) {
    return new IllegalArgumentException(function.name() + ": " + block + " " + problem);
  }
}
