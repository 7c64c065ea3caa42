package dev.tenon.runtime.manifest;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import dev.tenon.runtime.manifest.Entry.Repeat;
import dev.tenon.runtime.manifest.Entry.Use;
import dev.tenon.runtime.manifest.Layer.Insertion;
import dev.tenon.runtime.manifest.Layer.TargetChoice;
import dev.tenon.runtime.manifest.Layer.Tuning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Reads the keys that shape a pipeline. None of them refers to another file. */
final class LayerReader {
  private final YamlFile yaml;

  LayerReader(YamlFile yaml) {
    this.yaml = yaml;
  }

  Layer read(Mapping keys) {
    Node phases = keys.has("extends") ? keys.optional("phases") : keys.required("phases");
    Node target = keys.optional("target");
    List<Setting> disable = new ArrayList<>();
    for (Node name : keys.list("disable")) {
      disable.add(yaml.setting(name, "an item of 'disable'"));
    }
    List<Insertion> insert = new ArrayList<>();
    for (Node insertion : keys.list("insert")) {
      insert.add(insertion(insertion));
    }
    return new Layer(
        blamed(keys),
        phases == null ? null : entries(keys.list("phases"), 1),
        target == null ? null : target(target),
        List.copyOf(disable),
        List.copyOf(insert),
        tunings(keys.optional("options")));
  }

  /** A pipeline that lacks something most likely lost it to 'disable', or else never listed it. */
  private String blamed(Mapping keys) {
    for (String key : List.of("disable", "phases", "insert", "target")) {
      if (keys.has(key)) {
        return yaml.where(keys.required(key));
      }
    }
    return yaml.where(keys.required("extends"));
  }

  /** Reads a list whose items may already run {@code rounds} times. */
  private List<Entry> entries(List<Node> nodes, int rounds) {
    List<Entry> entries = new ArrayList<>();
    for (Node node : nodes) {
      Node repeat = node instanceof ScalarNode ? null : single(node).optional("repeat");
      entries.add(repeat == null ? use(node) : repeat(repeat, rounds));
    }
    return List.copyOf(entries);
  }

  private Repeat repeat(Node node, int outerRounds) {
    Mapping keys = yaml.mapping(node, "'repeat'").allowOnly("max", "phases");
    Setting written = keys.requiredSetting("max");
    int max = (int) written.number("max", 1, Limits.ROUNDS, true);
    if (max * outerRounds > Limits.ROUNDS) {
      throw written.error("nested repeats may make " + Limits.ROUNDS + " rounds in all");
    }
    Node list = keys.required("phases");
    List<Entry> body = entries(keys.list("phases"), max * outerRounds);
    if (body.isEmpty()) {
      throw yaml.error(list, "'repeat' has no phases");
    }
    return new Repeat(yaml.where(node), max, body);
  }

  private Use use(Node node) {
    if (node instanceof ScalarNode) {
      return Use.of(yaml.where(node), yaml.setting(node, "a phase").text());
    }
    Mapping entry = single(node);
    String name = entry.keys().getFirst().text();
    Map<String, Setting> options = options(entry.required(name), name);
    Setting id = options.remove("id");
    return new Use(yaml.where(node), name, id == null ? name : id.text(), options);
  }

  private Mapping single(Node node) {
    Mapping entry = yaml.mapping(node, "a phase with options");
    if (entry.keys().size() != 1) {
      throw yaml.error(node, "expected one phase, with its options indented below its name");
    }
    return entry;
  }

  private TargetChoice target(Node node) {
    if (node instanceof ScalarNode) {
      return new TargetChoice(
          yaml.where(node), yaml.setting(node, "'target'"), null, Map.of(), null);
    }
    Mapping keys = yaml.mapping(node, "'target'").allowOnly("name", "cpu", "options", "passes");
    List<Entry> passes = keys.has("passes") ? entries(keys.list("passes"), 1) : null;
    for (Entry pass : passes == null ? List.<Entry>of() : passes) {
      if (pass instanceof Repeat repeat) {
        throw new InputException(repeat.where(), "a target's passes cannot be repeated");
      }
    }
    return new TargetChoice(
        yaml.where(node),
        keys.setting("name"),
        keys.setting("cpu"),
        options(keys.optional("options"), "target"),
        passes);
  }

  private Insertion insertion(Node node) {
    Mapping keys =
        yaml.mapping(node, "an item of 'insert'")
            .allowOnly("phase", "after", "before", "id", "options");
    if (keys.has("after") == keys.has("before")) {
      throw yaml.error(node, "an insertion needs either 'after' or 'before'");
    }
    Setting name = keys.requiredSetting("phase");
    Setting id = keys.setting("id");
    Use use =
        new Use(
            name.where(),
            name.text(),
            (id == null ? name : id).text(),
            options(keys.optional("options"), name.text()));
    boolean after = keys.has("after");
    return new Insertion(use, keys.requiredSetting(after ? "after" : "before"), after);
  }

  private List<Tuning> tunings(@Nullable Node node) {
    List<Tuning> tunings = new ArrayList<>();
    if (node != null) {
      Mapping subjects = yaml.mapping(node, "'options'");
      for (Setting subject : subjects.keys()) {
        String name = subject.text();
        tunings.add(new Tuning(subject, options(subjects.required(name), name)));
      }
    }
    return List.copyOf(tunings);
  }

  private Map<String, Setting> options(@Nullable Node node, String owner) {
    Map<String, Setting> options = new LinkedHashMap<>();
    if (node != null) {
      Mapping entries = yaml.mapping(node, "the options of " + Names.quote(owner));
      for (Setting key : entries.keys()) {
        options.put(key.text(), new Setting(key.where(), entries.optionValue(key.text())));
      }
    }
    return options;
  }
}
