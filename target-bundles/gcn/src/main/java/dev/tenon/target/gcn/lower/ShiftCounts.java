package dev.tenon.target.gcn.lower;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop1;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Works around {@link Feature#SHIFT_COUNT_FAULT}. It is so rare that the allocator ignores it: the
 * pair that has the count changes places with a lower one, just for the shift.
 */
final class ShiftCounts {
  private ShiftCounts() {}

  /** As LLVM does, it takes the end of any granule for the last VGPR unless the next is used. */
  static void repair(Kernel kernel) {
    Chip chip = kernel.chip();
    if (!chip.has(Feature.SHIFT_COUNT_FAULT)) {
      return;
    }
    BitSet used = new BitSet();
    kernel.blocks().forEach(block -> block.instructions().forEach(at -> used.or(vgprsOf(at))));
    for (Block block : kernel.blocks()) {
      List<Instruction> code = List.copyOf(block.instructions());
      block.instructions().clear();
      for (Instruction at : code) {
        boolean countsInVgpr = at.opcode().has(Trait.WIDE_SHIFT) && at.operand(0).isVgpr();
        int next = countsInVgpr ? at.operand(0).register().index() + 1 : 0;
        if (countsInVgpr && next % chip.vgprGranule() == 0 && !used.get(next)) {
          addMoved(block, at, next - 2);
        } else {
          block.add(at);
        }
      }
    }
  }

  private static BitSet vgprsOf(Instruction at) {
    BitSet vgprs = new BitSet();
    Stream.concat(at.results().stream(), at.operands().stream())
        .filter(Operand::isVgpr)
        .forEach(it -> vgprs.set(it.register().index(), it.register().index() + it.span()));
    return vgprs;
  }

  /** The shift mentions at most three of the first four pairs. */
  private static void addMoved(Block block, Instruction shift, int pair) {
    BitSet mentioned = vgprsOf(shift);
    int spare = 0;
    while (mentioned.get(spare) || mentioned.get(spare + 1)) {
      spare += 2;
    }
    int distance = (spare - pair) * Integer.BYTES;
    UnaryOperator<Operand> move =
        it ->
            it.sharesRegisterWith(Operand.vgpr(pair, 2))
                ? it.at(it.register().plusBytes(distance))
                : it;
    shift.results().replaceAll(move);
    shift.operands().replaceAll(move);
    addSwap(block, pair, spare);
    block.add(shift);
    addSwap(block, pair, spare);
  }

  private static void addSwap(Block block, int pair, int otherPair) {
    for (int i = 0; i < 2; i++) {
      Operand one = Operand.vgpr(pair + i, 1);
      Operand other = Operand.vgpr(otherPair + i, 1);
      block.add(Instruction.of(Vop1.V_SWAP_B32, one, other, other, one));
    }
  }
}
