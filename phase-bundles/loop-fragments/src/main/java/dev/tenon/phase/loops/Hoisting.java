package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Implications;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Effect;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.fold.Folding;
import dev.tenon.ir.fold.Inference;
import dev.tenon.model.JavaClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves in front of a loop what its iterations do with the same outcome.
 *
 * <pre>
 * loop { guard(a != null); n = a.length; body }   =>   guard(a != null); n = a.length; loop { body }
 * </pre>
 *
 * A read depends on the guards that make it safe, so it can follow them out, but never pass them.
 *
 * <p>A guard in front has the state of the header's poll as of the first iteration. It also fails
 * for a loop that would have left before reaching it, so all such guards of a loop are one bet of
 * their own. When that is lost, only those move that the header <em>opens</em> with, ahead of any
 * test or effect that stays. So do divisions and refinements there.
 *
 * <p>Guards that only some iterations run are a second bet. They stay if an invariant branch leads
 * to them, since that may be there to keep the loop from them.
 *
 * <p>A type may rest on a test that stays in the loop. So what passes such a test on its way out
 * takes along only the type that follows from its own operands.
 *
 * <p>No operand shows what keeps a vector's read in bounds, so it gets a guard of its own in front.
 * So does the read of an element whose check has gone, and left its index pinned in the loop.
 */
final class Hoisting {
  /** What fewer of the iterations run is not worth a register for the whole loop. */
  static final double LEAST_SHARE = 0.3;

  /** A block that runs so often for each entry into its loop might as well run before it. */
  private static final double ONCE = 0.95;

  private final Overview overview;
  private final CanonicalLoop loop;
  private final Builder builder;
  private final @Nullable FrameState entryState;
  private final @Nullable Trap bet;
  private final @Nullable Trap pathBet;
  private boolean opening = true;
  private boolean indexesPinned;

  Hoisting(Overview overview, CanonicalLoop loop, Builder builder) {
    this.overview = overview;
    this.loop = loop;
    this.builder = builder;
    entryState = loop.entryState();
    bet = bet(Trap.Reason.LOOP_ENTRY, entryState, builder.function());
    pathBet = bet(Trap.Reason.LOOP_PATH, entryState, builder.function());
  }

  /** Null if the bet has been lost, or cannot be made. */
  static @Nullable Trap bet(Trap.Reason reason, @Nullable FrameState entry, Function function) {
    Trap trap = entry == null ? null : new Trap(reason, entry.position());
    return trap != null && function.compilation().maySpeculate(trap) ? trap : null;
  }

  /**
   * Says how many instructions left the loop.
   *
   * @param isShort whether it has so few trips that the only gain is to leave the loop around too
   */
  int run(boolean isShort) {
    int hoisted = 0;
    List<Block> spine = loop.spine();
    int next = 0;
    for (Block block : loop.loop().outline()) {
      boolean always = next < spine.size() && spine.get(next) == block;
      next += always ? 1 : 0;
      double share = overview.share(loop, block);
      if (isShort ? share * overview.trips(loop) >= ONCE : always || share >= LEAST_SHARE) {
        hoisted +=
            hoistFrom(block, always ? bet : overview.isBehindSwitch(loop, block) ? null : pathBet);
      } else {
        opening = false;
      }
    }
    return hoisted;
  }

  /** The block's guards move under this bet, if there is one. */
  private int hoistFrom(Block block, @Nullable Trap under) {
    int hoisted = 0;
    Instruction each = block.first();
    while (each != null) {
      Instruction next = each.next();
      skipRefinement(each);
      repinIndex(each, under);
      if (hasInvariantOperands(loop, each) && hoist(each, under)) {
        hoisted++;
      } else {
        opening &= keepsOpening(each);
      }
      each = next;
    }
    return hoisted;
  }

  /**
   * The loop's own test refines its limit, as {@code i < n} shows that n is positive. An offset
   * from that limit is invariant all the same, and a range check may compare with it.
   */
  private void skipRefinement(Instruction sum) {
    if (sum.op() == Op.ADD
        && sum.operand(0) instanceof Instruction refinement
        && refinement.op() == Op.REFINE
        && !loop.isInvariant(refinement)
        && loop.isInvariant(refinement.operand(0))
        && loop.isInvariant(sum.operand(1))) {
      pinIndexes();
      sum.setOperand(0, refinement.operand(0));
    }
  }

