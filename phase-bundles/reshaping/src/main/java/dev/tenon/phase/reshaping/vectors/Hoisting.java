package dev.tenon.phase.reshaping.vectors;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tidies what legalization built, for which the optimizer comes too early: moves it out of loops
 * where its operands allow, and has equal instructions done once. Such work is typically the
 * preparation of a shuffle's indexes or of a shift's count.
 */
final class Hoisting {
  private static final int RECENT = 1024;

  private final Dominators dominators;
  private final Loops loops;
  private final Frequencies frequencies;

  /** Instructions by hash. */
  private final @Nullable Instruction[] recent = new Instruction[RECENT];

  private Hoisting(Function function) {
    dominators = function.dominators();
    loops = new Loops(function);
    frequencies = new Frequencies(function, loops);
  }

  static void run(Function function, int firstNewId) {
    Hoisting hoisting = new Hoisting(function);
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; ) {
        Instruction next = at.next();
        // A comparison is best left next to its branch.
        if ((at.id() >= firstNewId || at.op() == Op.VECTOR_CONSTANT)
            && at.effect() == Effect.NONE
            && at.kind() != Kind.I1) {
          hoisting.hoist(at);
          hoisting.number(at);
        }
        at = next;
      }
    }
  }

  private void hoist(Instruction at) {
    for (Loop loop = loops.of(at.block()); loop != null; loop = loop.parent()) {
      Block before = Objects.requireNonNull(dominators.parent(loop.header()));
      if (!isInvariant(at, loop)
          || before.terminator().op() == Op.CATCH
          || frequencies.of(before) >= frequencies.of(at.block())) {
        return;
      }
      at.moveBefore(before.terminator());
    }
  }

  private boolean isInvariant(Instruction at, Loop loop) {
    for (int i = 0; i < at.operandCount(); i++) {
      Value operand = at.operand(i);
      if ((operand instanceof Instruction source && loops.contains(loop, source.block()))
          || (operand instanceof Parameter parameter && loops.contains(loop, parameter.block()))) {
        return false;
      }
    }
    return true;
  }

  /** Within one block, what was seen earlier also stands earlier. */
  private void number(Instruction at) {
    int slot = at.numberingHash() & (RECENT - 1);
    Instruction earlier = recent[slot];
    if (earlier != null && earlier.block() == at.block() && earlier.computesSameAs(at)) {
      at.replaceWith(earlier);
      at.remove();
    } else {
      recent[slot] = at;
    }
  }
}
