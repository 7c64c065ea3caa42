package dev.tenon.phase.reshaping;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.analysis.UseCounts;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves pure arithmetic down to its uses, if they run less often than it does. Value numbering
 * leaves such ops on the main path, for instance a scaled index that only a barrier's slow path
 * needs in a register. Literals have no place at all, and are made where they are used.
 *
 * <p>The walk goes backwards, so every use has found its block before the value does. Nothing
 * enters a loop. Loads stay, since they may stand in for null checks, and so do the values of frame
 * states and the users of addresses that a safepoint would void.
 */
final class Sinking {
  /** A move may keep two values alive in place of one, so it must spare some of the runs. */
  private static final double MOST_SHARE = 0.9;

  private static final double RARE_EDGE = 0.2;

  /** In levels of the dominator tree. It keeps the work for each use constant. */
  private static final int FARTHEST = 32;

  private final UseCounts uses;
  private final Dominators dominators;
  private final Loops loops;
  private final Frequencies frequencies;

  /** By value id: the deepest block that dominates the uses seen so far. */
  private final @Nullable Block[] latest;

  private Sinking(Function function, UseCounts uses) {
    this.uses = uses;
    dominators = function.dominators();
    loops = new Loops(function);
    frequencies = new Frequencies(function, loops);
    latest = new Block[function.valueCount()];
  }

  /** Gives the number of instructions moved. The counts of uses in states must be current. */
  static int run(Function function, UseCounts uses) {
    if (function.blocks().size() == 1) {
      return 0;
    }
    if (function.hasCycle()) {
      splitRareEdges(function, uses);
    }
    List<Block> blocks = function.blocks();
    Sinking sinking = new Sinking(function, uses);
    int moved = 0;
    for (int i = blocks.size() - 1; i >= 0; i--) {
      moved += sinking.walk(blocks.get(i));
    }
    return moved;
  }

  /** A value that only a rare edge passes on gets a block there to move into. */
  private static void splitRareEdges(Function function, UseCounts uses) {
    for (Block block : function.blocks()) {
      for (int s = 0; s < block.successorCount() && block.terminator().op() == Op.BRANCH; s++) {
        Edge edge = block.successor(s);
        if (edge.probability() <= RARE_EDGE && passesOwnValue(edge, uses)) {
          edge.split();
        }
      }
    }
  }

  private static boolean passesOwnValue(Edge edge, UseCounts uses) {
    for (int i = 0; i < edge.argumentCount(); i++) {
      if (edge.argument(i) instanceof Instruction source
          && source.op() == Op.ADD
          && source.block() == edge.source()
          && uses.of(source) == 1) {
        return true;
      }
    }
    return false;
  }

  private int walk(Block block) {
    for (int s = 0; s < block.successorCount(); s++) {
      Edge edge = block.successor(s);
      for (int i = 0; i < edge.argumentCount(); i++) {
        use(edge.argument(i), block);
      }
    }
    int moved = 0;
    for (Instruction at = block.last(); at != null; ) {
      Instruction previous = at.previous();
      Block place = placeFor(at);
      if (place != block) {
        at.moveBefore(Objects.requireNonNull(place.first()));
        moved++;
      }
      for (int i = 0; i < at.operandCount(); i++) {
        use(at.operand(i), place);
      }
      at = previous;
    }
    return moved;
  }

  private void use(Value value, Block user) {
    if (!(value instanceof Instruction source) || source.op().effect() != Effect.NONE) {
      return;
    }
    Block home = source.block();
    Block known = latest[source.id()];
    if (known == home || dominators.depth(user) - dominators.depth(home) > FARTHEST) {
      latest[source.id()] = home;
    } else {
      latest[source.id()] = known == null ? user : dominators.common(known, user);
    }
  }

  /** The rarest block between the instruction and its uses, and the latest among equals. */
  private Block placeFor(Instruction instruction) {
    Block home = instruction.block();
    Block candidate = latest[instruction.id()];
    if (candidate == null || candidate == home || !isMovable(instruction)) {
      return home;
    }
    Block best = home;
    double least = MOST_SHARE * frequencies.of(home);
    for (; candidate != null && candidate != home; candidate = dominators.parent(candidate)) {
      Loop loop = loops.of(candidate);
      if (frequencies.of(candidate) < least && (loop == null || loops.contains(loop, home))) {
        best = candidate;
        least = frequencies.of(candidate);
      }
    }
    return best;
  }

  private boolean isMovable(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Value operand = instruction.operand(i);
      if (operand.is(Op.ADDRESS_OF) || operand.is(Op.THREAD) || operand.is(Op.FRAME_ADDRESS)) {
        return false;
      }
    }
    return uses.inStates(instruction) == 0;
  }
}
