package dev.tenon.target.gcn.structure;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns each table into a binary search, since the lanes of a wave cannot jump apart. */
final class Switches {
  /** The indexes from this one up to the next run's take the same way. */
  private record Run(int first, Edge edge) {}

  private Switches() {}

  static void lower(Function function) {
    for (Block block : function.blocks()) {
      Instruction table = block.terminator();
      if (table.op() == Op.TABLE) {
        List<Run> runs = new ArrayList<>();
        for (int i = 0; i < table.edgeCount(); i++) {
          if (i == 0 || !leadAlike(table.edge(i - 1), table.edge(i))) {
            runs.add(new Run(i, table.edge(i)));
          }
        }
        Builder builder = new Builder(function);
        builder.locateLike(table);
        table.remove();
        search(builder.at(block), table.operand(0), runs);
      }
    }
  }

  static boolean leadAlike(Edge first, Edge second) {
    return first.target() == second.target()
        && Arrays.equals(first.arguments(), second.arguments());
  }

  private static void search(Builder builder, Value index, List<Run> runs) {
    if (runs.size() == 1) {
      builder.jump(runs.getFirst().edge().target(), runs.getFirst().edge().arguments());
      return;
    }
    int middle = runs.size() / 2;
    Block below = builder.function().newBlock();
    Block above = builder.function().newBlock();
    Value limit = builder.i32(runs.get(middle).first());
    builder.branch(
        builder.append(Op.CMP, Type.I1, Condition.LT, null, index, limit),
        new Edge(below, 0.5),
        new Edge(above, 0.5));
    search(builder.at(below), index, runs.subList(0, middle));
    search(builder.at(above), index, runs.subList(middle, runs.size()));
  }
}
