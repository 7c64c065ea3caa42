package dev.tenon.runtime.pipeline;

import static dev.tenon.platform.Json.object;

import dev.tenon.platform.Json;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.manifest.Limits;
import dev.tenon.runtime.manifest.ManifestReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The JSON Schema of manifests, made from what the plug-ins declare.
 *
 * <p>It accepts whatever could be valid. A name that it does not know may come from a bundle or be
 * an id, so known names are offered but not demanded. The options of known names are checked.
 */
public final class Schema {
  private static final String DECIMAL = "^[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?$";
  private static final Map<String, Object> TEXT = object("type", List.of("string", "number"));

  private final Map<String, Description> phases = new TreeMap<>();
  private final Map<String, Description> passes = new TreeMap<>();
  private final Map<String, Description> targets = new TreeMap<>();
  private final Set<String> cpus = new TreeSet<>(Set.of(Resolver.NATIVE));
  private final Collection<String> pipelines;

  private Schema(Catalog catalog, Collection<String> pipelines) {
    this.pipelines = pipelines;
    for (Phase phase : catalog.allPhases()) {
      phases.merge(phase.description().name(), phase.description(), Schema::withOptionsOfBoth);
    }
    for (Target target : catalog.targets().values()) {
      targets.put(target.description().name(), target.description());
      cpus.addAll(target.cpus().keySet());
      for (Pass pass : catalog.passes(target).values()) {
        passes.put(pass.description().name(), pass.description());
      }
    }
  }

  /** A manifest does not say for which host it is, so it may mean either one's phase. */
  private static Description withOptionsOfBoth(Description one, Description other) {
    return one.withOptions(
        Stream.concat(one.options().stream(), other.options().stream()).toArray(Option<?>[]::new));
  }

  /**
   * Writes the schema as JSON.
   *
   * @param pipelines the names of the shipped manifests
   */
  public static String write(Catalog catalog, Collection<String> pipelines) {
    return Json.write(new Schema(catalog, pipelines).root());
  }

  private Map<String, Object> root() {
    Map<String, Object> keys = new LinkedHashMap<>();
    int version = ManifestReader.VERSION;
    keys.put("version", object("enum", List.of(version, String.valueOf(version))));
    keys.put("bundles", about("Jars to install, relative to this file.", list(bundle())));
    keys.putAll(pipelineKeys());
    keys.put("methods", about("Other pipelines for some methods. The first wins.", list(rule())));

    Map<String, Object> root =
        object("$schema", "http://json-schema.org/draft-07/schema#", "title", "Tenon manifest");
    root.putAll(pipeline(keys, "version"));
    root.put(
        "definitions",
        object(
            "phases", list(phaseEntry()),
            "target", target(),
            "insert", list(insertion()),
            "options", tunings(),
            "pipeline", suggest(pipelines)));
    return root;
  }

  private Map<String, Object> pipelineKeys() {
    return object(
        "extends", reference("pipeline", "A shipped name, or a path relative to this file."),
        "phases", reference("phases", "The phases, in order."),
        "target", reference("target", "The back end. The default is this machine's."),
        "disable", about("Phases and passes to leave out.", list(suggest(steps().keySet()))),
        "insert", reference("insert", "Phases and passes to add."),
        "options", reference("options", "Options, by name or by id."));
  }

  private static Map<String, Object> pipeline(Map<String, Object> keys, String... required) {
    Map<String, Object> pipeline = mapping(keys, required);
    pipeline.put("anyOf", List.of(having("phases"), having("extends")));
    return pipeline;
  }

  private static Map<String, Object> bundle() {
    Map<String, Object> hash = object("type", "string", "pattern", "^[0-9a-fA-F]{64}$");
    return anyOf(TEXT, mapping(object("path", TEXT, "sha256", hash), "path"));
  }

  private Map<String, Object> rule() {
    Map<String, Object> pattern = object("type", "string", "pattern", ".::.");
    Map<String, Object> named = reference("pipeline", "A shipped name, or a path.");
    Map<String, Object> none =
        about("Leaves the methods to the JVM.", object("const", ManifestReader.NO_PIPELINE));
    return mapping(
        object(
            "match", about("package.Class::method, with * as wildcard.", pattern),
            "pipeline", anyOf(anyOf(none, named), pipeline(pipelineKeys()))),
        "match",
        "pipeline");
  }

  private Map<String, Object> phaseEntry() {
    Map<String, Object> repeat =
        mapping(
            object(
                "max", number("integer", 1, Limits.ROUNDS),
                "phases", reference("phases", "The phases of one round.")),
            "max",
            "phases");
    Map<String, Object> keys = optionsByName(phases, true);
    keys.put("repeat", about("Runs phases again while they change something.", repeat));
    return entry(phases, keys);
  }

