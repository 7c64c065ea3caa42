package dev.tenon.runtime.manifest;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Takes a YAML file apart. Each accessor insists on a shape, and names the line that lacks it. */
final class YamlFile {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_NESTING = 32;

  private final Path path;

  YamlFile(Path path) {
    this.path = path;
  }

  Node root() {
    byte[] bytes = bytes();
    LoadSettings settings = LoadSettings.builder().build();
    try {
      checkNesting(new Parse(settings).parseInputStream(new ByteArrayInputStream(bytes)));
      return new Compose(settings)
          .composeInputStream(new ByteArrayInputStream(bytes))
          .orElseThrow(() -> new InputException(path.toString(), "the file is empty"));
    } catch (MarkedYamlEngineException malformed) {
      String context = malformed.getContext();
      String problem = malformed.getProblem();
      throw new InputException(
          where(malformed.getProblemMark()),
          context == null || context.isEmpty() ? problem : context + ", " + problem,
          malformed);
    } catch (YamlEngineException malformed) {
      String problem =
          malformed.getCause() instanceof CharacterCodingException
              ? "this is not Unicode text; save it as UTF-8"
              : String.valueOf(malformed.getMessage());
      throw new InputException(path.toString(), problem, malformed);
    }
  }

  String where(Node node) {
    return where(node.getStartMark());
  }

  private String where(Optional<Mark> mark) {
    return mark.isPresent() ? path + ":" + (mark.get().getLine() + 1) : path.toString();
  }

  InputException error(Node node, String problem) {
    return new InputException(where(node), problem);
  }

  String text(Node node, String what) {
    if (!(node instanceof ScalarNode scalar)) {
      throw error(node, what + " must be a single value");
    }
    if (scalar.getValue().isEmpty()) {
      throw error(node, what + " is empty");
    }
    return scalar.getValue();
  }

  List<Node> list(Node node, String what) {
    if (node instanceof SequenceNode sequence) {
      return sequence.getValue();
    }
    throw error(node, what + " must be a list");
  }

  /** A mapping's entries by key, in order. A key with nothing after it has an empty mapping. */
  Map<String, NodeTuple> mapping(Node node, String what) {
    Map<String, NodeTuple> entries = new LinkedHashMap<>();
    if (node instanceof ScalarNode scalar && scalar.getValue().isEmpty()) {
      return entries;
    }
    if (!(node instanceof MappingNode mapping)) {
      throw error(node, what + " must have the form 'key: value'");
    }
    for (NodeTuple entry : mapping.getValue()) {
      String key = text(entry.getKeyNode(), "a key");
      if (entries.put(key, entry) != null) {
        throw error(entry.getKeyNode(), "duplicate key '" + key + "'");
      }
    }
    return entries;
  }

  void allowOnly(Map<String, NodeTuple> entries, List<String> keys) {
    for (Map.Entry<String, NodeTuple> entry : entries.entrySet()) {
      if (!keys.contains(entry.getKey())) {
        throw error(entry.getValue().getKeyNode(), Names.unknown("key", entry.getKey(), keys));
      }
    }
  }

  Node required(Map<String, NodeTuple> entries, String key, Node parent) {
    NodeTuple entry = entries.get(key);
    if (entry == null) {
      throw error(parent, "'" + key + "' is missing");
    }
    return entry.getValueNode();
  }

  private byte[] bytes() {
    try (InputStream input = Files.newInputStream(path)) {
      byte[] bytes = input.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InputException(path.toString(), "the file is larger than 1 MB");
      }
      return bytes;
    } catch (IOException cause) {
      throw InputException.of(path, cause);
    }
  }

  /** The library builds nodes by recursion, so the depth is checked on its events first. */
  private void checkNesting(Iterable<Event> events) {
    int depth = 0;
    for (Event event : events) {
      if (event instanceof CollectionEndEvent) {
        depth--;
      } else if (event instanceof CollectionStartEvent && ++depth > MAX_NESTING) {
        throw new InputException(
            where(event.getStartMark()), "nested more than " + MAX_NESTING + " deep");
      }
    }
  }
}
