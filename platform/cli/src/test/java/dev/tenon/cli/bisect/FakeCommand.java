package dev.tenon.cli.bisect;

import dev.tenon.runtime.Home;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.bisect.Experiment;
import dev.tenon.runtime.bisect.Sighting;
import dev.tenon.runtime.bisect.Sighting.Origin;
import dev.tenon.runtime.manifest.Layer;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.manifest.ManifestReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A command whose JVM compiles a list of methods, and reads manifests with the real reader. */
final class FakeCommand implements Oracle {
  static final List<String> STEPS = List.of("guest", "cleanup", "peel", "fold", "inline");

  final List<String> methods = new ArrayList<>();

  /** Is given the optional steps that each compiled method went through. */
  Predicate<Compiled> fails = _ -> false;

  /** Tells the methods that are not asked for, given those that have been compiled so far. */
  Map<String, Predicate<Compiled>> cold = Map.of();

  int runs;

  private final Path home;

  record Compiled(Map<String, List<String>> steps) {
    boolean has(String method) {
      return steps.containsKey(method);
    }

    boolean has(String method, String step) {
      return steps.getOrDefault(method, List.of()).contains(step);
    }
  }

  FakeCommand(Path home) throws IOException {
    this.home = home;
    Path shipped = Files.createDirectory(home.resolve("pipelines"));
    Files.writeString(shipped.resolve("default.yaml"), "version: 1\nphases: " + STEPS);
  }

  @Override
  public Outcome run(Experiment experiment) {
    runs++;
    Manifest manifest =
        read(experiment.manifests().getOrDefault("default", "version: 1\nextends: default"));
    Set<String> allowed = experiment.methods();
    Compiled compiled = new Compiled(new LinkedHashMap<>());
    List<Sighting> sightings = new ArrayList<>();
    for (String method : methods) {
      List<Layer> layers = layersFor(method, manifest);
      if ((allowed == null || allowed.contains(method))
          && !layers.isEmpty()
          && !cold.getOrDefault(method, _ -> false).test(compiled)) {
        List<String> steps = new ArrayList<>(STEPS);
        layers.getLast().disable().forEach(step -> steps.remove(step.text()));
        compiled.steps().put(method, steps);
        sightings.add(new Sighting(method, new Origin("default", "", STEPS, 1)));
      }
    }
    return new Outcome(fails.test(compiled) ? "status 1" : null, sightings, "last words");
  }

  private static List<Layer> layersFor(String method, Manifest manifest) {
    for (Manifest.Rule rule : manifest.rules()) {
      if (new MethodPatterns("", List.of(rule.pattern())).match(method)) {
        return rule.layers();
      }
    }
    return manifest.layers();
  }

  Manifest read(String text) {
    try {
      return ManifestReader.read(Files.writeString(home.resolve("m.yaml"), text), new Home(home));
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }
}
