package dev.tenon.target.gcn.structure;

import dev.tenon.analysis.DeadCode;
import dev.tenon.analysis.Loops;
import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A function that is ready for selection, and all that is known about it.
 *
 * <p>It has only jumps and branches, natural loops in canonical form, and no critical edge but to
 * the {@linkplain Endings#trap trap}. Only a block with several predecessors has parameters, and
 * none of them is a truth value.
 */
public record Structure(Function function, Order order, Spaces spaces, Divergence divergence) {
  /** Changes the function, which must be reshaped. */
  public static Structure of(Function function) {
    Routines.expand(function);
    Cycles.reduce(function);
    Switches.lower(function);
    Endings endings = Endings.unify(function);
    DeadCode.remove(function);
    Choices.flatten(function, endings);
    LoopNest.of(function);
    Choices.dropLoneParameters(function);
    Truths.confine(function);
    Set<Block> stubs = splitCriticalEdges(function, endings);
    Loops loops = new Loops(function);
    LoopExits.mark(function, loops);
    DeadCode.remove(function);
    Order order = new Order(function, loops, endings, stubs);
    Spaces spaces = new Spaces(function, order);
    return new Structure(function, order, spaces, new Divergence(function, order, spaces));
  }

  private static Set<Block> splitCriticalEdges(Function function, Endings endings) {
    Set<Block> stubs = new HashSet<>();
    Block trap = endings.trap();
    for (Block block : function.blocks()) {
      for (int i = 0; block.successorCount() > 1 && i < block.successorCount(); i++) {
        Edge edge = block.successor(i);
        if (edge.target() != trap && edge.target().predecessorCount() > 1) {
          stubs.add(edge.split());
        }
      }
    }
    return stubs;
  }

  /** Those of a block, as a list that changes to it do not affect. */
  public static List<Instruction> instructions(Block block) {
    List<Instruction> all = new ArrayList<>();
    for (Instruction at = block.first(); at != null; at = at.next()) {
      all.add(at);
    }
    return all;
  }

  /** Those of a function. Each comes after the ones that dominate it. */
  static List<Instruction> instructions(Function function) {
    return function.blocks().stream().flatMap(block -> instructions(block).stream()).toList();
  }
}
