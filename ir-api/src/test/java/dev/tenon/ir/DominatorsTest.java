package dev.tenon.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.text.IrParser;
import dev.tenon.plugin.Compilation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class DominatorsTest {
  private final Compilation compilation =
      IrParser.parse("version 1\nfunc @f() {\n return\n}\n").getFirst().compilation();

  @Test
  void agreesWithTheDefinitionOnRandomGraphs() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      int size = 1 + random.nextInt(14);
      Function function = graph(size, from -> Math.floorMod(from + random.nextInt(7) - 2, size));
      Dominators dominators = function.dominators();
      for (Block above : function.blocks()) {
        Set<Block> reached = reachedWithout(above);
        List<Block> children = new ArrayList<>();
        for (Block below : function.blocks()) {
          assertEquals(!reached.contains(below), dominators.dominates(above, below));
          if (dominators.parent(below) == above) {
            children.add(below);
          }
        }
        assertEquals(children, dominators.children(above));
      }
    }
  }

  @Test
  void handlesDeepChains() {
    int size = 100_000;
    Function function = graph(size, from -> Math.min(from + 1, size - 1));
    Dominators dominators = function.dominators();
    assertEquals(size, dominators.depth(function.blocks().getLast()));
    assertTrue(dominators.dominates(function.entry(), function.blocks().getLast()));
  }

  private Function graph(int size, IntUnaryOperator successor) {
    Function function = new Function("f", Kind.VOID, compilation);
    Value condition = function.entry().addParameter(Type.I1);
    Block[] blocks = new Block[size];
    Arrays.setAll(blocks, i -> function.newBlock());
    Builder builder = new Builder(function);
    builder.at(function.entry()).jump(blocks[0]);
    for (int i = 0; i < size; i++) {
      Edge ifTrue = new Edge(blocks[successor.applyAsInt(i)], 0.5);
      builder
          .at(blocks[i])
          .branch(condition, ifTrue, new Edge(blocks[successor.applyAsInt(i)], 0.5));
    }
    return function;
  }

  private static Set<Block> reachedWithout(Block avoided) {
    Set<Block> reached = new HashSet<>();
    ArrayDeque<Block> pending = new ArrayDeque<>(List.of(avoided.function().entry()));
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (block != avoided && reached.add(block)) {
        for (int i = 0; i < block.successorCount(); i++) {
          pending.push(block.successor(i).target());
        }
      }
    }
    return reached;
  }
}
