package dev.tenon.phase.ranges;

import dev.tenon.explain.Remark;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Context;

/**
 * One walk down the dominator tree, which removes each check that follows from the guards and
 * branches above it, and keeps what is known at the end of each block.
 *
 * <pre>if (i >= 0 && i < a.length - 1) a[i + 1]</pre>
 */
final class Elimination {
  private final Facts[] atEnd;
  private final Dominators dominators;
  private final Prover prover;
  private final Builder builder;
  private final Context context;

  Elimination(Dominators dominators, Builder builder, Context context) {
    this.dominators = dominators;
    this.builder = builder;
    this.context = context;
    prover = new Prover(builder.function(), dominators);
    atEnd = new Facts[builder.function().blockCount()];
  }

  /** Gathers the facts, and removes checks if asked to. */
  void run(boolean removing) {
    for (Block block : dominators.preOrder()) {
      Facts facts = atStart(block);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Check check = removing ? Check.of(at) : null;
        if (check != null && prover.proves(facts, check.holds())) {
          check.remove(builder);
          context.remark(
              Remark.Kind.CHECK_REMOVED, check.position(), "check removed: it cannot fail");
        } else if (at.op() == Op.GUARD) {
          facts = facts.and(at.operand(0), true);
        }
      }
      atEnd[block.id()] = facts;
    }
  }

  private Facts atStart(Block block) {
    Block parent = dominators.parent(block);
    if (parent == null) {
      return Facts.NONE;
    }
    Facts facts = atEnd[parent.id()];
    Instruction branch = parent.terminator();
    if (branch.op() != Op.BRANCH || block.predecessorCount() != 1) {
      return facts;
    }
    Edge taken = block.predecessor(0);
    return facts.and(branch.operand(0), branch.edge(0) == taken);
  }

  Facts atEnd(Block block) {
    return atEnd[block.id()];
  }

  Prover prover() {
    return prover;
  }
}
