package dev.tenon.runtime;

import dev.tenon.plugin.Stress;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads {@code --stress} and {@code --stress-seed}, for a launch and for the commands alike. */
public final class StressOptions {
  private StressOptions() {}

  /**
   * The stress that the options ask for, or an {@link InputException}.
   *
   * @param lists the value of each {@code --stress}: kinds, with commas between them
   * @param seed null if none was given
   */
  public static Stress read(List<String> lists, @Nullable String seed) {
    if (lists.isEmpty()) {
      if (seed != null) {
        throw new InputException("--stress-seed", "needs --stress KINDS, such as --stress all");
      }
      return Stress.NONE;
    }
    Map<String, Set<Stress.Kind>> meanings = new LinkedHashMap<>();
    for (Stress.Kind kind : Stress.Kind.values()) {
      meanings.put(kind.word(), Set.of(kind));
    }
    meanings.put("all", EnumSet.allOf(Stress.Kind.class));
    Set<Stress.Kind> kinds = EnumSet.noneOf(Stress.Kind.class);
    for (String word : String.join(",", lists).split(",", -1)) {
      Set<Stress.Kind> meant = meanings.get(word.strip());
      if (meant == null) {
        throw new InputException("--stress", Names.unknown("kind", word, meanings.keySet()));
      }
      kinds.addAll(meant);
    }
    return new Stress(kinds, seed == null ? 0 : number(seed));
  }

  private static long number(String seed) {
    try {
      return Long.parseLong(seed);
    } catch (NumberFormatException malformed) {
      throw new InputException(
          "--stress-seed " + seed, "expected a whole number of up to 64 bits", malformed);
    }
  }
}
