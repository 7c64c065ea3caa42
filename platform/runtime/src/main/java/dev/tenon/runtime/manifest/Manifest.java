package dev.tenon.runtime.manifest;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.manifest.Layer.TargetChoice;
import dev.tenon.runtime.manifest.Layer.Tuning;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A manifest with all that it refers to, as its authors wrote it. It is immutable and needs no file
 * once it is read. Each part has a {@code where} for error messages: a file with its line, or the
 * option that supplied it.
 *
 * @param layers the manifests that it extends, the farthest first, and then itself
 * @param rules in the order in which they are tried
 * @param bundles those of every layer and of every rule's pipeline
 * @param files every manifest file that was read, as an absolute path that may go through links
 * @param overrides from the command line; they reach the rules' pipelines too
 */
public record Manifest(
    List<Layer> layers,
    List<Rule> rules,
    List<Bundle> bundles,
    List<Path> files,
    List<Tuning> overrides) {

  /** Gives the methods that match a pattern another pipeline, or with no layers, none at all. */
  public record Rule(String where, String pattern, List<Layer> layers) {}

  /**
   * A jar to install.
   *
   * @param path absolute; it may go through links
   * @param sha256 the hash that the jar must have, in lower case
   */
  public record Bundle(String where, Path path, @Nullable String sha256) {}

  /** Just these phases, named on the command line. */
  public static Manifest ofPhases(String where, List<String> names) {
    List<Entry> uses = new ArrayList<>();
    for (String name : names) {
      uses.add(Entry.Use.of(where, name));
    }
    Layer layer = new Layer(where, List.copyOf(uses), null, List.of(), List.of(), List.of());
    return new Manifest(List.of(layer), List.of(), List.of(), List.of(), List.of());
  }

  /** Adds a jar that was given with {@code --bundle}. */
  public Manifest withBundle(Path jar) {
    Bundle bundle = new Bundle("--bundle", jar.toAbsolutePath(), null);
    return new Manifest(layers, rules, plus(bundles, bundle), files, overrides);
  }

  /** Chooses a target, for the rules' pipelines too, as a manifest that extends this would. */
  public Manifest withTarget(String where, String name) {
    return choosing(new TargetChoice(where, new Setting(where, name), null, Map.of(), null));
  }

  /** Chooses the target's processor in the same way. */
  public Manifest withCpu(String where, String name) {
    return choosing(new TargetChoice(where, null, new Setting(where, name), Map.of(), null));
  }

  private Manifest choosing(TargetChoice choice) {
    List<Rule> retargeted = new ArrayList<>();
    for (Rule rule : rules) {
      retargeted.add(new Rule(rule.where(), rule.pattern(), retarget(rule.layers(), choice)));
    }
    return new Manifest(
        retarget(layers, choice), List.copyOf(retargeted), bundles, files, overrides);
  }

  private static List<Layer> retarget(List<Layer> layers, TargetChoice choice) {
    return layers.isEmpty()
        ? layers
        : plus(layers, new Layer(choice.where(), null, choice, List.of(), List.of(), List.of()));
  }

  /** Adds {@code PHASE.OPTION=VALUE}. A phase's name reaches all its uses, and an id just one. */
  public Manifest override(String assignment) {
    String origin = "--set " + assignment;
    int equals = assignment.indexOf('=');
    int dot = assignment.lastIndexOf('.', equals);
    if (dot <= 0 || dot + 1 == equals) {
      throw new InputException(origin, "expected PHASE.OPTION=VALUE");
    }
    Tuning tuning =
        new Tuning(
            new Setting(origin, assignment.substring(0, dot)),
            Map.of(
                assignment.substring(dot + 1, equals),
                new Setting(origin, assignment.substring(equals + 1))));
    return new Manifest(layers, rules, bundles, files, plus(overrides, tuning));
  }

  static <T> List<T> plus(List<T> list, T last) {
    List<T> longer = new ArrayList<>(list);
    longer.add(last);
    return List.copyOf(longer);
  }
}
