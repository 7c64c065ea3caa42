package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import java.util.List;

/** Changes to phis that make them easier to allocate. */
final class Phis {
  private Phis() {}

  /**
   * Leaves only phis that can be lowered to copies within one bank at the end of each predecessor:
   * a phi with one input becomes a copy, and a scalar input of a logical phi gets one.
   */
  static void simplify(Kernel kernel) {
    for (Block block : kernel.blocks()) {
      for (Instruction phi : List.copyOf(Code.phis(block))) {
        for (int i = 0; i < phi.operands().size(); i++) {
          if (phi.result(0).isVgpr() && phi.operand(i).isSgpr()) {
            copyInput(kernel, block, phi, i);
          }
        }
        if (phi.operands().size() == 1) {
          block.instructions().remove(phi);
          addAtStart(block, phi, Code.copy(phi.result(0), phi.operand(0)));
        }
      }
    }
  }

  /**
   * Gives each phi of a bank its own copies of its inputs and its result. No two of those are live
   * together, so they can share one slot, and the phi is then no work in memory.
   */
  static void isolate(Kernel kernel, Bank bank) {
    for (Block block : kernel.blocks()) {
      for (Instruction phi : List.copyOf(Code.phis(block))) {
        if (bank.holds(phi.result(0))) {
          for (int i = 0; i < phi.operands().size(); i++) {
            if (!phi.operand(i).isUndefined()) {
              copyInput(kernel, block, phi, i);
            }
          }
          Operand own = Code.newTemp(kernel, phi.result(0).regClass());
          addAtStart(block, phi, Code.copy(phi.results().set(0, own), own));
        }
      }
    }
  }

  private static void addAtStart(Block block, Instruction phi, Instruction copy) {
    block.instructions().add(Code.start(block, Liveness.cfgOf(phi)), copy);
  }

  private static void copyInput(Kernel kernel, Block block, Instruction phi, int index) {
    Cfg cfg = Liveness.cfgOf(phi);
    Block from = block.predecessors(cfg).get(index);
    Operand own = Code.newTemp(kernel, phi.result(0).regClass());
    from.instructions().add(Code.end(from, cfg), Code.copy(own, phi.operands().set(index, own)));
  }
}
