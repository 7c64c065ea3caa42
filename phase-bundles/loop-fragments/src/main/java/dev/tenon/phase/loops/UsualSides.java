package dev.tenon.phase.loops;

import dev.tenon.analysis.DeadCode;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bets in front of a loop that an invariant branch on integers goes the way that it nearly always
 * has. That is unswitching without the second loop, and comes in time for the range checks.
 *
 * <pre>loop { if (coder == 0) x else y }   =>   guard(coder == 0); loop { x }</pre>
 *
 * The branch's profile is often that of a library's method, which has seen the other side only for
 * another caller. If the bet is lost, the loop is unswitched the next time.
 */
final class UsualSides {
  /** The greatest probability of a side that is left out. */
  private static final double SELDOM = 1e-4;

  private UsualSides() {}

  /** Says whether any branch has gone, so that all analyses are out of date. */
  static boolean take(Overview overview, Builder builder, Remarks remarks) {
    List<Edge> taken = new ArrayList<>(0);
    for (CanonicalLoop loop : overview.innermostFirst()) {
      for (Block block : loop.loop().outline()) {
        Edge usual = usualSide(block.terminator(), loop);
        if (usual != null
            && overview.isHot(loop)
            && overview.share(loop, block) >= Hoisting.LEAST_SHARE
            && guard(usual, loop, builder)) {
          remarks.tookUsualSide(loop.position());
          taken.add(usual);
        }
      }
    }
    if (taken.isEmpty()) {
      return false;
    }
    for (Edge edge : taken) {
      Block block = edge.source();
      Instruction branch = block.terminator();
      builder.before(branch).leave();
      branch.remove();
      builder.at(block).jump(edge.target(), edge.arguments());
    }
    passParametersOn(builder.function());
    DeadCode.remove(builder.function());
    return true;
  }

  private static @Nullable Edge usualSide(Instruction end, CanonicalLoop loop) {
    if (end.op() != Op.BRANCH
        || !(end.operand(0) instanceof Instruction test)
        || test.op() != Op.CMP
        || !test.operand(0).kind().isInteger()
        || !loop.isInvariant(test)) {
      return null;
    }
    int rare = end.edge(0).probability() < end.edge(1).probability() ? 0 : 1;
    Edge usual = end.edge(1 - rare);
    return end.edge(rare).probability() <= SELDOM && loop.contains(usual.target()) ? usual : null;
  }

  private static boolean guard(Edge usual, CanonicalLoop loop, Builder builder) {
    FrameState state = loop.entryState();
    Trap bet = Hoisting.bet(Trap.Reason.LOOP_PATH, state, builder.function());
    if (state == null || bet == null) {
      return false;
    }
    Instruction branch = usual.source().terminator();
    Value test = branch.operand(0);
    builder.before(loop.entry().source().terminator());
    builder.guard(usual == branch.edge(0) ? test : builder.not(test), bet, state);
    return true;
  }

  /** Where the two sides met, parameters would hide what is invariant and what counts. */
  private static void passParametersOn(Function function) {
    for (Block block : function.blocks()) {
      for (int i = block.parameterCount() - 1; i >= 0 && block.predecessorCount() == 1; i--) {
        Value argument = block.predecessor(0).argument(i);
        if (argument.type().isWithin(block.parameter(i).type())) {
          block.parameter(i).replaceWith(argument);
          block.removeParameter(i);
        }
      }
    }
  }
}
