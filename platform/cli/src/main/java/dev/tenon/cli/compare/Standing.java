package dev.tenon.cli.compare;

import dev.tenon.cli.statistics.Sample;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of one contender. After a spoiled run, none of its runs count. */
final class Standing {
  private final Contender contender;
  private final List<Outcome.Measured> runs = new ArrayList<>();
  private Outcome.@Nullable Spoiled problem;

  Standing(Contender contender) {
    this.contender = contender;
  }

  Contender contender() {
    return contender;
  }

  String name() {
    return contender.name();
  }

  void add(Outcome.Measured run) {
    runs.add(run);
  }

  void spoil(Outcome.Spoiled run) {
    problem = run;
  }

  Outcome.@Nullable Spoiled problem() {
    return problem;
  }

  boolean isIn() {
    return problem == null;
  }

  int runs() {
    return runs.size();
  }

  Sample sample() {
    return new Sample(runs.stream().map(Outcome.Measured::value).toList());
  }

  /** Tenon's installed compilations in a run, on average. */
  long compiled() {
    return Math.round(runs.stream().mapToLong(Outcome.Measured::compiled).average().orElse(0));
  }

  /** Tenon's failed compilations, in all runs. */
  long failed() {
    return runs.stream().mapToLong(Outcome.Measured::failed).sum();
  }
}
