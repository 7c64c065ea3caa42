package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.JitHost;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.manifest.Manifest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A manifest with every name resolved and every option checked. It is immutable, and a compilation
 * uses one from start to end.
 */
public final class Generation {
  /**
   * One use of a plug-in.
   *
   * @param properties those that the IR has after a phase; none after the target
   */
  record Step<T>(String id, T plugin, Options options, Set<String> properties) {}

  private final List<Step<Phase>> phases;
  private final Step<Target> target;
  private final @Nullable Linkage linkage;

  private Generation(List<Step<Phase>> phases, Step<Target> target, @Nullable Linkage linkage) {
    this.phases = phases;
    this.target = target;
    this.linkage = linkage;
  }

  /** Resolves a whole compiler for the host, or throws an {@code InputException}. */
  public static Generation resolve(Manifest manifest, Catalog catalog, JitHost host) {
    List<Step<Phase>> phases = resolvePhases(manifest, catalog, Description.EMPTY);
    Step<Target> target = resolveTarget(manifest, catalog, host.machine());
    PhaseOrder.check(manifest, phases, catalog, target.plugin().description(), host.requires());
    Linkage linkage = catalog.linkage(host.name(), host.machine().architecture(), manifest.where());
    return new Generation(phases, target, linkage);
  }

  /**
   * Resolves some phases to run on IR that came from elsewhere. That IR is only known to have code,
   * so the order is not checked; and with no host there is no linkage.
   */
  public static Generation fragment(Manifest manifest, Catalog catalog, Machine machine) {
    return new Generation(
        resolvePhases(manifest, catalog, Description.PARSED),
        resolveTarget(manifest, catalog, machine),
        null);
  }

  List<Step<Phase>> phases() {
    return phases;
  }

  Step<Target> target() {
    return target;
  }

  Linkage linkage() {
    if (linkage == null) {
      throw new IllegalStateException("there is no linkage without a host");
    }
    return linkage;
  }

  private static List<Step<Phase>> resolvePhases(
      Manifest manifest, Catalog catalog, String initialProperty) {
    Set<String> properties = new HashSet<>(Set.of(initialProperty));
    List<Step<Phase>> steps = new ArrayList<>();
    for (Manifest.Use use : manifest.phases()) {
      Phase phase = catalog.phase(use.name(), use.where());
      Description description = phase.description();
      properties.removeAll(description.breaks());
      properties.addAll(description.provides());
      Options options = new Options(description, use.options());
      steps.add(new Step<>(use.id(), phase, options, Set.copyOf(properties)));
    }
    return List.copyOf(steps);
  }

  private static Step<Target> resolveTarget(Manifest manifest, Catalog catalog, Machine machine) {
    Manifest.Use use = manifest.target();
    if (use == null) {
      String name = machine.architecture();
      use = new Manifest.Use(manifest.where(), name, name, Map.of());
    }
    Target target = catalog.target(use.name(), use.where());
    return new Step<>(use.id(), target, new Options(target.description(), use.options()), Set.of());
  }
}
