package dev.tenon.codegen.select;

import dev.tenon.analysis.UseCounts;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;

/** What a value's uses say about folding it into them. */
public final class Uses {
  private final UseCounts counts;
  private final int[] inAddresses;
  private boolean hasVectors;

  Uses(Function function) {
    counts = new UseCounts(function);
    inAddresses = new int[function.valueCount()];
    for (Block block : function.blocks()) {
      for (Instruction user = block.first(); user != null; user = user.next()) {
        hasVectors |= user.kind().isVector();
        if (user.op() == Op.LOAD
            || user.op() == Op.STORE
            || user.op() == Op.VECTOR_LOAD
            || user.op() == Op.VECTOR_STORE) {
          inAddresses[user.operand(0).id()]++;
          inAddresses[user.operand(1).id()]++;
        }
      }
    }
  }

  /** Whether any value is a vector. */
  public boolean hasVectors() {
    return hasVectors;
  }

  /** Whether the value has one use, so that folding it into that user computes nothing twice. */
  public boolean isSingle(Value value) {
    return counts.of(value) == 1;
  }

  /** Whether the value is only ever the base or the index of a load or a store. */
  public boolean isOnlyAddress(Value value) {
    return counts.of(value) == inAddresses[value.id()];
  }
}
