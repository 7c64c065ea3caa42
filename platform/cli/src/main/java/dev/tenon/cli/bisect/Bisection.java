package dev.tenon.cli.bisect;

import dev.tenon.cli.bisect.Oracle.Outcome;
import dev.tenon.cli.bisect.Workaround.Rule;
import dev.tenon.platform.Json;
import dev.tenon.runtime.bisect.Experiment;
import dev.tenon.runtime.bisect.Sighting;
import dev.tenon.runtime.bisect.Sighting.Origin;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Searches for a workaround, in rounds.
 *
 * <pre>methods that suffice to fail  =>  steps whose absence cures one  =>  a run with all methods
 * </pre>
 *
 * If that run fails, the same fault lies in another compilation, typically of a caller or callee,
 * and the next round starts with the rules so far in place. Steps are left out by the very manifest
 * that is printed. A failure is believed at once, and a pass only once it has been repeated.
 */
public final class Bisection {
  /** A failure that seems to need more methods together is more likely flaky. */
  private static final int MOST_TOGETHER = 4;

  /** With so many rules, it tries leaving their steps out for all methods. */
  private static final int RULES_BEFORE_WIDENING = 4;

  private static final int MOST_RULES = 8;

  /** Packages whose methods many other programs have run on Tenon. */
  private static final List<String> WELL_TRODDEN =
      List.of("java.", "javax.", "jdk.", "sun.", "com.sun.", "dev.tenon.", "org.apache.felix.");

  private final Oracle oracle;
  private final int repetitions;
  private final PrintWriter progress;
  private Workaround workaround = Workaround.NONE;
  private int runs;

  /** An experiment passes if so many runs in a row do. */
  public Bisection(Oracle oracle, int repetitions, PrintWriter progress) {
    this.oracle = oracle;
    this.repetitions = repetitions;
    this.progress = progress;
  }

  /** Returns a workaround with which the command has passed, or throws to say why there is none. */
  public Workaround search() {
    Outcome whole = attempt("as it is", null, workaround);
    if (!whole.fails()) {
      throw new Inconclusive("the command passes, so there is nothing to find. " + flakyAdvice());
    }
    Outcome bare = attempt("with Tenon compiling nothing", List.of(), workaround);
    if (bare.fails()) {
      throw new Inconclusive(
          "the command fails even if Tenon compiles nothing, so Tenon's code is not the cause.",
          bare.output());
    }
    while (true) {
      workaround = workaround.with(ruleFor(culprits(whole)));
      whole = attempt("all methods, with the workaround", null, workaround);
      if (!whole.fails() || widen()) {
        progress.println("Confirmed: the command passes with the workaround.");
        return workaround;
      }
      if (workaround.rules().size() == MOST_RULES) {
        throw new Inconclusive(
            "the command still fails with rules for " + MOST_RULES + " methods, named above.",
            whole.output());
      }
      progress.println(
          "It still fails. The faulty code may be compiled elsewhere too: inlined into a caller,"
              + " or on its own.");
    }
  }

  private boolean widen() {
    Workaround wide = new Workaround(workaround.rules(), true);
    String steps = quoted(workaround.steps());
    if (workaround.rules().size() < RULES_BEFORE_WIDENING
        || steps.isEmpty()
        || attempt("all methods without " + steps, null, wide).fails()) {
      return false;
    }
    progress.println("Many methods are affected, so all are compiled without " + steps + ".");
    workaround = wide;
    return true;
  }

  /** The fewest methods that make the command fail. The application's own are tried first. */
  private List<String> culprits(Outcome failing) {
    List<String> compiled = failing.sightings().stream().map(Sighting::method).distinct().toList();
    Set<String> suspects = new LinkedHashSet<>(compiled);
    suspects.removeIf(method -> WELL_TRODDEN.stream().anyMatch(method::startsWith));
    int likely = suspects.size();
    suspects.addAll(compiled);
    List<String> culprits =
        Narrowing.narrow(
            List.copyOf(suspects),
            likely,
            MOST_TOGETHER,
            some ->
                attempt(some.size() + " of " + compiled.size() + " methods", some, workaround)
                    .fails());
    if (culprits.isEmpty()) {
      throw new Inconclusive(
          "the failure does not come back with the methods that were compiled when it happened. It"
              + " is flaky, or their names change from run to run. "
              + flakyAdvice());
    }
    if (culprits.size() > MOST_TOGETHER) {
      throw new Inconclusive(
          "the failure is flaky, or needs more than %s methods together. %s"
              .formatted(MOST_TOGETHER, flakyAdvice()));
    }
    return culprits;
  }

