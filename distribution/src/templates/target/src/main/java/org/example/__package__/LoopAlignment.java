package org.example.__package__;

import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import java.util.BitSet;

/**
 * Aligns the top of every busy loop. The shipped layout aligns only the innermost ones.
 *
 * <p>It runs last before encoding, when values have their registers and blocks their order.
 */
final class LoopAlignment implements Pass {
  private static final Option<Double> MIN_FREQUENCY =
      Option.number("min-frequency", 2, 0, 1e9, "How often in one call a loop must run.");

  private static final Description DESCRIPTION =
      Description.of("__name__-alignment", "Aligns the top of every busy loop.")
          .withOptions(MIN_FREQUENCY)
          .requiring(Description.LAID_OUT);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(CodeUnit unit, Context context) {
    int aligned = align(unit.get(MachineFunction.class), context.option(MIN_FREQUENCY));
    if (context.remarking()) {
      context.remark(null, "loops aligned: " + aligned);
    }
  }

  /** Aligns the blocks that a busy block jumps back to, and counts those that were not yet. */
  static int align(MachineFunction function, double minFrequency) {
    int aligned = 0;
    BitSet above = new BitSet();
    for (MachineBlock block : function.layout()) {
      above.set(block.id());
      for (int edge = 0; edge < block.successorCount(); edge++) {
        MachineBlock top = block.target(edge);
        if (above.get(top.id()) && block.frequency() >= minFrequency && !top.isAligned()) {
          top.align();
          aligned++;
        }
      }
    }
    return aligned;
  }
}
