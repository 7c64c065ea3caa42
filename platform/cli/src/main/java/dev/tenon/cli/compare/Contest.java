package dev.tenon.cli.compare;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Runs each contender once a round. The order rotates, so that none always runs first. A contender
 * drops out at its first spoiled run, and the contest ends when there is nothing left to compare.
 *
 * @param warmups rounds that come first and do not count
 */
public record Contest(Track track, Metric metric, int warmups, int rounds, PrintWriter progress) {
  /** The first contender is the baseline. */
  public Results hold(List<Contender> contenders) throws IOException, InterruptedException {
    Results results = new Results(contenders.stream().map(Standing::new).toList(), metric, rounds);
    for (int round = -warmups; round < rounds; round++) {
      List<Standing> order = new ArrayList<>(results.standings());
      Collections.rotate(order, -(round + warmups));
      for (Standing standing : order) {
        if (!results.canCompare()) {
          return results;
        }
        if (standing.isIn()) {
          run(standing, round);
        }
      }
    }
    return results;
  }

  /** Rounds below 0 are the warm-up. */
  private void run(Standing standing, int round) throws IOException, InterruptedException {
    progress.print(
        round < 0
            ? "warm-up " + (round + warmups + 1) + " of " + warmups
            : "round " + (round + 1) + " of " + rounds);
    progress.print(", " + standing.name() + " ... ");
    progress.flush();
    try {
      switch (track.run(standing.contender())) {
        case Outcome.Measured measured -> {
          progress.print(metric.show(measured.value()));
          if (round >= 0) {
            standing.add(measured);
          }
        }
        case Outcome.Spoiled spoiled -> {
          progress.print("not measured");
          standing.spoil(spoiled);
        }
      }
    } finally {
      progress.println();
    }
  }
}
