package dev.tenon.runtime.manifest;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one manifest says about the pipeline, on top of the manifest that it extends. Whatever is
 * null is inherited.
 *
 * @param where the place to blame for what the pipeline lacks as a whole
 * @param disable names and ids
 */
public record Layer(
    String where,
    @Nullable List<Entry> phases,
    @Nullable TargetChoice target,
    List<Setting> disable,
    List<Insertion> insert,
    List<Tuning> options) {

  /** Whether it says which steps there are, and not just how they are set. */
  public boolean changesSteps() {
    return phases != null || target != null || !disable.isEmpty() || !insert.isEmpty();
  }

  /** The value of {@code target}. */
  public record TargetChoice(
      String where,
      @Nullable Setting name,
      @Nullable Setting cpu,
      Map<String, Setting> options,
      @Nullable List<Entry> passes) {}

  /** Puts a use after or before the one that the anchor names. */
  public record Insertion(Entry.Use use, Setting anchor, boolean after) {}

  /** Options for whatever has the subject as its name or id. */
  public record Tuning(Setting subject, Map<String, Setting> options) {}
}
