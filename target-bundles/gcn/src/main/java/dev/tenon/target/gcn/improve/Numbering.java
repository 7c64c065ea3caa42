package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Removes what every lane has computed already, along the logical dominators. A copy is shared only
 * within its block, since it costs less than the register that would keep it.
 */
final class Numbering {
  private record Earlier(Instruction instruction, int block) {}

  private Numbering() {}

  static void run(Kernel kernel) {
    Shape shape = new Shape(kernel);
    Map<Computation, List<Earlier>> known = new HashMap<>();
    Map<Operand, Operand> replaced = new HashMap<>();
    for (Block block : kernel.blocks()) {
      List<Instruction> all = List.copyOf(block.instructions());
      block.instructions().clear();
      for (Instruction at : all) {
        at.operands().replaceAll(each -> replaced.getOrDefault(each, each));
        Computation computation = Computation.of(at);
        if (computation == null) {
          block.add(at);
          continue;
        }
        List<Earlier> candidates = known.computeIfAbsent(computation, _ -> new ArrayList<>());
        Earlier same =
            candidates.stream()
                .filter(
                    each ->
                        computation.isCopy()
                            ? each.block() == block.index()
                            : reaches(shape, each.block(), block.index()))
                .findFirst()
                .orElse(null);
        if (same == null) {
          candidates.add(new Earlier(block.add(at), block.index()));
        } else {
          for (int i = 0; i < at.results().size(); i++) {
            replaced.put(at.result(i), same.instruction().result(i));
          }
        }
      }
    }
    for (Block block : kernel.blocks()) {
      block.instructions().stream()
          .filter(Instruction::isPhi)
          .forEach(phi -> phi.operands().replaceAll(each -> replaced.getOrDefault(each, each)));
    }
  }

  /** The last iteration of a loop need not have run the block at all. */
  private static boolean reaches(Shape shape, int from, int to) {
    return shape.dominates(Cfg.LOGICAL, from, to) && !shape.leavesLoop(from, to);
  }
}
