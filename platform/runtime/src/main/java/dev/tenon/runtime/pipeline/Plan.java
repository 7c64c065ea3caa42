package dev.tenon.runtime.pipeline;

import dev.tenon.runtime.manifest.Entry;
import dev.tenon.runtime.manifest.Entry.Use;
import dev.tenon.runtime.manifest.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline with nothing inherited or edited left, but with its names and options unchecked.
 *
 * @param where the place to blame for what the pipeline lacks as a whole
 * @param cpu null for the host's own
 */
record Plan(
    String where, List<Entry> phases, Use target, @Nullable Setting cpu, List<Entry> passes) {

  /** The phases, and then the passes. */
  List<Use> uses() {
    List<Use> uses = new ArrayList<>(Entry.uses(phases));
    uses.addAll(Entry.uses(passes));
    return uses;
  }

  /** Puts any number of entries in place of each phase and pass. */
  Plan replace(Function<Use, List<Entry>> replacement) {
    return new Plan(
        where, Entry.replace(phases, replacement), target, cpu, Entry.replace(passes, replacement));
  }

  Plan withTarget(Use other) {
    return new Plan(where, phases, other, cpu, passes);
  }
}
