package dev.tenon.phase.ranges;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copy;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.explain.Leftover;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives innermost loops a copy without some of their checks. It needs no deoptimization.
 *
 * <pre>loop { check; body }   =>   if (predicate) loop { body } else loop { check; body }</pre>
 */
final class Versioning {
  /** The chance of the original loop. It is low enough that this is not versioned again. */
  private static final double ORIGINAL = 0.01;

  /** How many instructions may be copied to save one check in each iteration. */
  private static final int SIZE_FOR_EACH_CHECK = 100;

  private record Plan(CanonicalLoop loop, Predicate predicate, List<Value> conditions) {}

  private final Builder builder;
  private final Context context;
  private final List<Plan> plans = new ArrayList<>();

  Versioning(Builder builder, Context context) {
    this.builder = builder;
    this.context = context;
  }

  /** Why a loop is not to be copied to save so many checks in each iteration; null if it is. */
  static @Nullable String obstacle(
      CanonicalLoop loop, double saved, Frequencies frequencies, Context context) {
    if (!context.option(RangeChecks.VERSION) || context.frugal()) {
      return "versioning is off";
    }
    if (!loop.isInnermost()) {
      return "only innermost loops get a copy without checks";
    }
    if (frequencies.of(loop.entry()) < 2 * ORIGINAL) {
      return "the loop is seldom entered";
    }
    int size = 0;
    for (Block block : loop.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size++;
      }
    }
    boolean small =
        size <= Math.min(context.option(RangeChecks.MAX_SIZE), saved * SIZE_FOR_EACH_CHECK);
    return small ? null : "the loop is too big to get a copy without checks";
  }

  void add(CanonicalLoop loop, Predicate predicate) {
    List<Value> conditions = new ArrayList<>();
    for (Check check : predicate.checks()) {
      check.keep(Leftover.VERSIONED_CHECK, "only in the copy of the loop for rare cases", context);
      conditions.add(check.isolate(builder));
    }
    plans.add(new Plan(loop, predicate, conditions));
  }

  /** Versions the loops that were added. Analyses are then out of date. */
  void run() {
    if (plans.isEmpty()) {
      return;
    }
    Builder copier = new Builder(builder.function());
    Copying copying = new Copying(copier);
    context.stress().shuffle(plans);
    for (Plan plan : plans) {
      version(plan, copying, copier);
    }
    copying.repair();
  }

  private void version(Plan plan, Copying copying, Builder copier) {
    Predicate predicate = plan.predicate;
    if (context.remarking()) {
      context.remark(
          Remark.Kind.CHECK_REMOVED,
          plan.loop.position(),
          "checks left out of a fast copy of the loop: "
              + plan.conditions.size()
              + ", by tests: "
              + predicate.testCount());
    }
    Fragment fragment = copying.open(plan.loop);
    List<Value> tests = predicate.buildTests(copier);
    for (Value test : tests) {
      copier.leaveIf(
          copier.not(test), ORIGINAL / tests.size(), plan.loop.header(), fragment.entryArguments());
    }
    Copy copy = fragment.copy();
    for (Value condition : plan.conditions) {
      copy.assume(condition, true);
    }
    copy.whole(fragment.entryArguments());
  }
}
