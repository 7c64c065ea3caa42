package dev.tenon.runtime.manifest;

import dev.tenon.runtime.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** The entries of a YAML mapping, in order. No key comes twice. */
final class Mapping {
  private final YamlFile yaml;
  private final Node node;
  private final List<Setting> keys = new ArrayList<>();
  private final Map<String, Node> values = new LinkedHashMap<>();

  Mapping(YamlFile yaml, Node node, List<NodeTuple> entries) {
    this.yaml = yaml;
    this.node = node;
    for (NodeTuple entry : entries) {
      Setting key = yaml.setting(entry.getKeyNode(), "a key");
      if (values.put(key.text(), entry.getValueNode()) != null) {
        throw key.error("duplicate key " + Names.quote(key.text()));
      }
      keys.add(key);
    }
  }

  List<Setting> keys() {
    return keys;
  }

  Mapping allowOnly(String... allowed) {
    return allowOnly(List.of(allowed));
  }

  Mapping allowOnly(List<String> known) {
    for (Setting key : keys) {
      if (!known.contains(key.text())) {
        throw key.error(Names.unknown("key", key.text(), known));
      }
    }
    return this;
  }

  boolean has(String key) {
    return values.containsKey(key);
  }

  @Nullable Node optional(String key) {
    return values.get(key);
  }

  Node required(String key) {
    Node value = values.get(key);
    if (value == null) {
      throw yaml.error(node, "'" + key + "' is missing");
    }
    return value;
  }

  @Nullable Setting setting(String key) {
    return has(key) ? requiredSetting(key) : null;
  }

  Setting requiredSetting(String key) {
    return yaml.setting(required(key), Names.quote(key));
  }

  /** Unlike a name, an option's value may be the empty text, if it is written in quotes. */
  String optionValue(String key) {
    return required(key) instanceof ScalarNode scalar && !scalar.isPlain()
        ? scalar.getValue()
        : requiredSetting(key).text();
  }

  /** The items under a key, which are none if the key is absent. */
  List<Node> list(String key) {
    return has(key) ? yaml.list(required(key), "'" + key + "'") : List.of();
  }
}
