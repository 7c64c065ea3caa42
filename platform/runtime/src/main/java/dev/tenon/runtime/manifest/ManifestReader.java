package dev.tenon.runtime.manifest;

import dev.tenon.runtime.manifest.Manifest.Setting;
import dev.tenon.runtime.manifest.Manifest.Use;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * Reads a manifest.
 *
 * <pre>
 * version: 1
 * phases:
 *   - NAME
 *   - NAME: {id: ID, OPTION: VALUE}
 * target: NAME            # or {name: NAME, options: {OPTION: VALUE}}
 * </pre>
 */
public final class ManifestReader {
  private static final String VERSION = "1";

  private final YamlFile yaml;
  private final Set<String> givenIds = new HashSet<>();

  private ManifestReader(Path file) {
    this.yaml = new YamlFile(file);
  }

  /** Reads the file, or throws an {@code InputException} that names the line at fault. */
  public static Manifest read(Path file) {
    return new ManifestReader(file).manifest();
  }

  private Manifest manifest() {
    Node root = yaml.root();
    Map<String, NodeTuple> keys = yaml.mapping(root, "a manifest");
    // A newer version explains unknown keys, and a misspelt key explains a missing version.
    if (keys.containsKey("version")) {
      checkVersion(yaml.required(keys, "version", root));
    }
    yaml.allowOnly(keys, List.of("version", "phases", "target"));
    if (!keys.containsKey("version")) {
      throw yaml.error(root, "'version: " + VERSION + "' is missing");
    }

    Node phaseList = yaml.required(keys, "phases", root);
    List<Use> phases = new ArrayList<>();
    for (Node entry : yaml.list(phaseList, "'phases'")) {
      phases.add(phase(entry));
    }
    NodeTuple target = keys.get("target");
    return new Manifest(
        yaml.where(phaseList),
        List.copyOf(phases),
        target == null ? null : target(target.getValueNode()));
  }

  private void checkVersion(Node node) {
    String version = yaml.text(node, "'version'");
    if (!version.equals(VERSION)) {
      throw yaml.error(node, "version '" + version + "' is unknown; this Tenon reads " + VERSION);
    }
  }

  private Use phase(Node node) {
    if (node instanceof ScalarNode) {
      return plainUse(node, "a phase");
    }
    Map<String, NodeTuple> entry = yaml.mapping(node, "a phase with options");
    if (entry.size() != 1) {
      throw yaml.error(node, "expected one phase, with its options indented below its name");
    }
    String name = entry.keySet().iterator().next();
    Map<String, Setting> options = options(yaml.required(entry, name, node), name);
    Setting id = options.remove("id");
    if (id != null && !givenIds.add(id.text())) {
      throw yaml.error(node, "duplicate id '" + id.text() + "'");
    }
    return new Use(yaml.where(node), name, id == null ? name : id.text(), options);
  }

  private Use target(Node node) {
    if (node instanceof ScalarNode) {
      return plainUse(node, "'target'");
    }
    Map<String, NodeTuple> keys = yaml.mapping(node, "'target'");
    yaml.allowOnly(keys, List.of("name", "options"));
    String name = yaml.text(yaml.required(keys, "name", node), "'name'");
    NodeTuple options = keys.get("options");
    return new Use(
        yaml.where(node),
        name,
        name,
        options == null ? Map.of() : options(options.getValueNode(), name));
  }

  private Use plainUse(Node node, String what) {
    String name = yaml.text(node, what);
    return new Use(yaml.where(node), name, name, Map.of());
  }

  private Map<String, Setting> options(Node node, String owner) {
    Map<String, Setting> options = new LinkedHashMap<>();
    for (Map.Entry<String, NodeTuple> entry :
        yaml.mapping(node, "the options of '" + owner + "'").entrySet()) {
      NodeTuple option = entry.getValue();
      String text = yaml.text(option.getValueNode(), "'" + entry.getKey() + "'");
      options.put(entry.getKey(), new Setting(yaml.where(option.getKeyNode()), text));
    }
    return options;
  }
}
