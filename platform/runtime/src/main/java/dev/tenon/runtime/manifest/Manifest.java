package dev.tenon.runtime.manifest;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline as its author wrote it. Each part has a {@code where} for error messages: a file with
 * its line, or the option that supplied it.
 *
 * @param target null for this machine's
 */
public record Manifest(String where, List<Use> phases, @Nullable Use target) {
  /**
   * One use of a phase or a target.
   *
   * @param id what tells it from other uses; its name unless the manifest gives one
   */
  public record Use(String where, String name, String id, Map<String, Setting> options) {
    Use with(String option, Setting setting) {
      Map<String, Setting> changed = new LinkedHashMap<>(options);
      changed.put(option, setting);
      return new Use(where, name, id, changed);
    }
  }

  /** An option's value. It stays text until its declaration says what type it has. */
  public record Setting(String where, String text) {}

  /**
   * Applies {@code PHASE.OPTION=VALUE}. A phase's name reaches all its uses, and an id just one.
   */
  public Manifest override(String assignment) {
    String origin = "--set " + assignment;
    int equals = assignment.indexOf('=');
    int dot = assignment.lastIndexOf('.', equals);
    if (dot <= 0 || dot + 1 == equals) {
      throw new InputException(origin, "expected PHASE.OPTION=VALUE");
    }
    String phase = assignment.substring(0, dot);
    String option = assignment.substring(dot + 1, equals);
    Setting setting = new Setting(origin, assignment.substring(equals + 1));

    List<Use> changed = new ArrayList<>();
    Set<String> known = new LinkedHashSet<>();
    for (Use use : phases) {
      known.add(use.name());
      known.add(use.id());
      boolean meant = use.name().equals(phase) || use.id().equals(phase);
      changed.add(meant ? use.with(option, setting) : use);
    }
    if (!known.contains(phase)) {
      throw new InputException(origin, "in this pipeline, " + Names.unknown("phase", phase, known));
    }
    return new Manifest(where, List.copyOf(changed), target);
  }
}
