package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.ir.fold.Folding;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how an innermost loop gets rid of the invariant work that hoisting had to leave: guards
 * whose bet was lost, divisions, and branches. Rotation is the cheapest way, then peeling, which
 * deals with many at once. Only unswitching helps with a branch that stays in the loop.
 */
final class InvariantPolicy {
  /** With fewer trips, the first iteration is too much of the whole. */
  private static final double LEAST_TRIPS = 4;

  private static final int LARGEST_ROTATED_HEADER = 12;

  private final Overview overview;
  private final Context context;
  private final CanonicalLoop loop;
  private final BitSet isSettled = new BitSet();
  private final List<Value> settled = new ArrayList<>();
  private final List<Instruction> exits = new ArrayList<>();

  /** The settled instructions that cost time. */
  private final List<Instruction> wasted = new ArrayList<>();

  private InvariantPolicy(Overview overview, Context context, CanonicalLoop loop) {
    this.overview = overview;
    this.context = context;
    this.loop = loop;
  }

  static @Nullable Transformation choose(Overview overview, Context context, CanonicalLoop loop) {
    return overview.trips(loop) < LEAST_TRIPS
        ? null
        : new InvariantPolicy(overview, context, loop).choose();
  }

  private @Nullable Transformation choose() {
    for (Block block : loop.spine()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (hasSettledOperands(at)) {
          settle(at);
        }
      }
    }
    boolean hasFlag = settleFlags();
    Block body = wasted.isEmpty() ? null : Rotation.bodyOf(loop);
    if (body != null && !hasFlag && exits.isEmpty() && isWorthRotating(body)) {
      return new Rotation(loop, body);
    }
    if ((hasFlag || !wasted.isEmpty() || !exits.isEmpty()) && context.option(Options.PEEL)) {
      return new Peeling(loop, settled, exits);
    }
    Instruction branch = context.option(Options.UNSWITCH) ? hottestInvariantBranch() : null;
    return branch == null ? null : new Unswitching(loop, branch);
  }

  private boolean hasSettledOperands(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Value operand = instruction.operand(i);
      if (!loop.isInvariant(operand) && !isSettled.get(operand.id())) {
        return false;
      }
    }
    return true;
  }

  private void settle(Instruction at) {
    if (at.op() == Op.BRANCH) {
      if (!(at.operand(0) instanceof Constant)
          && loop.contains(at.edge(0).target()) != loop.contains(at.edge(1).target())) {
        exits.add(at);
      }
      return;
    }
    // An index may be pinned for an array that differs from one iteration to the next.
    boolean pinned = at.effect() == Effect.PINNED && !Folding.mayPinIndex(at);
    if (at.op() == Op.GUARD
        || pinned
        || at.effect() == Effect.NONE
        || overview.readsUnchanged(loop, at)) {
      isSettled.set(at.id());
      settled.add(at);
      if (at.op() == Op.GUARD || (pinned && at.op() != Op.REFINE)) {
        wasted.add(at);
      }
    }
  }

  /** Finds parameters that are a constant in all iterations but the first. */
  private boolean settleFlags() {
    boolean found = false;
    for (int i = 0; i < loop.header().parameterCount(); i++) {
      Parameter parameter = loop.header().parameter(i);
      Value later = loop.backEdge().argument(i);
      if (later instanceof Constant && later != loop.entry().argument(i)) {
        settled.add(parameter);
        found = true;
      }
    }
    return found;
  }

  /** It is if the body opens with all that is wasted, since hoisting can then take that. */
  private boolean isWorthRotating(Block body) {
    int size = 0;
    for (Instruction at = loop.header().first(); at != null; at = at.next()) {
      size += Weight.sizeOf(at);
    }
    int found = 0;
    for (Instruction at = body.first(); at != null && found < wasted.size(); at = at.next()) {
      if (at == wasted.get(found)) {
        found++;
      } else if (!Hoisting.keepsOpening(at)) {
        break;
      }
    }
    return found == wasted.size()
        && size <= LARGEST_ROTATED_HEADER
        && context.option(Options.ROTATE)
        && context.option(Options.HOIST);
  }

  private @Nullable Instruction hottestInvariantBranch() {
    Instruction hottest = null;
    double most = Hoisting.LEAST_SHARE;
    for (Block block : loop.loop().outline()) {
      Instruction end = block.terminator();
      if (end.op() == Op.BRANCH
          && !(end.operand(0) instanceof Constant)
          && loop.isInvariant(end.operand(0))
          && overview.share(loop, block) > most) {
        hottest = end;
        most = overview.share(loop, block);
      }
    }
    return hottest;
  }
}