  /** A rule for one of the methods is enough, since the failure needs them all. */
  private Rule ruleFor(List<String> culprits) {
    Outcome again = attempt("once more with only " + shown(culprits), culprits, workaround);
    if (!again.fails()) {
      throw new Inconclusive(
          "the failure is flaky: one experiment has both failed and passed. " + flakyAdvice());
    }
    progress.println(
        culprits.size() == 1
            ? "Method: " + shown(culprits)
            : "Methods, which fail only together: " + shown(culprits));
    for (String method : culprits) {
      List<Origin> origins = origins(method, again);
      List<String> steps = cure(method, origins, culprits);
      if (!steps.isEmpty()) {
        progress.println("Phase: " + quoted(steps) + ", in " + shown(List.of(method)));
        return new Rule(method, origins, steps);
      }
    }
    progress.println(
        "Phase: none that can be left out. The fault is in a needed phase, the target or the"
            + " host, so the method is kept from Tenon.");
    return new Rule(culprits.getFirst(), origins(culprits.getFirst(), again), List.of());
  }

  private List<Origin> origins(String method, Outcome failing) {
    List<Origin> origins =
        failing.sightings().stream()
            .filter(sighting -> sighting.method().equals(method))
            .map(Sighting::origin)
            .distinct()
            .toList();
    if (origins.isEmpty()) {
      throw new Inconclusive(
          "the failure is flaky: it came although %s was not compiled. %s"
              .formatted(shown(List.of(method)), flakyAdvice()));
    }
    return origins;
  }

  /**
   * The fewest steps without which the method does no harm, or none. Leaving out an early step may
   * only hide the fault of a later one, so later ones are preferred, and guests most of all.
   */
  private List<String> cure(String method, List<Origin> origins, List<String> culprits) {
    List<String> optional =
        origins.stream().flatMap(origin -> origin.optional().stream()).distinct().toList();
    // What has cured another method will likely cure this one.
    Set<String> suspects = new LinkedHashSet<>(workaround.steps());
    suspects.retainAll(optional);
    int likely = suspects.isEmpty() ? origins.getFirst().guests() : suspects.size();
    suspects.addAll(optional);
    return Narrowing.narrow(
        new ArrayList<>(suspects),
        likely,
        suspects.size(),
        steps -> {
          Workaround tried = workaround.with(new Rule(method, origins, steps));
          return !attempt("without " + quoted(steps), culprits, tried).fails();
        });
  }

  /** Returns the first run that fails, or else the last. */
  private Outcome attempt(String title, @Nullable List<String> methods, Workaround tried) {
    Experiment experiment =
        new Experiment(methods == null ? null : Set.copyOf(methods), tried.manifests());
    for (int repetition = 1; ; repetition++) {
      progress.print("run " + ++runs + ": " + title + " ... ");
      progress.flush();
      Outcome outcome = oracle.run(experiment);
      progress.println(outcome.fails() ? "fails (" + outcome.failure() + ")" : "passes");
      if (outcome.fails() || repetition == repetitions) {
        return outcome;
      }
    }
  }

  private String flakyAdvice() {
    return "If it fails only at times, try --runs %s, or 'tenon --wait java -Xbatch'."
        .formatted(repetitions * 5L);
  }

  /** Names as they stand in the manifest, so that none can upset the terminal. */
  private static String shown(List<String> methods) {
    return methods.stream().map(Json::quote).collect(Collectors.joining(" and "));
  }

  private static String quoted(List<String> steps) {
    return steps.stream().map(step -> "'" + step + "'").collect(Collectors.joining(", "));
  }
}
