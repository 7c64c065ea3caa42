package dev.tenon.cli.compare;

import dev.tenon.cli.statistics.Ratio;
import dev.tenon.cli.statistics.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How a contest stands. The first contender is the baseline. */
public final class Results {
  private final List<Standing> standings;
  private final Metric metric;
  private final int rounds;

  Results(List<Standing> standings, Metric metric, int rounds) {
    this.standings = standings;
    this.metric = metric;
    this.rounds = rounds;
  }

  /** Whether no run was spoiled. */
  public boolean isComplete() {
    return standings.stream().allMatch(Standing::isIn);
  }

  /** A table, or nothing if there is nothing to compare. */
  public String text() {
    return canCompare() ? ResultsText.of(this) : "";
  }

  /** A contender's values, if it ran every round. */
  public Optional<Sample> sample(Contender contender) {
    return finishers().stream()
        .filter(each -> each.contender().equals(contender))
        .findFirst()
        .map(Standing::sample);
  }

  public String json() {
    return ResultsJson.of(this);
  }

  /** Why contenders dropped out, each with the end of the command's output. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    for (Standing standing : standings) {
      Outcome.Spoiled problem = standing.problem();
      if (problem != null) {
        problems.add(problem.account(standing.name()));
      }
    }
    return problems;
  }

  List<Standing> standings() {
    return standings;
  }

  Metric metric() {
    return metric;
  }

  int rounds() {
    return rounds;
  }

  /** Whether the baseline and another contender are still in. */
  boolean canCompare() {
    return standings.getFirst().isIn() && standings.stream().skip(1).anyMatch(Standing::isIn);
  }

  /** Those who ran every round. */
  List<Standing> finishers() {
    return standings.stream().filter(each -> each.isIn() && each.runs() == rounds).toList();
  }

  /** Each pipeline against the baseline, and then each later pipeline against the first. */
  List<Comparison> comparisons() {
    List<Comparison> comparisons = new ArrayList<>();
    List<Standing> finishers = canCompare() ? finishers() : List.of();
    int shown = (finishers.size() - 1) + (finishers.size() - 2);
    for (int against = 0; against < Math.min(2, finishers.size()); against++) {
      Standing baseline = finishers.get(against);
      for (Standing subject : finishers.subList(against + 1, finishers.size())) {
        Ratio ratio = Ratio.paired(subject.sample(), baseline.sample(), shown);
        comparisons.add(
            new Comparison(
                subject.name(), baseline.name(), ratio, Comparison.Verdict.of(ratio, metric)));
      }
    }
    return comparisons;
  }
}