  /** A name, or a mapping of one name to its options. */
  private static Map<String, Object> entry(Map<String, Description> known, Object keys) {
    return anyOf(
        suggest(known.keySet()),
        object("type", "object", "minProperties", 1, "maxProperties", 1, "properties", keys));
  }

  private Map<String, Object> target() {
    Map<String, Object> full =
        mapping(
            object(
                "name", suggest(targets.keySet()),
                "cpu", suggest(cpus),
                "options", object("type", List.of("object", "null")),
                "passes", list(entry(passes, optionsByName(passes, true)))));
    full.put("allOf", optionsBeside("name", targets));
    return anyOf(suggest(targets.keySet()), full);
  }

  private Map<String, Object> insertion() {
    Map<String, Object> name = suggest(steps().keySet());
    Map<String, Object> options = object("type", List.of("object", "null"));
    Map<String, Object> insertion =
        mapping(
            object("phase", name, "after", name, "before", name, "id", TEXT, "options", options),
            "phase");
    insertion.put("oneOf", List.of(having("after"), having("before")));
    insertion.put("allOf", optionsBeside("phase", steps()));
    return insertion;
  }

  private Map<String, Object> tunings() {
    Map<String, Description> subjects = steps();
    subjects.putAll(targets);
    return object("type", List.of("object", "null"), "properties", optionsByName(subjects, false));
  }

  private Map<String, Description> steps() {
    Map<String, Description> steps = new TreeMap<>(phases);
    steps.putAll(passes);
    return steps;
  }

  /** Conditions that check {@code options} against the plug-in that the key beside it names. */
  private static List<Object> optionsBeside(String key, Map<String, Description> known) {
    List<Object> conditions = new ArrayList<>();
    for (Description description : known.values()) {
      Map<String, Object> named = having(key);
      named.put("properties", object(key, object("const", description.name())));
      Map<String, Object> checked = object("options", options(description, false));
      conditions.add(object("if", named, "then", object("properties", checked)));
    }
    return conditions;
  }

  private static Map<String, Object> optionsByName(Map<String, Description> known, boolean id) {
    Map<String, Object> keys = new LinkedHashMap<>();
    known.forEach((name, description) -> keys.put(name, options(description, id)));
    return keys;
  }

  private static Map<String, Object> options(Description description, boolean id) {
    Map<String, Object> keys = new LinkedHashMap<>();
    if (id) {
      keys.put("id", about("Tells this use from others.", TEXT));
    }
    for (Option<?> option : description.options()) {
      Map<String, Object> declared = about(option.summary(), value(option));
      declared.put("default", option.defaultValue());
      keys.put(option.name(), declared);
    }
    Map<String, Object> options = about(description.summary(), mapping(keys));
    options.put("type", List.of("object", "null"));
    return options;
  }

  private static Map<String, Object> value(Option<?> option) {
    if (option.type() == Boolean.class) {
      return object("enum", List.of(true, false, "true", "false"));
    }
    if (option.type() == String.class) {
      return object("type", List.of("string", "number", "boolean"));
    }
    return number(
        option.type() == Integer.class ? "integer" : "number", option.min(), option.max());
  }

  /** The range of a quoted number is beyond a schema. JSON has no infinity. */
  private static Map<String, Object> number(String type, double min, double max) {
    return object(
        "type", List.of(type, "string"),
        "minimum", Math.max(min, -Double.MAX_VALUE),
        "maximum", Math.min(max, Double.MAX_VALUE),
        "pattern", DECIMAL);
  }

  private static Map<String, Object> suggest(Collection<String> names) {
    return names.isEmpty() ? TEXT : anyOf(object("enum", names), TEXT);
  }

  private static Map<String, Object> list(Map<String, Object> items) {
    return object("type", List.of("array", "null"), "maxItems", Limits.ITEMS, "items", items);
  }

  private static Map<String, Object> mapping(Map<String, Object> keys, String... required) {
    Map<String, Object> mapping =
        object("type", "object", "properties", keys, "additionalProperties", false);
    if (required.length > 0) {
      mapping.putAll(having(required));
    }
    return mapping;
  }

  private static Map<String, Object> having(String... keys) {
    return object("required", List.of(keys));
  }

  private static Map<String, Object> anyOf(Object one, Object other) {
    return object("anyOf", List.of(one, other));
  }

  private static Map<String, Object> reference(String definition, String description) {
    return about(description, object("$ref", "#/definitions/" + definition));
  }

  private static Map<String, Object> about(String description, Map<String, Object> schema) {
    Map<String, Object> described = object("description", description);
    described.putAll(schema);
    return described;
  }
}
