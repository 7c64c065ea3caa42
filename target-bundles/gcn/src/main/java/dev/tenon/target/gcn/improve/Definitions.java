package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import org.jspecify.annotations.Nullable;

/** Where each temporary was defined, and how often it was used, when this was made. */
final class Definitions {
  private final @Nullable Instruction[] instructions;
  private final int[] blocks;
  private final int[] uses;

  Definitions(Kernel kernel) {
    instructions = new Instruction[kernel.tempCount()];
    blocks = new int[kernel.tempCount()];
    uses = new int[kernel.tempCount()];
    for (Block block : kernel.blocks()) {
      for (Instruction at : block.instructions()) {
        define(at, block);
        at.operands().stream().filter(Operand::isTemp).forEach(each -> uses[each.temp().id()]++);
      }
    }
  }

  /** Notes that an instruction has moved, or has taken another's place. */
  void define(Instruction at, Block block) {
    for (Operand result : at.results()) {
      if (result.isTemp()) {
        instructions[result.temp().id()] = at;
        blocks[result.temp().id()] = block.index();
      }
    }
  }

  @Nullable Instruction of(Operand operand) {
    return operand.isTemp() ? instructions[operand.temp().id()] : null;
  }

  /** The index of a temporary's block. */
  int block(Operand temp) {
    return blocks[temp.temp().id()];
  }

  int uses(Operand temp) {
    return uses[temp.temp().id()];
  }
}
