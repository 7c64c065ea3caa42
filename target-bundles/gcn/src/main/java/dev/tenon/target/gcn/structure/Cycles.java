package dev.tenon.target.gcn.structure;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Makes a natural loop of each cycle that has several entries, with no copy of any code. Every edge
 * to an entry goes to one new header instead, and tells it which entry was meant.
 *
 * <p>Whatever dominated a block still does, so only the entries' parameters have to be passed on.
 */
final class Cycles {
  private Cycles() {}

  static void reduce(Function function) {
    for (List<Block> entries = find(function); !entries.isEmpty(); entries = find(function)) {
      dispatch(function, entries);
    }
  }

  /** The entries of some cycle that has several, or none. */
  private static List<Block> find(Function function) {
    Dominators dominators = function.dominators();
    Set<Block> passed = new HashSet<>();
    for (Block block : function.blocks()) {
      passed.add(block);
      for (int i = 0; i < block.successorCount(); i++) {
        Block target = block.successor(i).target();
        if (passed.contains(target) && !dominators.dominates(target, block)) {
          Block top = dominators.common(block, target);
          Predicate<Block> isBelow = each -> each != top && dominators.dominates(top, each);
          Set<Block> cycle = reach(target, reach(target, isBelow, true)::contains, false);
          return function.blocks().stream().filter(each -> isEntry(each, cycle)).toList();
        }
      }
    }
    return List.of();
  }

  private static Set<Block> reach(Block start, Predicate<Block> allowed, boolean forwards) {
    Set<Block> seen = new HashSet<>(List.of(start));
    ArrayDeque<Block> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      for (int i = 0; i < (forwards ? block.successorCount() : block.predecessorCount()); i++) {
        Block next = forwards ? block.successor(i).target() : block.predecessor(i).source();
        if (allowed.test(next) && seen.add(next)) {
          pending.push(next);
        }
      }
    }
    return seen;
  }

  private static boolean isEntry(Block block, Set<Block> cycle) {
    return cycle.contains(block)
        && IntStream.range(0, block.predecessorCount())
            .anyMatch(i -> !cycle.contains(block.predecessor(i).source()));
  }

  private static void dispatch(Function function, List<Block> entries) {
    Block header = function.newBlock();
    Value choice = header.addParameter(Type.range(Kind.I32, 0, entries.size() - 1));
    List<Value> blank = new ArrayList<>(List.of(choice));
    Edge[] onward = new Edge[entries.size()];
    for (int e = 0; e < onward.length; e++) {
      Value[] passed = new Value[entries.get(e).parameterCount()];
      for (int i = 0; i < passed.length; i++) {
        Kind kind = entries.get(e).parameter(i).kind();
        passed[i] = header.addParameter(Type.of(kind));
        blank.add(function.constant(kind, 0));
      }
      onward[e] = new Edge(entries.get(e), 1.0 / onward.length, passed);
    }
    int first = 1;
    for (int e = 0; e < onward.length; e++) {
      Block entry = entries.get(e);
      while (entry.predecessorCount() > 0) {
        Edge edge = entry.predecessor(0);
        Value[] arguments = blank.toArray(Value[]::new);
        arguments[0] = function.constant(Kind.I32, e);
        System.arraycopy(edge.arguments(), 0, arguments, first, entry.parameterCount());
        edge.retarget(header, arguments);
      }
      first += entry.parameterCount();
    }
    new Builder(function).at(header).terminate(Op.TABLE, null, null, new Value[] {choice}, onward);
  }
}
