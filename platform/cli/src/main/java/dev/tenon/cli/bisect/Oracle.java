package dev.tenon.cli.bisect;

import dev.tenon.runtime.bisect.Experiment;
import dev.tenon.runtime.bisect.Sighting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells whether the command fails under an experiment. */
public interface Oracle {
  /**
   * How one run went.
   *
   * @param failure a few words, or null if it passed
   * @param output the last lines that it printed
   */
  record Outcome(@Nullable String failure, List<Sighting> sightings, String output) {
    boolean fails() {
      return failure != null;
    }
  }

  /** Runs the command once. */
  Outcome run(Experiment experiment);
}
