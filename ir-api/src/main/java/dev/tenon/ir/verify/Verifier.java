package dev.tenon.ir.verify;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.plugin.Description;
import java.util.Set;

/** Checks the rules of the IR. Kinds are checked, but not whether the facts of a type are true. */
public final class Verifier {
  private Verifier() {}

  /**
   * Checks a function.
   *
   * @param properties those of {@link Description} that the function is said to have
   * @throws InvalidIrException at the first rule that it breaks
   */
  public static void verify(Function function, Set<String> properties) {
    if (properties.contains(Description.EMPTY) && function.entry().first() == null) {
      return;
    }
    Structure.check(function);
    Signatures signatures = new Signatures(function, properties);
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        signatures.check(at);
      }
    }
    Order order = new Order(function);
    new Uses(function, order).check();
    if (!properties.contains(Description.LOWERED)) {
      Resumption.checkPolls(function, order);
      Resumption.checkStates(function, order);
    }
  }
}
