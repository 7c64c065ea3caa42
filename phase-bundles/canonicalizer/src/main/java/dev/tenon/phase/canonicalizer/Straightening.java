package dev.tenon.phase.canonicalizer;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;

/**
 * Makes blocks longer: a branch whose side only deoptimizes becomes a guard, a branch that chooses
 * little becomes a jump, and a block takes in a successor that has no other way in.
 */
final class Straightening {
  private final Builder builder;
  private final Diamonds diamonds;

  Straightening(Builder builder, Diamonds diamonds) {
    this.builder = builder;
    this.diamonds = diamonds;
  }

  /** Says whether there may be something new to fold or to remove. */
  boolean run() {
    boolean changed = false;
    for (Block block : builder.function().blocks()) {
      boolean progress = Jumps.isInUse(block);
      while (progress) {
        Instruction end = block.terminator();
        if (end.op() == Op.JUMP) {
          progress = merge(end.edge(0));
        } else if (end.op() != Op.BRANCH) {
          progress = false;
        } else if (!makeGuard(end, 0) && !makeGuard(end, 1)) {
          progress = diamonds.flatten(end);
          changed |= progress;
        }
      }
    }
    return changed;
  }

  private boolean merge(Edge edge) {
    Block block = edge.source();
    Block next = edge.target();
    if (next.predecessorCount() != 1) {
      return false;
    }
    for (int i = next.parameterCount() - 1; i >= 0; i--) {
      Parameters.replace(next.parameter(i), edge.argument(i), builder);
    }
    block.terminator().remove();
    block.absorb(next);
    return true;
  }

  private boolean makeGuard(Instruction branch, int failing) {
    Block side = branch.edge(failing).target();
    Instruction exit = side.terminator();
    Value condition = branch.operand(0);
    // Only a deoptimization or a call may take up the state from before a failed array copy.
    if (exit.op() != Op.DEOPTIMIZE
        || side.parameterCount() > 0
        || side.predecessorCount() > 1
        || condition.is(Op.ARRAY_COPY)) {
      return false;
    }
    Instruction last = exit.previous();
    for (; last != null && last.op() == Op.REFINE; last = exit.previous()) {
      last.replaceWith(last.operand(0)); // A state has no use for a type.
      last.remove();
    }
    if (last != null) {
      return false;
    }
    Trap trap = exit.attribute(Trap.class);
    builder.before(branch);
    builder.guard(
        failing == 0 ? builder.not(condition) : condition,
        new Trap(trap.reason(), trap.speculation(), true),
        exit.requiredState());
    Jumps.takeOnly(branch.edge(1 - failing), builder);
    Jumps.dropIfUnused(side);
    return true;
  }
}
