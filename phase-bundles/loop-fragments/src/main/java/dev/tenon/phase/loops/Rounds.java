package dev.tenon.phase.loops;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.ir.Builder;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.model.ArrayProperty;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Works through one function's loops. A round surveys them, hoists, transforms each innermost loop
 * at most once, and repairs the SSA form. So it takes linear time, and there are only a few.
 *
 * <p>Main loops are made in a last round of their own, from bodies that are by then at their
 * smallest.
 */
final class Rounds {
  private static final int MOST_ROUNDS = 3;
  private static final int MOST_VERSIONED_LEVELS = 4;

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
    Overview overview = hoist(versionChecks(unswitchOnFlatness(enterAtTest(nest))));
    if (context.option(Options.HOIST) && UsualSides.take(overview, builder, remarks)) {
      overview = hoist(LoopNest.of(function));
    }
    if (context.option(Options.COPY)) {
      for (int round = 0; round < MOST_ROUNDS && simplify(overview); round++) {
        overview = hoist(LoopNest.of(function));
      }
      speedUp(overview);
    }
  }

  /** Until a late entry is put right, its loop has no invariants, so this counts as hoisting. */
  private LoopNest enterAtTest(LoopNest nest) {
    LateEntry entry = context.option(Options.HOIST) ? LateEntry.find(function, nest) : null;
    if (entry == null) {
      return nest;
    }
    remarks.did(entry.loop().position(), entry);
    Copying copying = new Copying(builder);
    entry.apply(copying, builder);
    copying.repair();
    return LoopNest.of(function);
  }

  /**
   * Takes the outermost loops that are small enough, so that an element which one reads is known to
   * the loops inside it. The copies shrink once the elements' objects are gone, so the budget does
   * not count them.
   */
  private LoopNest unswitchOnFlatness(LoopNest nest) {
    int largest = context.frugal() ? 0 : context.option(Options.FLATNESS);
    if (largest == 0 || function.compilation().layouts().bits(ArrayProperty.FLAT) == 0) {
      return nest;
    }
    Frequencies frequencies = new Frequencies(function, nest.loops());
    Copying copying = new Copying(builder);
    List<FlatUnswitching> chosen = new ArrayList<>();
    for (CanonicalLoop loop : nest.innermostFirst().reversed()) {
      boolean taken = chosen.stream().anyMatch(outer -> outer.loop().contains(loop.header()));
      boolean seldom = frequencies.of(loop.entry()) < FlatUnswitching.MIXED;
      FlatUnswitching unswitching = taken || seldom ? null : FlatUnswitching.of(loop);
      if (unswitching != null && Weight.of(loop, context).size() > largest) {
        remarks.declined(loop.position(), unswitching, "it is too large");
      } else if (unswitching != null) {
        chosen.add(unswitching);
      }
    }
    for (FlatUnswitching unswitching : chosen) {
      remarks.did(unswitching.loop().position(), unswitching);
      unswitching.apply(copying, builder);
    }
    return copying.repair() ? LoopNest.of(function) : nest;
  }

  /**
   * Each round takes the outermost loops that have such checks and are small enough. What is
   * invariant only in a loop further in is left for the next. The originals run too seldom to
   * count.
   */
  private LoopNest versionChecks(LoopNest first) {
    int largest = context.frugal() ? 0 : context.option(Options.VERSION_CHECKS);
    LoopNest nest = first;
    BitSet originals = new BitSet();
    for (int round = 0; largest > 0 && round < MOST_VERSIONED_LEVELS; round++) {
      Overview overview = new Overview(function, context, nest);
      List<CheckVersioning> chosen = new ArrayList<>();
      for (CanonicalLoop loop : nest.innermostFirst().reversed()) {
        boolean open = !originals.get(loop.header().id()) && overview.isHot(loop);
        CheckVersioning versioning = open ? CheckVersioning.of(loop, overview) : null;
        if (versioning != null && Weight.of(loop, context).size() > largest) {
          remarks.declined(loop.position(), versioning, "it is too large");
        } else if (versioning != null) {
          loop.blocks().forEach(block -> originals.set(block.id()));
          chosen.add(versioning);
        }
      }
      Copying copying = new Copying(builder);
      for (CheckVersioning versioning : chosen) {
        remarks.did(versioning.loop().position(), versioning);
        versioning.apply(copying, builder);
      }
      if (!copying.repair()) {
        break;
      }
      nest = LoopNest.of(function);
    }
    return nest;
  }

  /** The innermost loops go first, so that an instruction can move out through several. */
  private Overview hoist(LoopNest nest) {
    Overview overview = new Overview(function, context, nest);
    for (CanonicalLoop loop : overview.innermostFirst()) {
      boolean isShort = overview.trips(loop) < context.option(Options.MIN_TRIPS);
      if (context.option(Options.HOIST) && (!isShort || loop.loop().parent() != null)) {
        remarks.hoisted(loop.position(), new Hoisting(overview, loop, builder).run(isShort));
      }
    }
    return overview;
  }

  /** Dissolves loops, or takes invariant work out of them. Says whether any has changed. */
  private boolean simplify(Overview overview) {
    Copying copying = new Copying(builder);
    CountedPolicy counted = new CountedPolicy(overview, context, budget, remarks);
    if (dissolveNests(overview, counted, copying)) {
      return true;
    }
    for (CanonicalLoop loop : overview.innermost()) {
      Weight weight = Weight.of(loop, context);
      Transformation chosen = counted.chooseToDissolve(loop, weight);
      if (chosen == null && overview.isHot(loop)) {
        chosen = InvariantPolicy.choose(overview, context, loop);
      }
      if (chosen == null) {
        continue;
      }
      if (chosen.copies() > 0 && weight.size() > context.option(Options.LARGEST)) {
        remarks.declined(loop.position(), chosen, "it is too large");
      } else if (!budget.allows(chosen, weight)) {
        remarks.declined(loop.position(), chosen, Budget.SPENT);
      } else {
        apply(chosen, overview, loop, weight, copying);
      }
    }
    return copying.repair();
  }

  /** In a triangular nest, the inner trips become constants once the outer loop is unrolled. */
  private boolean dissolveNests(Overview overview, CountedPolicy counted, Copying copying) {
    if (!context.option(Options.FULL_UNROLL_NESTS)) {
      return false;
    }
    for (CanonicalLoop loop : overview.innermostFirst()) {
      if (counted.holdsShortLoops(loop)) {
        Weight weight = Weight.of(loop, context);
        Transformation chosen = counted.chooseToDissolve(loop, weight);
        if (chosen != null) {
          apply(chosen, overview, loop, weight, copying);
        }
      }
    }
    return copying.repair();
  }

  private void speedUp(Overview overview) {
    Copying copying = new Copying(builder);
    CountedPolicy counted = new CountedPolicy(overview, context, budget, remarks);
    for (CanonicalLoop loop : overview.innermost()) {
      Weight weight = Weight.of(loop, context);
      Transformation chosen = counted.chooseToSpeedUp(loop, weight);
      if (chosen != null) {
        apply(chosen, overview, loop, weight, copying);
      }
    }
    copying.repair();
  }

  private void apply(
      Transformation chosen,
      Overview overview,
      CanonicalLoop loop,
      Weight weight,
      Copying copying) {
    if (!loop.isInnermost() || overview.lendsPoll(loop)) {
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