  /** An index that needed no check may be in range only by the refinement that is skipped. */
  private void pinIndexes() {
    if (indexesPinned) {
      return;
    }
    indexesPinned = true;
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (Folding.isIndex(at, 1)
            && !loop.isInvariant(at.operand(1))
            && !at.operand(1).is(Op.GUARD)
            && !at.operand(1).is(Op.REFINE)) {
          Value index = at.operand(1);
          at.setOperand(1, builder.before(at).refine(index, index.type().intersection(Type.INDEX)));
        }
      }
    }
  }

  /** Gives the read of an invariant element an index that is checked in front of the loop. */
  private void repinIndex(Instruction read, @Nullable Trap under) {
    if (read.op() != Op.ARRAY_GET || under == null || entryState == null) {
      return;
    }
    Value array = read.operand(0);
    Value index = read.operand(1);
    while (index instanceof Instruction pin && pin.op() == Op.REFINE && !loop.isInvariant(pin)) {
      index = pin.operand(0);
    }
    if (index != read.operand(1)
        && loop.isInvariant(index)
        && loop.isInvariant(array)
        && hasLength(array)
        && overview.readsUnchanged(loop, read)) {
      Value length = builder.before(loop.entry().source().terminator()).op(Op.ARRAY_LENGTH, array);
      Value inside = builder.compare(Condition.ULT, index, length);
      read.setOperand(1, builder.guard(inside, under, entryState, index, Type.INDEX));
    }
  }

  private static boolean hasLength(Value array) {
    JavaClass known = array.type().bound();
    return array.type().isNonNull() && known != null && known.isArray();
  }

  /** Whether what follows the instruction is as certain to be reached, and knows no more. */
  static boolean keepsOpening(Instruction instruction) {
    return instruction.effect().isRemovable()
        || instruction.op() == Op.POLL
        || instruction.op() == Op.CHECKPOINT;
  }

  static boolean hasInvariantOperands(CanonicalLoop loop, Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (!loop.isInvariant(instruction.operand(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean hoist(Instruction instruction, @Nullable Trap under) {
    Instruction front = loop.entry().source().terminator();
    if (instruction.op() == Op.GUARD) {
      return hoistGuard(instruction, under, front);
    }
    if (instruction.op().isVectorAccess()) {
      return overview.readsUnchanged(loop, instruction)
          && hoistVectorRead(instruction, under, front);
    }
    Effect effect = instruction.effect();
    if (effect == Effect.NONE
        || (effect == Effect.PINNED && opening)
        || overview.readsUnchanged(loop, instruction)) {
      instruction.moveBefore(front);
      if (!opening && instruction.kind().isInteger() && instruction.attribute() == null) {
        instruction.setType(Inference.of(instruction));
      }
      return true;
    }
    return false;
  }

  private boolean hoistVectorRead(Instruction read, @Nullable Trap under, Instruction front) {
    if (!opening) {
      Value array = read.operand(0);
      if (under == null || entryState == null || read.mask() != null || !hasLength(array)) {
        return false;
      }
      Value length = builder.before(front).op(Op.ARRAY_LENGTH, array);
      Value starts = builder.op(Op.MAX, builder.op(Op.SUB, length, read.kind().lanes() - 1), 0);
      builder.guard(builder.compare(Condition.ULT, read.operand(1), starts), under, entryState);
    }
    read.moveBefore(front);
    return true;
  }

  /** A second bet of a loop inside stays that loop's, so that losing it costs this one nothing. */
  private boolean hoistGuard(Instruction guard, @Nullable Trap under, Instruction front) {
    Trap own = guard.attribute(Trap.class);
    boolean keepsOwn = under == null ? opening : own.reason() == Trap.Reason.LOOP_PATH;
    Trap trap = keepsOwn ? new Trap(own.reason(), own.speculation()) : under;
    if (trap == null || entryState == null) {
      return false;
    }
    Value checked = guard.refined();
    Type shown =
        checked == null || opening ? guard.type() : Implications.shownBy(guard.operand(0), checked);
    boolean whole = shown.isWithin(guard.type());
    Value moved =
        builder
            .before(front)
            .emit(Op.GUARD, whole ? guard.type() : shown, trap, entryState, guard.operands());
    builder.replace(guard, whole ? moved : builder.before(guard).refine(moved, guard.type()));
    return true;
  }
}
