package dev.tenon.runtime.manifest;

import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.Names;
import dev.tenon.runtime.manifest.Manifest.Bundle;
import dev.tenon.runtime.manifest.Manifest.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * Reads a manifest, and the manifests that {@code extends} and {@code methods} lead to. Each file
 * is read once.
 *
 * <p>A rule takes only the pipeline and the bundles of the manifest that it names, not its rules.
 * That manifest may therefore extend the one in which the rule stands.
 */
public final class ManifestReader {
  /** The only version of the format so far. */
  public static final int VERSION = 1;

  /** In place of a rule's pipeline, it keeps the methods from Tenon. */
  public static final String NO_PIPELINE = "none";

  private static final List<String> PIPELINE_KEYS =
      List.of("extends", "phases", "target", "disable", "insert", "options");
  private static final List<String> FILE_KEYS = List.of("version", "bundles", "methods");

  /** A file's top level, or a pipeline that is written out in a rule. */
  private record Source(YamlFile yaml, Mapping keys, Layer layer) {
    Source(YamlFile yaml, Mapping keys) {
      this(yaml, keys, new LayerReader(yaml).read(keys));
    }
  }

  private final Home home;
  private final Map<Path, Source> files = new LinkedHashMap<>();
  private final IdentityHashMap<Node, Source> writtenInPlace = new IdentityHashMap<>();
  private final List<Bundle> bundles = new ArrayList<>();

  private ManifestReader(Home home) {
    this.home = home;
  }

  /**
   * Reads the file, or throws an {@code InputException} that names the line at fault.
   *
   * @param home has the shipped manifests
   */
  public static Manifest read(Path file, Home home) {
    return new ManifestReader(home).manifest(file);
  }

  private Manifest manifest(Path file) {
    List<Source> chain = chain(source(file));
    List<Rule> rules = new ArrayList<>();
    for (Source source : chain) {
      for (Node rule : source.keys().list("methods")) {
        rules.add(rule(source.yaml(), rule));
      }
    }
    return new Manifest(
        layers(chain),
        List.copyOf(rules),
        List.copyOf(bundles),
        List.copyOf(files.keySet()),
        List.of());
  }

  private Source source(Path file) {
    Source source = files.get(file.toAbsolutePath());
    if (source == null) {
      YamlFile yaml = new YamlFile(file);
      source = new Source(yaml, topLevel(yaml));
      files.put(file.toAbsolutePath(), source);
      for (Node bundle : source.keys().list("bundles")) {
        bundles.add(bundle(yaml, bundle));
      }
    }
    return source;
  }

  private static Mapping topLevel(YamlFile yaml) {
    Node root = yaml.root();
    Mapping keys = yaml.mapping(root, "a manifest");
    // A newer version explains unknown keys, and a misspelt key explains a missing version.
    Setting version = keys.setting("version");
    if (version != null && !version.text().matches(VERSION + "(\\.0)?")) {
      throw version.error(
          "version " + Names.quote(version.text()) + " is unknown; this Tenon reads " + VERSION);
    }
    List<String> allowed = new ArrayList<>(FILE_KEYS);
    allowed.addAll(PIPELINE_KEYS);
    keys.allowOnly(allowed);
    if (version == null) {
      throw yaml.error(root, "'version: " + VERSION + "' is missing");
    }
    return keys;
  }

  /** The source and then those that it extends, the nearest first. */
  private List<Source> chain(Source first) {
    List<Source> chain = new ArrayList<>(List.of(first));
    while (chain.getLast().keys().has("extends")) {
      Setting base = chain.getLast().keys().requiredSetting("extends");
      if (chain.size() > Limits.DEPTH) {
        throw base.error("'extends' goes more than " + Limits.DEPTH + " deep");
      }
      Path file = locate(chain.getLast().yaml(), base);
      refuseCycle(chain, file, base);
      chain.add(source(file));
    }
    return chain;
  }

  private static void refuseCycle(List<Source> chain, Path next, Setting base) {
    StringJoiner cycle = new StringJoiner(" extends ");
    for (Source source : chain) {
      Path file = source.yaml().path();
      boolean wholeFile = source.keys().has("version");
      if (cycle.length() > 0 || (wholeFile && isSameFile(file, next))) {
        cycle.add(String.valueOf(file.getFileName()));
      }
    }
    if (cycle.length() > 0) {
      throw base.error("'extends' makes a cycle: " + cycle + " extends " + next.getFileName());
    }
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException cause) {
      throw InputException.of(one, cause);
    }
  }

  private static List<Layer> layers(List<Source> chain) {
    List<Layer> layers = new ArrayList<>();
    for (Source source : chain.reversed()) {
      layers.add(source.layer());
    }
    return List.copyOf(layers);
  }

  private Rule rule(YamlFile yaml, Node node) {
    Mapping keys = yaml.mapping(node, "an item of 'methods'").allowOnly("match", "pipeline");
    Setting pattern = keys.requiredSetting("match");
    MethodPatterns.check(pattern.where(), pattern.text());
    Node pipeline = keys.required("pipeline");
    if (pipeline instanceof ScalarNode name && name.getValue().equals(NO_PIPELINE)) {
      return new Rule(pattern.where(), pattern.text(), List.of());
    }
    Source source =
        pipeline instanceof ScalarNode
            ? source(locate(yaml, keys.requiredSetting("pipeline")))
            : writtenInPlace.computeIfAbsent(pipeline, _ -> inPlace(yaml, pipeline));
    return new Rule(pattern.where(), pattern.text(), layers(chain(source)));
  }

  private static Source inPlace(YamlFile yaml, Node pipeline) {
    return new Source(yaml, yaml.mapping(pipeline, "'pipeline'").allowOnly(PIPELINE_KEYS));
  }

  private static Bundle bundle(YamlFile yaml, Node node) {
    Setting path;
    Setting hash = null;
    if (node instanceof ScalarNode) {
      path = yaml.setting(node, "an item of 'bundles'");
    } else {
      Mapping keys = yaml.mapping(node, "an item of 'bundles'").allowOnly("path", "sha256");
      path = keys.requiredSetting("path");
      hash = keys.setting("sha256");
    }
    return new Bundle(path.where(), beside(yaml, path).toAbsolutePath(), pin(hash));
  }

  private static @Nullable String pin(@Nullable Setting hash) {
    if (hash == null) {
      return null;
    }
    if (!hash.text().matches("\\p{XDigit}{64}")) {
      throw hash.mustBe("sha256", "64 hexadecimal digits");
    }
    return hash.text().toLowerCase(Locale.ROOT);
  }

  /** The manifest meant by a shipped name, or else by a path. */
  private Path locate(YamlFile from, Setting reference) {
    String name = reference.text();
    boolean bare = !name.contains("/") && !name.contains(".");
    Map<String, Path> shipped = bare ? home.pipelines() : Map.of();
    Path file = shipped.getOrDefault(name, beside(from, reference));
    if (Files.isRegularFile(file)) {
      return file;
    }
    throw reference.error(
        bare
            ? Names.unknown("pipeline", name, shipped.keySet())
            : "there is no file " + Names.quote(file.toString()));
  }

  private static Path beside(YamlFile yaml, Setting path) {
    try {
      return yaml.path().resolveSibling(path.text());
    } catch (InvalidPathException cause) {
      throw InputException.of(path.where(), cause);
    }
  }
}
