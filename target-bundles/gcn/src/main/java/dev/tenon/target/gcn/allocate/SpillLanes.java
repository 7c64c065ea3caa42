package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Vop3;
import java.util.List;

/**
 * The slots of spilled SGPRs, which are the lanes of linear VGPRs. A lane is written whether it is
 * running or not, so those VGPRs come after all others and serve nothing else.
 */
final class SpillLanes {
  private SpillLanes() {}

  /** The VGPRs that hold so many dwords of slots. */
  static int vgprsFor(int slots) {
    return Math.ceilDiv(slots, Chip.LANES);
  }

  static void store(Block block, Operand value, int slot) {
    block.add(new Instruction(Pseudo.P_SPILL, List.of(), List.of(value, Operand.constant(slot))));
  }

  static void load(Block block, Operand value, int slot) {
    block.add(new Instruction(Pseudo.P_RELOAD, List.of(value), List.of(Operand.constant(slot))));
  }

  /** Turns both into hardware instructions, once the values have registers. */
  static void lower(Kernel kernel, int firstVgpr) {
    Code.rewrite(kernel, (block, at) -> lower(block, at, firstVgpr));
  }

  private static void lower(Block block, Instruction at, int firstVgpr) {
    if (at.opcode() != Pseudo.P_SPILL && at.opcode() != Pseudo.P_RELOAD) {
      block.add(at);
      return;
    }
    int slot = (int) at.operands().getLast().bits();
    Dwords.Transfer transfer =
        (dword, index) -> {
          Operand vgpr = Operand.vgpr(firstVgpr + (slot + index) / Chip.LANES, 1);
          Operand lane = Operand.constant((slot + index) % Chip.LANES);
          return at.opcode() == Pseudo.P_SPILL
              ? Instruction.of(Vop3.V_WRITELANE_B32, vgpr, dword, lane, vgpr)
              : Instruction.of(Vop3.V_READLANE_B32, dword, vgpr, lane);
        };
    if (at.opcode() == Pseudo.P_SPILL) {
      Dwords.read(block, at.operand(0), transfer);
    } else {
      Dwords.write(block, at.result(0), transfer);
    }
  }
}
