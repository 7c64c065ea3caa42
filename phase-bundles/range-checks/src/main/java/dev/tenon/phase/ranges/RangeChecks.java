package dev.tenon.phase.ranges;

import dev.tenon.analysis.DeadCode;
import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Inductions;
import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Removes range checks: those that cannot fail, then those of induction variables, then those that
 * a neighbour can stand for. In loops it does best once their invariants have been hoisted.
 */
@Component
public final class RangeChecks implements Phase {
  static final Option<Boolean> PROVE =
      Option.flag("prove", true, "Remove checks that follow from the tests above them.");
  static final Option<Boolean> PREDICATE =
      Option.flag("predicate", true, "Replace a counted loop's checks with guards before it.");
  static final Option<Boolean> VERSION =
      Option.flag("version", true, "Where no guard will do, copy a loop without its checks.");
  static final Option<Boolean> JOIN =
      Option.flag("join", true, "Check only the least and greatest of neighbouring indices.");
  static final Option<Integer> MAX_SIZE =
      Option.integer("max-size", 300, 0, 10_000, "The most instructions of a versioned loop.");
  private static final Description DESCRIPTION =
      Description.of("range-checks", "Removes range checks, or makes them once before their loop.")
          .withOptions(PROVE, PREDICATE, VERSION, JOIN, MAX_SIZE)
          .requiring(Description.JAVA_LEVEL);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    if (!hasChecks(function)) {
      return;
    }
    Builder builder = new Builder(function);
    int valueCount = function.valueCount();
    LoopNest nest = LoopNest.of(function);
    Elimination facts = new Elimination(nest.dominators(), builder, context);
    facts.run(context.option(PROVE));
    if (exposeInvariants(nest, builder, context)) {
      nest = LoopNest.of(function);
      facts = new Elimination(nest.dominators(), builder, context);
      facts.run(false);
    }
    clearLoops(nest, facts, builder, context);
    Neighbours neighbours = new Neighbours(builder, context);
    for (Block block : function.blocks()) {
      if (context.option(JOIN)) {
        neighbours.joinIn(block);
      }
      Check.straighten(block.terminator());
    }
    if (function.valueCount() != valueCount) {
      DeadCode.remove(function);
    }
  }

  private static boolean hasChecks(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (Check.of(at) != null) {
          return true;
        }
      }
    }
    return false;
  }

  /** Deals with {@link Alignment} and {@link Lengths}. Says whether any length was moved. */
  private static boolean exposeInvariants(LoopNest nest, Builder builder, Context context) {
    List<Lengths> wanted = new ArrayList<>();
    for (CanonicalLoop loop : nest.innermostFirst()) {
      Inductions inductions = new Inductions(loop.loop(), nest.loops());
      Instruction jump = loop.entry().source().terminator();
      Lengths lengths = new Lengths(inductions, jump);
      for (Block block : loop.loop().outline()) {
        Instruction at = nest.loops().of(block) == loop.loop() ? block.first() : null;
        for (; at != null; at = at.next()) {
          if (at.op() != Op.GUARD && at.op() != Op.BRANCH) {
            continue;
          }
          if (Alignment.fix(at, inductions, jump, builder)) {
            context.remark(
                Remark.Kind.DETAIL, loop.position(), "an alignment test is now invariant");
          }
          lengths.consider(at);
        }
      }
      wanted.add(lengths);
    }
    boolean moved = false;
    for (Lengths lengths : wanted) {
      moved |= lengths.moveOut(builder);
    }
    return moved;
  }

  private static void clearLoops(
      LoopNest nest, Elimination facts, Builder builder, Context context) {
    if (nest.innermostFirst().isEmpty()) {
      return;
    }
    Frequencies frequencies = new Frequencies(builder.function(), nest.loops());
    List<LoopChecks> loops = new ArrayList<>();
    for (CanonicalLoop loop : nest.innermostFirst()) {
      LoopChecks checks = new LoopChecks(loop, nest, frequencies, builder, context);
      checks.decide(facts);
      loops.add(checks);
    }
    context.stress().shuffle(loops);
    Versioning versioning = new Versioning(builder, context);
    for (LoopChecks checks : loops) {
      checks.predicate();
      checks.offerTo(versioning);
    }
    versioning.run();
  }
}
