package dev.tenon.phase.ranges;

import dev.tenon.analysis.internal.Linear;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins the guards of one block whose indices differ by constants, by checking the least and the
 * greatest where the first stood.
 *
 * <pre>a[i], a[i + 1], a[i + 2], a[i + 3]   =>   guard(i); guard(i + 3)</pre>
 *
 * Two indices that are in range, and less than half their kind's period apart, have not wrapped
 * around between them. The new guards are a bet of their own: when it is lost, the interpreter gets
 * to the access that fails, and the next compilation leaves these guards alone.
 */
final class Neighbours {
  private static final int MOST_GROUPS_SEARCHED = 8;
  private static final long GREATEST_OFFSET = 1 << 20;

  /** Guards against one length, with the range of their offsets from the first one's index. */
  private static final class Group {
    final List<Check> checks = new ArrayList<>();
    final Linear index;
    long least;
    long greatest;

    Group(Check first, Linear index) {
      checks.add(first);
      this.index = index;
    }

    boolean admit(Check check, Linear otherIndex) {
      if (check.holds().right().unrefined() != checks.getFirst().holds().right().unrefined()) {
        return false;
      }
      Linear offset = otherIndex.minus(index);
      if (!offset.isConstant() || Math.abs(offset.constant()) > GREATEST_OFFSET) {
        return false;
      }
      checks.add(check);
      least = Math.min(least, offset.constant());
      greatest = Math.max(greatest, offset.constant());
      return true;
    }
  }

  private final Builder builder;
  private final Context context;
  private final List<Group> groups = new ArrayList<>();

  Neighbours(Builder builder, Context context) {
    this.builder = builder;
    this.context = context;
  }

  void joinIn(Block block) {
    groups.clear();
    for (Instruction at = block.first(); at != null; at = at.next()) {
      Check check =
          at.op() == Op.GUARD && !at.attribute(Trap.class).committed() ? Check.of(at) : null;
      if (check != null
          && check.holds().condition() == Condition.ULT
          && check.holds().right().type().min() >= 0) {
        file(check);
      }
    }
    for (Group group : groups) {
      join(group);
    }
  }

  private void file(Check check) {
    Linear index = Sums.wrapped(check.holds().left());
    for (int i = groups.size() - 1; i >= Math.max(groups.size() - MOST_GROUPS_SEARCHED, 0); i--) {
      if (groups.get(i).admit(check, index)) {
        return;
      }
    }
    groups.add(new Group(check, index));
  }

  private void join(Group group) {
    Check first = group.checks.getFirst();
    Value index = first.holds().left().current();
    boolean leastIsSafe = index.type().min() >= -group.least;
    if (group.checks.size() <= (leastIsSafe ? 1 : 2)) {
      return;
    }
    FrameState state = first.instruction().requiredState();
    Trap bet = new Trap(Trap.Reason.RANGE_PREDICATE, state.position());
    if (!builder.function().compilation().maySpeculate(bet)) {
      context.remark(
          Remark.Kind.DETAIL,
          state.position(),
          "neighbouring checks stay apart: no bet may be made");
      return;
    }
    builder.before(first.instruction());
    Value length = first.holds().right().current();
    if (!leastIsSafe) {
      guard(builder.op(Op.ADD, index, group.least), length, bet, state);
    }
    guard(builder.op(Op.ADD, index, group.greatest), length, bet, state);
    for (Check check : group.checks) {
      check.remove(builder);
    }
    if (context.remarking()) {
      context.remark(
          Remark.Kind.CHECK_REMOVED,
          state.position(),
          "neighbouring checks joined: " + group.checks.size());
    }
  }

  private void guard(Value index, Value length, Trap bet, FrameState state) {
    builder.guard(builder.compare(Condition.ULT, index, length), bet, state);
  }
}
