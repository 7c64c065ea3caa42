package dev.tenon.cli.bisect;

import static dev.tenon.platform.Json.quote;

import dev.tenon.platform.Json;
import dev.tenon.runtime.bisect.Sighting.Origin;
import dev.tenon.runtime.manifest.ManifestReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Rules to lay over the manifests that the command's JVMs are launched with. Every name is written
 * as a JSON string, which YAML reads as that text, in any locale.
 *
 * @param everywhere whether the steps that the rules leave out are left out for all other methods
 */
public record Workaround(List<Rule> rules, boolean everywhere) {
  static final Workaround NONE = new Workaround(List.of(), false);

  /**
   * What to do about one method.
   *
   * @param origins the pipelines that it would otherwise get
   * @param without the ids of the steps to leave out, or none to keep the method from Tenon
   */
  record Rule(String method, List<Origin> origins, List<String> without) {}

  /** The same with one more rule, which comes before the others. */
  Workaround with(Rule rule) {
    List<Rule> more = new ArrayList<>(rules);
    more.addFirst(rule);
    return new Workaround(List.copyOf(more), everywhere);
  }

  /** The steps that any rule leaves out. */
  List<String> steps() {
    return rules.stream().flatMap(rule -> rule.without().stream()).distinct().toList();
  }

  /** The text of each new manifest, by the one that it extends. */
  public Map<String, String> manifests() {
    Map<String, Draft> drafts = new LinkedHashMap<>();
    for (Rule rule : rules) {
      for (Origin origin : rule.origins()) {
        List<String> steps = rule.without().stream().filter(origin.optional()::contains).toList();
        if (rule.without().isEmpty() || !steps.isEmpty()) {
          drafts.computeIfAbsent(origin.manifest(), _ -> new Draft()).add(rule, origin, steps);
        }
      }
    }
    Map<String, String> texts = new LinkedHashMap<>();
    drafts.forEach((manifest, draft) -> texts.put(manifest, draft.text(manifest, everywhere)));
    return texts;
  }

  private static String list(List<String> steps) {
    return steps.stream().map(Json::quote).collect(Collectors.joining(", ", "[", "]"));
  }

  private static final class Draft {
    private final Map<String, String> pipelines = new LinkedHashMap<>();
    private final Set<String> mainSteps = new LinkedHashSet<>();

    /** Of two rules for a method, the first was made from what the second had left. */
    void add(Rule rule, Origin origin, List<String> steps) {
      boolean main = origin.keys().isEmpty();
      String base = main ? "extends: " + quote(origin.manifest()) : origin.keys();
      pipelines.putIfAbsent(
          rule.method(),
          steps.isEmpty()
              ? ManifestReader.NO_PIPELINE
              : "{" + base + ", disable: " + list(steps) + "}");
      if (main) {
        mainSteps.addAll(steps);
      }
    }

    String text(String manifest, boolean everywhere) {
      StringBuilder text = new StringBuilder("version: " + ManifestReader.VERSION + "\n");
      text.append("extends: ").append(quote(manifest)).append('\n');
      if (everywhere && !mainSteps.isEmpty()) {
        text.append("disable: ").append(list(List.copyOf(mainSteps))).append('\n');
      }
      text.append("methods:\n");
      pipelines.forEach(
          (method, pipeline) -> {
            text.append("  - match: ").append(quote(method)).append('\n');
            text.append("    pipeline: ").append(pipeline).append('\n');
          });
      return text.toString();
    }
  }
}
