package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;

/** Removes the instructions that nothing with an effect needs. */
final class Leftovers {
  private Leftovers() {}

  static void remove(Kernel kernel) {
    Definitions definitions = new Definitions(kernel);
    Set<Instruction> needed = new HashSet<>();
    ArrayDeque<Instruction> pending = new ArrayDeque<>();
    for (Block block : kernel.blocks()) {
      block.instructions().stream()
          .filter(Leftovers::hasEffect)
          .filter(needed::add)
          .forEach(pending::add);
    }
    while (!pending.isEmpty()) {
      for (Operand operand : pending.pop().operands()) {
        Instruction source = definitions.of(operand);
        if (source != null && needed.add(source)) {
          pending.push(source);
        }
      }
    }
    kernel.blocks().forEach(block -> block.instructions().retainAll(needed));
  }

  private static boolean hasEffect(Instruction at) {
    return at.results().isEmpty()
        || !at.result(0).isTemp()
        || at.opcode() == Pseudo.P_START
        || at.opcode().has(Trait.ATOMIC);
  }
}
