package dev.tenon.phase.ranges;

import dev.tenon.analysis.internal.Comparison;
import dev.tenon.explain.Leftover;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Context;
import org.jspecify.annotations.Nullable;

/**
 * A guard, or a branch that hardly ever fails, on the order of two integers. Where it came from
 * does not matter: an array access, {@code Objects.checkIndex}, or a library's own {@code if}.
 *
 * @param holds the comparison under which it passes, with the lesser side on the left
 * @param answer the value of the instruction's condition when it passes
 */
record Check(Instruction instruction, Comparison holds, boolean answer) {
  private static final double MOST_FAILURES = 1e-4;

  static @Nullable Check of(Instruction instruction) {
    boolean answer = true;
    if (instruction.op() == Op.BRANCH) {
      answer = isFailure(instruction.edge(1));
      if (answer == isFailure(instruction.edge(0))) {
        return null;
      }
    } else if (instruction.op() != Op.GUARD
        || instruction.attribute(Trap.class).reason() == Trap.Reason.THRESHOLD) {
      return null;
    }
    Comparison holds = Comparison.of(instruction.operand(0), answer);
    if (holds == null || holds.condition() == Condition.EQ || holds.condition() == Condition.NE) {
      return null;
    }
    return new Check(instruction, holds.ascending(), answer);
  }

  private static boolean isFailure(Edge edge) {
    Op end = edge.target().terminator().op();
    return edge.probability() <= MOST_FAILURES || end == Op.UNWIND || end == Op.DEOPTIMIZE;
  }

  boolean isGuard() {
    return instruction.op() == Op.GUARD;
  }

  Block block() {
    return instruction.block();
  }

  @Nullable Position position() {
    if (isGuard() && instruction.attribute(Trap.class).speculation() != null) {
      return instruction.attribute(Trap.class).speculation();
    }
    return instruction.position();
  }

  /** Says why it stays, for the host to quote if it is still there in the end. */
  void keep(Leftover as, String reason, Context context) {
    Position position = context.remarking() ? position() : null;
    if (position != null) {
      context.giveReason(as, position, reason);
    }
  }

  /**
   * Takes out a check that is known to pass. A guard leaves a refinement, which keeps the accesses
   * that it protected below this place, and so below the proof. A branch only gets a constant
   * condition, so that the control flow stays as analysed until {@link #straighten}.
   */
  void remove(Builder builder) {
    if (isGuard()) {
      Value checked = instruction.refined();
      builder.before(instruction);
      builder.replace(
          instruction, checked == null ? null : builder.refine(checked, instruction.type()));
    } else {
      instruction.setOperand(0, builder.bool(answer));
    }
  }

  /**
   * Gives it a condition that nothing else uses, and returns the truth value that says it passes.
   * The one that it had may also be used where it is false.
   */
  Value isolate(Builder builder) {
    Value passes =
        builder
            .before(instruction)
            .append(Op.CMP, Type.I1, holds.condition(), null, holds.left(), holds.right());
    instruction.setOperand(
        0,
        answer ? passes : builder.append(Op.XOR, Type.I1, null, null, passes, builder.bool(true)));
    return passes;
  }

  /** Makes a jump of a branch on a constant. */
  static void straighten(Instruction end) {
    if (end.op() == Op.BRANCH && end.operand(0) instanceof Constant known) {
      Edge taken = end.edge(known.is(1) ? 0 : 1);
      Builder builder = new Builder(end.block().function()).at(end.block());
      end.remove();
      builder.jump(taken.target(), taken.arguments());
    }
  }
}
