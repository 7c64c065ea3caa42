package dev.tenon.phase.vectorboxes;

import dev.tenon.analysis.internal.Resumable;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Effect;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The latest place where a box can be allocated for each instruction.
 *
 * <p>An allocation needs a frame state, and a store or a return has none. It borrows the last one
 * above, from which the interpreter would run the code between again. So it has to stand before the
 * first effect that follows that state.
 */
final class Anchors {
  /**
   * A state to borrow.
   *
   * @param limit the instruction before which its use ends; null if that has not come yet
   */
  record Anchor(FrameState state, @Nullable Instruction limit) {
    Anchor until(Instruction end) {
      return limit == null ? new Anchor(state, end) : this;
    }
  }

  private final Dominators dominators;

  /** These are by value id. */
  private final @Nullable Anchor[] anchors;

  private final int[] order;

  /**
   * By block id: the last effect on all paths to its end, or a merge of paths that differ in it.
   */
  private final @Nullable Object[] lastEffects;

  Anchors(Function function, Dominators dominators) {
    this.dominators = dominators;
    anchors = new Anchor[function.valueCount()];
    order = new int[function.valueCount()];
    lastEffects = new Object[function.blockCount()];
    for (Block block : function.blocks()) {
      walk(block);
    }
  }

  @Nullable Anchor of(Instruction user) {
    return anchors[user.id()];
  }

  /** Whether a value is defined by the time that an instruction is reached. */
  boolean isAvailable(Value value, Instruction at) {
    return value instanceof Parameter parameter
        ? dominators.dominates(parameter.block(), at.block())
        : value != at && dominates((Instruction) value, at);
  }

  /** Reflexive. */
  boolean dominates(Instruction above, Instruction below) {
    return above.block() == below.block()
        ? order[above.id()] <= order[below.id()]
        : dominators.dominates(above.block(), below.block());
  }

  private void walk(Block block) {
    Block dominator = dominators.parent(block);
    Anchor anchor = dominator == null ? null : of(dominator.terminator());
    Object lastEffect = block;
    if (dominator != null && isQuietSince(dominator, block)) {
      lastEffect = lastEffects[dominator.id()];
    } else if (dominator != null && anchor != null) {
      anchor = anchor.until(dominator.terminator());
    }
    int count = 0;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      order[at.id()] = count++;
      // The call that follows an array copy that gave up shares the state from before that copy.
      boolean retries = lastEffect instanceof Instruction effect && effect.op() == Op.ARRAY_COPY;
      if (at.op() != Op.LOCK && !(retries && at.op() == Op.INVOKE) && Resumable.from(at)) {
        anchor = new Anchor(at.requiredState(), null);
      }
      anchors[at.id()] = anchor;
      if (at.effect() == Effect.WRITES || at.op() == Op.KEEP_ALIVE || at.op() == Op.EXTENSION) {
        lastEffect = at;
        anchor = anchor == null ? null : anchor.until(at);
      }
    }
    lastEffects[block.id()] = lastEffect;
  }

  /** A predecessor that has not been walked yet closes a cycle, which may do anything. */
  private boolean isQuietSince(Block dominator, Block block) {
    Object common = Objects.requireNonNull(lastEffects[dominator.id()]);
    for (int i = 0; i < block.predecessorCount(); i++) {
      if (lastEffects[block.predecessor(i).source().id()] != common) {
        return false;
      }
    }
    return true;
  }
}
