package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import dev.tenon.runtime.manifest.Entry.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The plug-ins that the installed bundles offer, by the names that manifests use. */
public final class Catalog {
  private final Map<String, Phase> phases = new TreeMap<>();
  private final Map<String, Target> targets = new TreeMap<>();
  private final Map<String, Pass> passes = new TreeMap<>();
  private final List<Linkage> linkages;

  /** The phases of every host, where {@link #phases} has one of each name. */
  private final List<Phase> allPhases;

  /**
   * Refuses two plug-ins of one name.
   *
   * @param passes those that are offered as services. A target's own are known only with it, so
   *     different targets may name theirs alike.
   */
  public Catalog(
      List<Phase> phases, List<Target> targets, List<Pass> passes, List<Linkage> linkages) {
    Map<String, Object> taken = new HashMap<>();
    for (Phase phase : phases) {
      String name = phase.description().name();
      // Each host may have a phase of this name, but only one.
      boolean isOfAnotherHost =
          phase.host() != null
              && taken.get(name) instanceof Phase other
              && other.host() != null
              && phases.stream().filter(each -> isRival(each, phase)).count() == 1;
      if (!isOfAnotherHost) {
        this.phases.put(claim(taken, phase.description(), phase), phase);
      }
    }
    this.allPhases = List.copyOf(phases);
    for (Pass pass : passes) {
      this.passes.put(claim(taken, pass.description(), pass), pass);
    }
    for (Target target : targets) {
      this.targets.put(claim(taken, target.description(), target), target);
    }
    this.linkages = List.copyOf(linkages);
  }

  private static boolean isRival(Phase one, Phase other) {
    return one.description().name().equals(other.description().name())
        && Objects.equals(one.host(), other.host());
  }

  /** The same without the phases of other hosts; for null, without those of any. */
  Catalog forHost(@Nullable String host) {
    return new Catalog(
        allPhases.stream().filter(each -> each.host() == null || each.host().equals(host)).toList(),
        List.copyOf(targets.values()),
        List.copyOf(passes.values()),
        linkages);
  }

  /** Whether any phase, target or pass has the name. */
  public boolean has(String name) {
    return phases.containsKey(name)
        || targets.containsKey(name)
        || targets.values().stream().anyMatch(target -> passes(target).containsKey(name));
  }

  /** Those of every host, of which several may have one name. */
  List<Phase> allPhases() {
    return allPhases;
  }

  Map<String, Target> targets() {
    return Collections.unmodifiableMap(targets);
  }

  /** The passes that can be used with a target. Its own win over others of the same name. */
  Map<String, Pass> passes(Target target) {
    Map<String, Pass> usable = new TreeMap<>(passes);
    for (Pass pass : target.passes()) {
      usable.put(pass.description().name(), pass);
    }
    return usable;
  }

  /** Those of every phase, and of every pass that can be used with the target. */
  List<Description> descriptions(Target target) {
    List<Description> descriptions = new ArrayList<>();
    for (Phase phase : phases.values()) {
      descriptions.add(phase.description());
    }
    for (Pass pass : passes(target).values()) {
      descriptions.add(pass.description());
    }
    return descriptions;
  }

  Phase phase(Use use, Target target) {
    if (!phases.containsKey(use.name()) && passes(target).containsKey(use.name())) {
      throw new InputException(
          use.where(), "'" + use.name() + "' is a pass, so it belongs among the target's passes");
    }
    return find(phases, "phase", use.name(), use.where());
  }

  Pass pass(Use use, Target target) {
    Map<String, Pass> usable = passes(target);
    if (!usable.containsKey(use.name()) && phases.containsKey(use.name())) {
      throw new InputException(
          use.where(),
          "'" + use.name() + "' is a phase, so it must come before the target's passes");
    }
    return find(usable, "pass", use.name(), use.where());
  }

  /** The target of this name, or an error at a place. */
  public Target target(String name, String where) {
    return find(targets, "target", name, where);
  }

  /** Whether any host has a linkage for the architecture. */
  boolean links(String architecture) {
    return linkages.stream().anyMatch(linkage -> linkage.architecture().equals(architecture));
  }

  Linkage linkage(String host, String architecture, String where) {
    for (Linkage linkage : linkages) {
      if (linkage.host().equals(host) && linkage.architecture().equals(architecture)) {
        return linkage;
      }
    }
    throw new InputException(where, "no bundle links " + architecture + " code into " + host);
  }

  private static String claim(Map<String, Object> taken, Description description, Object plugin) {
    String name = description.name();
    Object other = taken.put(name, plugin);
    if (other != null) {
      throw new InputException(
          plugin.getClass().getName(),
          "the name '" + name + "' is taken by " + other.getClass().getName());
    }
    return name;
  }

  private static <T> T find(Map<String, T> plugins, String kind, String name, String where) {
    T plugin = plugins.get(name);
    if (plugin == null) {
      throw new InputException(where, Names.unknown(kind, name, plugins.keySet()));
    }
    return plugin;
  }
}
