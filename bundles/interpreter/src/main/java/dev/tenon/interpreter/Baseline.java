package dev.tenon.interpreter;

import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a function does on boundary values, recorded before a phase changes it.
 *
 * <pre>
 * Baseline baseline = Baseline.of(function);
 * phase.run(function, context);
 * Verdict verdict = baseline.compare(function);
 * </pre>
 *
 * An input on which the original is undefined is left out: nothing is promised for it.
 */
public final class Baseline {
  /** Enough for every pair of boundary values of two integers. */
  public static final int DEFAULT_INPUTS = 5000;

  private static final int FUEL = 1000;

  /** Inputs stop early if their runs take more steps than this on average. */
  private static final int STEPS_FOR_EACH_INPUT = 30;

  /** How many times more steps the changed function may take, before it counts as endless. */
  private static final int SLACK = 100;

  private record Trial(List<Datum> arguments, long seed, Outcome outcome) {}

  private final World world;
  private final Meanings meanings;
  private final List<Trial> trials = new ArrayList<>();
  private @Nullable String leftOut;

  private Baseline(Function function, Meanings meanings, int mostInputs) {
    this.world = new World(function);
    this.meanings = meanings;
    List<List<Datum>> inputs = Inputs.of(function.entry(), world, mostInputs);
    leftOut = inputs.isEmpty() ? "a parameter's type has no values" : null;
    long steps = 10L * FUEL + (long) STEPS_FOR_EACH_INPUT * mostInputs;
    for (int seed = 0; seed < inputs.size() && steps > 0; seed++) {
      Outcome outcome = new Run(function, world, meanings, seed, FUEL).from(inputs.get(seed));
      Trial trial = new Trial(inputs.get(seed), seed, outcome);
      steps -= outcome.steps;
      if (outcome.ending() != Outcome.Ending.UNDEFINED && !outcome.arbitrary) {
        trials.add(trial);
      } else if (leftOut == null) {
        String what = outcome.arbitrary ? "looks at bits that are left open" : outcome.toString();
        leftOut = input(function, trial) + " the original " + what;
      }
    }
  }

  /** With opaque calls and extensions. */
  public static Baseline of(Function function) {
    return of(function, Meanings.OPAQUE, DEFAULT_INPUTS);
  }

  /** Runs the function on up to this many inputs. They are the same each time. */
  public static Baseline of(Function function, Meanings meanings, int mostInputs) {
    return new Baseline(function, meanings, mostInputs);
  }

  /** Runs what the function has become. It must have the same parameters and class model. */
  public Verdict compare(Function changed) {
    int compared = 0;
    String uncompared = leftOut;
    for (Trial trial : trials) {
      // Nothing is known beyond where the original stopped, so stay well short of that.
      int fuel = trial.outcome().ending() == Outcome.Ending.OUT_OF_FUEL ? FUEL / 4 : FUEL * SLACK;
      Outcome after = new Run(changed, world, meanings, trial.seed(), fuel).from(trial.arguments());
      Agreement agreement = Agreement.of(trial.outcome(), after);
      if (agreement.fault() != null) {
        String mismatch = report(changed, trial, agreement.fault(), after);
        return new Verdict(compared, mismatch, uncompared);
      }
      if (agreement.compared()) {
        compared++;
      } else if (uncompared == null) {
        uncompared = report(changed, trial, "one of the runs stops early", after);
      }
    }
    return new Verdict(compared, null, uncompared);
  }

  private static String report(Function function, Trial trial, String finding, Outcome after) {
    return input(function, trial)
        + " "
        + finding
        + "\nbefore:\n"
        + trial.outcome().toString().indent(2)
        + "after:\n"
        + after.toString().indent(2);
  }

  private static String input(Function function, Trial trial) {
    StringJoiner arguments = new StringJoiner(", ", "on (", ")");
    for (int i = 0; i < trial.arguments().size(); i++) {
      Datum argument = trial.arguments().get(i);
      Instance object = argument.object();
      String length = object == null || object.length() < 0 ? "" : " of " + object.length();
      arguments.add(
          IrPrinter.name(function, function.entry().parameter(i)) + " = " + argument + length);
    }
    return arguments + " with seed " + trial.seed();
  }
}
