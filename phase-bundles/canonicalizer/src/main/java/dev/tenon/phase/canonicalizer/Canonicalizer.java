package dev.tenon.phase.canonicalizer;

import dev.tenon.analysis.DeadCode;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import org.osgi.service.component.annotations.Component;

/**
 * Brings a function, at any level, into its simplest form.
 *
 * <p>A round is a few passes, each about linear. Another round follows only if one of them may have
 * opened the way for an earlier one. No poll is moved or removed, and no Java op is made unless
 * from another.
 */
@Component
public final class Canonicalizer implements Phase {
  private static final Option<Integer> ROUNDS =
      Option.integer("rounds", 4, 1, 100, "The most rounds of simplification.");
  private static final Option<Double> SELECT_PROBABILITY =
      Option.number(
          "select-probability",
          0.15,
          0,
          1,
          "How likely the rarer side of a small branch must be for it to become a selection.");

  private static final Option<Integer> TAIL_SIZE =
      Option.integer(
          "tail-size",
          8,
          0,
          100,
          "The most ops in a merge that is copied for an edge that decides its branch.");
  private static final Description DESCRIPTION =
      Description.of(
              "canonicalizer",
              "Folds, numbers values, and removes repeated checks, needless branches and dead code.")
          .withOptions(ROUNDS, SELECT_PROBABILITY, TAIL_SIZE)
          .requiring(Description.PARSED)
          .breaking(Description.RESHAPED);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    Builder builder = new Builder(function);
    Diamonds diamonds = new Diamonds(builder, context.option(SELECT_PROBABILITY));
    TailDuplication tails = new TailDuplication(builder, context.option(TAIL_SIZE));
    prepare(builder, diamonds, context);
    boolean again = true;
    boolean propagate = true;
    for (int round = context.option(ROUNDS); again && round > 0; round--) {
      new Simplifier(builder).run();
      again = Parameters.removeRedundant(builder);
      DeadCode liveness = DeadCode.remove(function);
      again |= propagate && Propagation.narrowParameters(function, context.stress());
      propagate = new Threading(builder, liveness).run();
      again |= propagate;
      again |= new Straightening(builder, diamonds).run();
      // The next round takes away the parameters that this adds to no purpose.
      again |= round > 1 && tails.run();
    }
    if (again) {
      DeadCode.remove(function);
    }
  }

  /** Where control flow has just been built, these cheap passes mostly spare a second round. */
  private static void prepare(Builder builder, Diamonds diamonds, Context context) {
    Parameters.removeRedundant(builder);
    if (Threading.hasEmptyBlock(builder.function())) {
      new Threading(builder, DeadCode.remove(builder.function())).run();
      new Straightening(builder, diamonds).run();
      Propagation.narrowParameters(builder.function(), context.stress());
    }
  }
}
