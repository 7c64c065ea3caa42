package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnisa.op.Pseudo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes each scalar's definition dominate its uses in the linear CFG. Every lane that comes to a
 * use has passed the definition, but a wave with no such lane may come by another way. Where the
 * ways meet, a phi has an undefined input for those.
 *
 * <p>Back edges need none: a scalar is used after its loop only by lanes that left in the iteration
 * which defined it.
 */
final class ScalarRepair {
  private final Kernel kernel;
  private final Shape shape;
  private final Definitions definitions;

  /** For a scalar: what stands for it in each block from its own on, as far as that was needed. */
  private final Map<Temp, List<Operand>> versions = new HashMap<>();

  private ScalarRepair(Kernel kernel) {
    this.kernel = kernel;
    this.shape = new Shape(kernel);
    this.definitions = new Definitions(kernel);
  }

  static void run(Kernel kernel) {
    ScalarRepair repair = new ScalarRepair(kernel);
    List<List<Instruction>> before =
        kernel.blocks().stream().map(block -> List.copyOf(block.instructions())).toList();
    for (Block block : kernel.blocks()) {
      for (Instruction at : before.get(block.index())) {
        for (int i = 0; i < at.operands().size(); i++) {
          if (at.operand(i).isTemp() && at.operand(i).isSgpr()) {
            Block user = at.isPhi() ? block.predecessors(Cfg.LINEAR).get(i) : block;
            at.operands().set(i, repair.in(user.index(), at.operand(i)));
          }
        }
      }
    }
    Leftovers.remove(kernel);
  }

  private Operand in(int user, Operand scalar) {
    int home = definitions.block(scalar);
    if (shape.dominates(Cfg.LINEAR, home, user)) {
      return scalar;
    }
    Operand undefined = Operand.undefined(scalar.regClass());
    List<Operand> known =
        versions.computeIfAbsent(scalar.temp(), _ -> new ArrayList<>(List.of(scalar)));
    while (home + known.size() <= user) {
      Block block = kernel.blocks().get(home + known.size());
      List<Operand> inputs =
          Shape.forwardPredecessors(block, Cfg.LINEAR).stream()
              .map(from -> from.index() < home ? undefined : known.get(from.index() - home))
              .toList();
      if (inputs.stream().distinct().count() == 1) {
        known.add(inputs.getFirst());
      } else {
        known.add(Operand.of(kernel.newTemp(scalar.regClass())));
        block
            .instructions()
            .addFirst(new Instruction(Pseudo.P_LINEAR_PHI, List.of(known.getLast()), inputs));
      }
    }
    return known.get(user - home);
  }
}
