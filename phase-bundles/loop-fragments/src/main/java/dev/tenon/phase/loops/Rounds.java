package dev.tenon.phase.loops;

import dev.tenon.analysis.CanonicalLoop;
import dev.tenon.analysis.Copying;
import dev.tenon.analysis.LoopNest;
import dev.tenon.ir.Builder;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.plugin.Context;

/**
 * Works through one function's loops. A round surveys them, hoists, transforms each innermost loop
 * at most once, and repairs the SSA form. So it takes linear time, and there are only a few.
 *
 * <p>Main loops are made in a last round of their own, from bodies that are by then at their
 * smallest.
 */
final class Rounds {
  private static final int MOST_ROUNDS = 3;

  private final Function function;
  private final Context context;
  private final Builder builder;
  private final Budget budget;
  private final Remarks remarks;

  Rounds(Function function, Context context) {
    this.function = function;
    this.context = context;
    builder = new Builder(function);
    budget = new Budget(context);
    remarks = new Remarks(context);
  }

  void run(LoopNest nest) {
    Survey survey = hoist(nest);
    if (context.option(Options.COPY)) {
      for (int round = 0; round < MOST_ROUNDS && simplify(survey); round++) {
        survey = hoist(LoopNest.of(function));
      }
      speedUp(survey);
    }
  }

  /** The innermost loops go first, so that an instruction can move out through several. */
  private Survey hoist(LoopNest nest) {
    Survey survey = new Survey(function, context, nest);
    for (CanonicalLoop loop : survey.innermostFirst()) {
      if (context.option(Options.HOIST) && survey.trips(loop) >= context.option(Options.MIN_TRIPS)) {
        remarks.hoisted(loop.position(), new Hoisting(survey, loop, builder).run());
      }
    }
    return survey;
  }

  /** Dissolves loops, or takes invariant work out of them. Says whether any has changed. */
  private boolean simplify(Survey survey) {
    Copying copying = new Copying(builder);
    CountedPolicy counted = new CountedPolicy(survey, context, budget, remarks);
    for (CanonicalLoop loop : survey.innermost()) {
      Weight weight = Weight.of(loop);
      Transformation chosen = counted.chooseToDissolve(loop, weight);
      if (chosen == null && budget.isHot(survey, loop)) {
        chosen = InvariantPolicy.choose(survey, context, loop);
      }
      if (chosen == null) {
        continue;
      }
      if (chosen.copies() > 0 && weight.size() > context.option(Options.LARGEST)) {
        remarks.declined(loop.position(), chosen, "it is too large");
      } else if (!budget.allows(chosen, weight)) {
        remarks.declined(loop.position(), chosen, Budget.SPENT);
      } else {
        apply(chosen, survey, loop, weight, copying);
      }
    }
    return copying.repair();
  }

  private void speedUp(Survey survey) {
    Copying copying = new Copying(builder);
    CountedPolicy counted = new CountedPolicy(survey, context, budget, remarks);
    for (CanonicalLoop loop : survey.innermost()) {
      Weight weight = Weight.of(loop);
      Transformation chosen = counted.chooseToSpeedUp(loop, weight);
      if (chosen != null) {
        apply(chosen, survey, loop, weight, copying);
      }
    }
    copying.repair();
  }

  private void apply(
      Transformation chosen, Survey survey, CanonicalLoop loop, Weight weight, Copying copying) {
    if (survey.lendsPoll(loop)) {
      FrameState state = loop.entryState();
      if (state == null) {
        remarks.declined(loop.position(), chosen, "a cycle around it needs its poll");
        return;
      }
      builder.before(loop.entry().source().terminator()).append(Op.POLL, Type.VOID, null, state);
    }
    remarks.did(loop.position(), chosen);
    budget.spend(chosen, weight);
    chosen.apply(copying, builder);
  }
}
