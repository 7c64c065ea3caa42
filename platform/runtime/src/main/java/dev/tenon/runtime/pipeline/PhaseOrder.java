package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.pipeline.Generation.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Follows the IR's properties down a pipeline, and refuses a step that lacks one it requires. */
final class PhaseOrder {
  private final Catalog catalog;
  private final Map<String, String> brokenBy = new HashMap<>();
  private Set<String> held = Set.of(Description.EMPTY);

  private PhaseOrder(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Checks the manifest's phases, then what the host and the target need at the end. */
  static void check(
      Manifest manifest,
      List<Step<Phase>> steps,
      Catalog catalog,
      Description target,
      Set<String> hostNeeds) {
    PhaseOrder order = new PhaseOrder(catalog);
    for (int i = 0; i < steps.size(); i++) {
      order.pass(steps.get(i), manifest.phases().get(i).where());
    }
    order.require(hostNeeds, "the host", manifest.where());
    order.require(target.requires(), "the target '" + target.name() + "'", manifest.where());
  }

  private void pass(Step<Phase> step, String where) {
    require(step.plugin().description().requires(), "'" + step.id() + "'", where);
    for (String property : held) {
      if (!step.properties().contains(property)) {
        brokenBy.put(property, step.id());
      }
    }
    held = step.properties();
  }

  private void require(Set<String> properties, String who, String where) {
    for (String property : new TreeSet<>(properties)) {
      if (!held.contains(property)) {
        throw new InputException(
            where, who + " needs IR that is '" + property + "', " + advice(property));
      }
    }
  }

  private String advice(String property) {
    String breaker = brokenBy.get(property);
    if (breaker != null) {
      return "which it no longer is after '" + breaker + "'";
    }
    StringJoiner providers = new StringJoiner("' or '", "so put '", "' before it");
    providers.setEmptyValue("which no installed phase provides");
    for (Phase phase : catalog.phases()) {
      if (phase.description().provides().contains(property)) {
        providers.add(phase.description().name());
      }
    }
    return providers.toString();
  }
}
