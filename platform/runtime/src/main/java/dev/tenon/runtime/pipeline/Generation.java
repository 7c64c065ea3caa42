package dev.tenon.runtime.pipeline;

import dev.tenon.platform.JitHost;
import dev.tenon.platform.Json;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Host;
import dev.tenon.plugin.Machine;
import dev.tenon.runtime.Digest;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.manifest.Layer;
import dev.tenon.runtime.manifest.Layer.Tuning;
import dev.tenon.runtime.manifest.Manifest;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A manifest with every name resolved and every option checked. It is immutable, and a compilation
 * uses one of its pipelines from start to end.
 */
public final class Generation {
  /** The pipeline for the methods that match a pattern, or null if they are not compiled. */
  record Rule(String pattern, MethodPatterns methods, @Nullable Pipeline pipeline) {}

  private final Manifest manifest;
  private final Pipeline pipeline;
  private final List<Rule> rules = new ArrayList<>();

  private Generation(Manifest manifest, Resolver resolver) {
    this.manifest = manifest;
    IdentityHashMap<Layer, Plan> plans = plans(manifest, resolver);
    pipeline = resolver.resolve(Objects.requireNonNull(plans.get(manifest.layers().getLast())));
    IdentityHashMap<Plan, Pipeline> resolved = new IdentityHashMap<>();
    for (Manifest.Rule rule : manifest.rules()) {
      Plan plan = rule.layers().isEmpty() ? null : plans.get(rule.layers().getLast());
      Pipeline own = plan == null ? null : resolved.computeIfAbsent(plan, resolver::resolve);
      MethodPatterns methods = new MethodPatterns(rule.where(), List.of(rule.pattern()));
      rules.add(new Rule(rule.pattern(), methods, own));
    }
  }

  /** Resolves a whole compiler for the host, or throws an {@code InputException}. */
  public static Generation resolve(Manifest manifest, Catalog catalog, JitHost host) {
    return resolve(manifest, catalog, host, host.machine());
  }

  /** The same for code that is never run, and so may be for any machine. */
  public static Generation forSurvey(Manifest manifest, Catalog catalog, JitHost host) {
    record Surveying(String name, Set<String> requires, boolean hasCounters) implements Host {}
    Host surveying = new Surveying(host.name(), host.requires(), host.hasCounters());
    return resolve(manifest, catalog, surveying, host.machine());
  }

  /**
   * The same for any host.
   *
   * @param here the machine that a manifest means if it names no target and no processor
   */
  public static Generation resolve(Manifest manifest, Catalog catalog, Host host, Machine here) {
    return new Generation(manifest, new Resolver(catalog.forHost(host.name()), here, host));
  }

  /**
   * Resolves some phases to run on IR that came from elsewhere. That IR is only known to have code,
   * so the order is not checked; and with no host there is no linkage.
   */
  public static Pipeline fragment(Manifest manifest, Catalog catalog, Machine machine) {
    return new Generation(manifest, new Resolver(catalog.forHost(null), machine, null)).pipeline;
  }

  /** The plan of each pipeline, by its last layer, with the command line's overrides. */
  private static IdentityHashMap<Layer, Plan> plans(Manifest manifest, Resolver resolver) {
    Planner planner = new Planner(resolver.catalog(), resolver.machine().architecture());
    IdentityHashMap<Layer, Plan> plans = new IdentityHashMap<>();
    plans.put(manifest.layers().getLast(), planner.plan(manifest.layers()));
    for (Manifest.Rule rule : manifest.rules()) {
      if (!rule.layers().isEmpty()) {
        plans.computeIfAbsent(rule.layers().getLast(), _ -> planner.plan(rule.layers()));
      }
    }
    Set<String> subjects = new HashSet<>();
    for (Plan plan : plans.values()) {
      subjects.addAll(Planner.subjects(plan));
    }
    for (Tuning override : manifest.overrides()) {
      Planner.requireAmong(subjects, override.subject());
      plans.replaceAll((_, plan) -> Planner.tune(plan, override));
    }
    return plans;
  }

  /** What it was resolved from. */
  public Manifest manifest() {
    return manifest;
  }

  /** The pipeline of the methods that no rule matches. */
  public Pipeline pipeline() {
    return pipeline;
  }

  /**
   * The pipeline for a method's full name, which ends in its descriptor.
   *
   * @throws Declined if a rule keeps the method from being compiled
   */
  public Pipeline pipelineFor(String method) {
    for (Rule rule : rules) {
      if (rule.methods().match(method)) {
        Pipeline own = rule.pipeline();
        if (own == null) {
          throw new Declined("left out by a rule", false);
        }
        return own;
      }
    }
    return pipeline;
  }

  /** {@link #pipeline}, and then those of the rules, each once. */
  public List<Pipeline> pipelines() {
    Set<Pipeline> all = new LinkedHashSet<>(List.of(pipeline));
    for (Rule rule : rules) {
      if (rule.pipeline() != null) {
        all.add(rule.pipeline());
      }
    }
    return List.copyOf(all);
  }

  /** A manifest with the same meaning, which refers to no other and leaves nothing to a default. */
  public String text() {
    return ManifestWriter.write(ManifestWriter.root(manifest.bundles(), pipeline, rules));
  }

  /** What stands between the braces of a rule's {@code pipeline: {}} to spell this one out. */
  public static String keysOf(Pipeline pipeline) {
    String json = Json.write(ManifestWriter.pipeline(pipeline)).replaceAll("\n *", " ").strip();
    return json.substring(1, json.length() - 1).strip();
  }

  /** That of {@link #text}. It holds no plug-in. */
  public Digest digest() {
    Map<String, Object> root = ManifestWriter.root(manifest.bundles(), pipeline, rules);
    return new Digest(
        digest -> digest.update(ManifestWriter.write(root).getBytes(StandardCharsets.UTF_8)));
  }
}
