package dev.tenon.runtime.manifest;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An item in a list of phases or passes. */
public sealed interface Entry {
  /**
   * One use of a phase, a pass or a target.
   *
   * @param id what tells it from other uses; its name unless the manifest gives one
   */
  record Use(String where, String name, String id, Map<String, Setting> options) implements Entry {
    /** A use with no id of its own and no options. */
    public static Use of(String where, String name) {
      return new Use(where, name, name, Map.of());
    }

    /** Whether this is its name or its id. */
    public boolean answersTo(String word) {
      return name.equals(word) || id.equals(word);
    }

    /** The same use with these options, and those that it had besides. */
    public Use with(Map<String, Setting> settings) {
      Map<String, Setting> merged = new LinkedHashMap<>(options);
      merged.putAll(settings);
      return new Use(where, name, id, merged);
    }
  }

  /** Runs the body up to {@code max} times, and no more once a round has changed nothing. */
  record Repeat(String where, int max, List<Entry> body) implements Entry {}

  /** Every use in the entries, in order. */
  static List<Use> uses(List<Entry> entries) {
    List<Use> uses = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry instanceof Repeat repeat) {
        uses.addAll(uses(repeat.body()));
      } else {
        uses.add((Use) entry);
      }
    }
    return uses;
  }

  /** Puts any number of entries in place of each use. A repetition of nothing is dropped. */
  static List<Entry> replace(List<Entry> entries, Function<Use, List<Entry>> replacement) {
    List<Entry> result = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry instanceof Repeat repeat) {
        List<Entry> body = replace(repeat.body(), replacement);
        if (!body.isEmpty()) {
          result.add(new Repeat(repeat.where(), repeat.max(), body));
        }
      } else {
        result.addAll(replacement.apply((Use) entry));
      }
    }
    return List.copyOf(result);
  }
}
