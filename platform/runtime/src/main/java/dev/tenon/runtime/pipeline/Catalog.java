package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The plug-ins that the installed bundles offer, by the names that manifests use. */
public final class Catalog {
  private final Map<String, Phase> phases = new TreeMap<>();
  private final Map<String, Target> targets = new TreeMap<>();
  private final List<Linkage> linkages;

  /** Refuses two phases, or two targets, of one name. */
  public Catalog(List<Phase> phases, List<Target> targets, List<Linkage> linkages) {
    for (Phase phase : phases) {
      add(this.phases, phase.description().name(), phase);
    }
    for (Target target : targets) {
      add(this.targets, target.description().name(), target);
    }
    this.linkages = List.copyOf(linkages);
  }

  Phase phase(String name, String where) {
    return find(phases, "phase", name, where);
  }

  Target target(String name, String where) {
    return find(targets, "target", name, where);
  }

  Linkage linkage(String host, String architecture, String where) {
    for (Linkage linkage : linkages) {
      if (linkage.host().equals(host) && linkage.architecture().equals(architecture)) {
        return linkage;
      }
    }
    throw new InputException(where, "no bundle links " + architecture + " code into " + host);
  }

  Iterable<Phase> phases() {
    return phases.values();
  }

  private static <T> void add(Map<String, T> plugins, String name, T plugin) {
    T other = plugins.put(name, plugin);
    if (other != null) {
      throw new InputException(
          plugin.getClass().getName(),
          "the name '" + name + "' is taken by " + other.getClass().getName());
    }
  }

  private static <T> T find(Map<String, T> plugins, String kind, String name, String where) {
    T plugin = plugins.get(name);
    if (plugin == null) {
      throw new InputException(where, Names.unknown(kind, name, plugins.keySet()));
    }
    return plugin;
  }
}
