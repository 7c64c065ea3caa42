package dev.tenon.phase.reshaping;

import dev.tenon.analysis.UseCounts;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Tests the parts of a combined condition one after the other, so that none needs a register.
 *
 * <pre>branch a | b, yes, no   =>   branch a, yes, second;  second: branch b, yes, no
 * guard a & b             =>   guard a; guard b</pre>
 *
 * <p>A combination that has another use is computed anyway, and stays. There is no profile of the
 * parts, so each is taken to decide equally often.
 */
final class ShortCircuits {
  private final Builder builder;
  private final UseCounts uses;

  /** The last in a block comes first, so that splitting moves each instruction once. */
  private final ArrayDeque<Instruction> pending = new ArrayDeque<>();

  private ShortCircuits(Builder builder, UseCounts uses) {
    this.builder = builder;
    this.uses = uses;
  }

  /** Gives the number of combinations that were taken apart. */
  static int split(Builder builder, UseCounts uses) {
    ShortCircuits pass = new ShortCircuits(builder, uses);
    for (Block block : builder.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.GUARD || at.op() == Op.BRANCH) {
          pass.pending.push(at);
        }
      }
    }
    int count = 0;
    while (!pass.pending.isEmpty()) {
      count += pass.split(pass.pending.pop()) ? 1 : 0;
    }
    return count;
  }

  private boolean split(Instruction test) {
    boolean negated = false;
    Instruction combination = sole(test.operand(0));
    while (combination != null && Match.negation(combination) != null) {
      negated = !negated;
      combination = sole(combination.operand(0));
    }
    if (combination == null
        || (combination.op() != Op.AND && combination.op() != Op.OR)
        || combination.operand(0) instanceof Constant
        || combination.operand(1) instanceof Constant) {
      return false;
    }
    builder.before(test);
    if (test.op() == Op.GUARD) {
      splitGuard(test, combination, negated);
    } else {
      splitBranch(test, combination, negated);
    }
    for (Value dead = test.operand(0); dead != combination; ) {
      Instruction not = (Instruction) dead;
      not.remove();
      dead = not.operand(0);
    }
    combination.remove();
    return true;
  }

  /** The value as an instruction with no other use, or null. One that was made here has none. */
  private @Nullable Instruction sole(Value value) {
    return value instanceof Instruction source && uses.of(source) <= 1 ? source : null;
  }

  /** A negated OR is the AND of the negated parts, and the other way round. */
  private void splitGuard(Instruction guard, Instruction combination, boolean negated) {
    Value first = part(combination, 0, negated);
    if ((combination.op() == Op.AND) != negated) {
      guardLike(guard, first);
      guardLike(guard, part(combination, 1, negated));
    } else {
      Block passed = builder.function().newBlock();
      builder.leaveIf(first, 0.5, passed);
      pending.push(builder.block().predecessor(0).source().terminator());
      guardLike(guard, part(combination, 1, negated));
      builder.jump(passed);
      builder.at(passed);
    }
    builder.replace(guard, null);
  }

  private Value part(Instruction combination, int index, boolean negated) {
    Value part = combination.operand(index);
    return negated ? builder.append(Op.XOR, Type.I1, null, null, part, builder.bool(true)) : part;
  }

  private void guardLike(Instruction guard, Value condition) {
    pending.push(builder.append(Op.GUARD, Type.VOID, guard.attribute(), guard.state(), condition));
  }

  private void splitBranch(Instruction branch, Instruction combination, boolean negated) {
    // One part suffices to take the early edge: a true one for OR, and a false one for AND.
    boolean decisive = combination.op() == Op.OR;
    Edge early = branch.edge(decisive == negated ? 1 : 0);
    Edge late = branch.edge(decisive == negated ? 0 : 1);
    double share = early.probability() / 2;
    double secondShare = share / (1 - share);
    Block second = builder.function().newBlock();
    branchOn(combination.operand(0), decisive, copy(early, share), new Edge(second, 1 - share));
    builder.at(second);
    branchOn(
        combination.operand(1), decisive, copy(early, secondShare), copy(late, 1 - secondShare));
    branch.remove();
  }

  private void branchOn(Value part, boolean decisive, Edge decided, Edge onward) {
    Value[] condition = {part};
    Edge ifTrue = decisive ? decided : onward;
    Edge ifFalse = decisive ? onward : decided;
    pending.push(builder.terminate(Op.BRANCH, null, null, condition, ifTrue, ifFalse));
  }

  private static Edge copy(Edge edge, double probability) {
    return new Edge(edge.target(), probability, edge.arguments());
  }
}
