package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** Finds places in machine IR, and makes the small edits that several steps need. */
final class Code {
  private static final int ITERATIONS = 8;
  private static final int DEEPEST_COUNTED = 8;

  private Code() {}

  static List<Instruction> all(Kernel kernel) {
    return kernel.blocks().stream().flatMap(block -> block.instructions().stream()).toList();
  }

  /** A view of the phis at a block's start. */
  static List<Instruction> phis(Block block) {
    List<Instruction> code = block.instructions();
    int count = 0;
    while (count < code.size() && code.get(count).isPhi()) {
      count++;
    }
    return code.subList(0, count);
  }

  /** A guess at how often a block runs. */
  static long frequency(Block block) {
    return Math.powExact((long) ITERATIONS, Math.min(block.loopDepth(), DEEPEST_COUNTED));
  }

  /** The first position after the phis where values that live along a CFG may be written. */
  static int start(Block block, Cfg cfg) {
    int marker = cfg == Cfg.LOGICAL ? indexOf(block, Pseudo.P_LOGICAL_START) : -1;
    return marker >= 0 ? marker + 1 : phis(block).size();
  }

  /** The last such position. */
  static int end(Block block, Cfg cfg) {
    int marker = cfg == Cfg.LOGICAL ? indexOf(block, Pseudo.P_LOGICAL_END) : -1;
    if (marker >= 0) {
      return marker;
    }
    int end = block.instructions().size();
    while (end > 0 && block.instructions().get(end - 1).opcode().has(Trait.BRANCH)) {
      end--;
    }
    return end;
  }

  private static int indexOf(Block block, Pseudo marker) {
    return block.instructions().stream().map(Instruction::opcode).toList().indexOf(marker);
  }

  static Operand newTemp(Kernel kernel, RegClass regClass) {
    return Operand.of(kernel.newTemp(regClass));
  }

  static Instruction copy(Operand to, Operand from) {
    return new Instruction(Pseudo.P_PARALLEL_COPY, List.of(to), List.of(from));
  }

  /** A mention of another temporary, with this one's fixed register and late kill. */
  static Operand renamed(Operand mention, Operand other) {
    Operand plain = Operand.of(other.temp());
    Operand placed = mention.hasRegister() ? plain.at(mention.register()) : plain;
    return mention.isLateKill() ? placed.killedLate() : placed;
  }

  /** Changes each result and operand that is a temporary. */
  static void replaceTemps(Instruction at, UnaryOperator<Operand> change) {
    at.results().replaceAll(each -> each.isTemp() ? change.apply(each) : each);
    at.operands().replaceAll(each -> each.isTemp() ? change.apply(each) : each);
  }

  /** Empties each block, and hands its instructions to a writer that adds what is to stay. */
  static void rewrite(Kernel kernel, BiConsumer<Block, Instruction> writer) {
    for (Block block : kernel.blocks()) {
      List<Instruction> code = List.copyOf(block.instructions());
      block.instructions().clear();
      code.forEach(at -> writer.accept(block, at));
    }
  }
}
