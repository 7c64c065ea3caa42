package dev.tenon.phase.loops;

import dev.tenon.ir.Block;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;

/**
 * Moves in front of a loop what every iteration does with the same outcome.
 *
 * <pre>
 * loop { guard(a != null); n = a.length; body }   =>   guard(a != null); n = a.length; loop { body }
 * </pre>
 *
 * A read depends on the guards that make it safe, so it can follow them out, but never pass them.
 */
final class Hoisting {
  private final LoopBody body;

  Hoisting(LoopBody body) {
    this.body = body;
  }

  /** Says how many instructions left the loop. */
  int run() {
    int hoisted = 0;
    for (Block block : body.spine()) {
      Instruction each = block.first();
      while (each != null) {
        Instruction next = each.next();
        if (hasInvariantOperands(each) && hoist(each)) {
          hoisted++;
        }
        each = next;
      }
    }
    return hoisted;
  }

  private boolean hasInvariantOperands(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (!body.isInvariant(instruction.operand(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean hoist(Instruction instruction) {
    if (instruction.op() == Op.GUARD && body.mayGuardBefore()) {
      Value early = body.guardBefore(instruction.type(), instruction.operands());
      body.before().replace(instruction, early);
      return true;
    }
    if (instruction.effect() == Effect.NONE || !body.writes().mayChange(body.loop(), instruction)) {
      instruction.moveBefore(body.entry().source().terminator());
      return true;
    }
    return false;
  }
}
