package dev.tenon.phase.canonicalizer;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;

/**
 * Turns a branch whose sides meet again at once into selections, where the profile says that the
 * processor would often guess the branch wrong.
 *
 * <pre>branch c, meet(x + 1), meet(y)   =>   jump meet(select c, x + 1, y)</pre>
 *
 * Both sides then always run, so they may hold only a few cheap ops, which lose what the branch
 * showed about their operands.
 */
final class Diamonds {
  private static final int MOST_OPS_A_SIDE = 2;
  private static final int MOST_SELECTIONS = 2;

  private final Builder builder;
  private final double leastProbability;

  Diamonds(Builder builder, double leastProbability) {
    this.builder = builder;
    this.leastProbability = leastProbability;
  }

  /** Replaces the branch with a jump and says true, or changes nothing. */
  boolean flatten(Instruction branch) {
    Edge ifTrue = pastCheapSide(branch.edge(0));
    Edge ifFalse = pastCheapSide(branch.edge(1));
    if (ifTrue.target() != ifFalse.target() || !isWorthwhile(branch, ifTrue, ifFalse)) {
      return false;
    }
    Block trueSide = ifTrue.source();
    Block falseSide = ifFalse.source();
    hoist(trueSide, branch);
    hoist(falseSide, branch);
    builder.before(branch);
    Value[] arguments = ifTrue.arguments();
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = builder.op(Op.SELECT, branch.operand(0), arguments[i], ifFalse.argument(i));
    }
    Jumps.reopen(branch.block(), builder).jump(ifTrue.target(), arguments);
    Jumps.dropIfUnused(trueSide);
    Jumps.dropIfUnused(falseSide);
    return true;
  }

  /** The jump out of the edge's target if that is a cheap side; otherwise the edge itself. */
  private static Edge pastCheapSide(Edge edge) {
    Block side = edge.target();
    Instruction end = side.terminator();
    if (side.predecessorCount() != 1 || side.parameterCount() != 0 || end.op() != Op.JUMP) {
      return edge;
    }
    int ops = 0;
    for (Instruction at = side.first(); at != null && at != end; at = at.next()) {
      if (at.op() != Op.REFINE && (!isCheap(at.op()) || ++ops > MOST_OPS_A_SIDE)) {
        return edge;
      }
    }
    return end.edge(0);
  }

  private static boolean isCheap(Op op) {
    return switch (op) {
      case ADD, SUB, NEG, AND, OR, XOR, SHL, SHR, USHR, SEXT8, SEXT16, SEXT, ZEXT, TRUNC -> true;
      default -> false;
    };
  }

  private boolean isWorthwhile(Instruction branch, Edge ifTrue, Edge ifFalse) {
    int selections = 0;
    for (int i = 0; i < ifTrue.argumentCount(); i++) {
      Kind kind = ifTrue.argument(i).kind();
      if (ifTrue.argument(i) != ifFalse.argument(i)) {
        if (kind == Kind.I1 || kind.isFloat()) {
          return false;
        }
        selections++;
      }
    }
    double rarer = Math.min(branch.edge(0).probability(), branch.edge(1).probability());
    return selections == 0
        || (selections <= MOST_SELECTIONS
            && rarer >= leastProbability
            && branch.operand(0).is(Op.CMP));
  }

  private void hoist(Block side, Instruction branch) {
    if (side == branch.block()) {
      return;
    }
    builder.before(branch);
    for (Instruction at = side.first(); at != null && at != side.last(); at = at.next()) {
      at.replaceWith(at.op() == Op.REFINE ? at.operand(0) : builder.op(at.op(), at.operands()));
    }
  }
}
