package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Pseudo;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Moves in front of a loop what selection has added to it and is the same in every iteration:
 * constants, copies of scalars, addresses, the reciprocal of a divisor. Each loop gets only so many
 * registers for this, lest it cost a wave of occupancy.
 */
final class Hoisting {
  private static final int MOST_VGPRS = 12;
  private static final int MOST_SGPRS = 32;

  private final Definitions definitions;
  private final Shape.Span loop;
  private final Block preheader;
  private final Set<Computation> hoisted = new HashSet<>();
  private int vgprs;
  private int sgprs;

  private Hoisting(Kernel kernel, Definitions definitions, Shape.Span loop) {
    this.definitions = definitions;
    this.loop = loop;
    this.preheader = kernel.blocks().get(loop.first()).predecessors(Cfg.LOGICAL).getFirst();
  }

  static void run(Kernel kernel) {
    Definitions definitions = new Definitions(kernel);
    List<Shape.Span> loops = new Shape(kernel).loops();
    for (Shape.Span loop : loops) {
      Hoisting hoisting = new Hoisting(kernel, definitions, loop);
      for (Block block : kernel.blocks().subList(loop.first(), loop.last() + 1)) {
        if (loops.stream()
            .filter(each -> each.contains(block.index()))
            .findFirst()
            .orElseThrow()
            .equals(loop)) {
          block
              .instructions()
              .removeAll(block.instructions().stream().filter(hoisting::hoist).toList());
        }
      }
    }
  }

  /** A repetition costs no register, as numbering will remove it. */
  private boolean hoist(Instruction at) {
    Computation computation = Computation.of(at);
    if (computation == null
        || at.operands().stream()
            .anyMatch(each -> each.isTemp() && loop.contains(definitions.block(each)))) {
      return false;
    }
    if (!hoisted.contains(computation) && !reserve(at.result(0))) {
      return false;
    }
    hoisted.add(computation);
    List<Instruction> code = preheader.instructions();
    int end = code.size() - 1;
    while (code.get(end).opcode() != Pseudo.P_LOGICAL_END) {
      end--;
    }
    code.add(end, at);
    definitions.define(at, preheader);
    return true;
  }

  private boolean reserve(Operand result) {
    if (result.isVgpr()) {
      vgprs += result.dwords();
      return vgprs <= MOST_VGPRS;
    }
    sgprs += result.dwords();
    return sgprs <= MOST_SGPRS;
  }
}
