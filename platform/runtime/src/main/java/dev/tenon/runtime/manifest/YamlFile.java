package dev.tenon.runtime.manifest;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Takes a YAML file apart. Each accessor insists on a shape, and names the line that lacks it. */
final class YamlFile {
  /** The ways in which people and tools write that a key has no value. */
  private static final List<String> NOTHING = List.of("", "null", "~");

  private final Path path;

  YamlFile(Path path) {
    this.path = path;
  }

  Path path() {
    return path;
  }

  Node root() {
    byte[] bytes = bytes();
    LoadSettings settings =
        LoadSettings.builder().setMaxAliasesForCollections(Integer.MAX_VALUE).build();
    try {
      new Parse(settings)
          .parseInputStream(new ByteArrayInputStream(bytes))
          .forEach(new Expansion(this)::add);
      return new Compose(settings)
          .composeInputStream(new ByteArrayInputStream(bytes))
          .orElseThrow(() -> new InputException(path.toString(), "the file is empty"));
    } catch (MarkedYamlEngineException malformed) {
      throw new InputException(where(malformed.getProblemMark()), explain(malformed), malformed);
    } catch (YamlEngineException malformed) {
      String problem =
          malformed.getCause() instanceof CharacterCodingException
              ? "this is not Unicode text; save it as UTF-8"
              : String.valueOf(malformed.getMessage());
      throw new InputException(path.toString(), problem, malformed);
    }
  }

  private static String explain(MarkedYamlEngineException malformed) {
    String context = malformed.getContext();
    String problem = malformed.getProblem();
    return (context == null || context.isEmpty() ? problem : context + ", " + problem)
        + malformed.getProblemMark().map(YamlFile::unseenBefore).orElse("");
  }

  /** An odd space often makes the parser stumble only on a later line. */
  private static String unseenBefore(Mark mark) {
    int[] buffer = mark.getBuffer();
    int line = mark.getLine() + 1;
    for (int i = Math.min(mark.getPointer(), buffer.length) - 1; i >= 0; i--) {
      String remark = Names.unseen("line " + line, Character.toString(buffer[i]));
      if (!remark.isEmpty()) {
        return remark;
      }
      if (buffer[i] == '\n') {
        line--;
      }
    }
    return "";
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

  InputException error(Event event, String problem) {
    return new InputException(where(event.getStartMark()), problem);
  }

  Setting setting(Node node, String what) {
    if (!(node instanceof ScalarNode scalar)) {
      throw error(node, what + " must be a single value");
    }
    if (scalar.getValue().isEmpty()) {
      throw error(node, what + " is empty");
    }
    return new Setting(where(node), scalar.getValue());
  }

  /** A key with nothing after it has an empty list. */
  List<Node> list(Node node, String what) {
    if (node instanceof SequenceNode sequence) {
      return bounded(sequence.getValue(), node, what);
    }
    requireNothing(node, what + " must be a list");
    return List.of();
  }

  /** A key with nothing after it has an empty mapping. */
  Mapping mapping(Node node, String what) {
    if (node instanceof MappingNode mapping) {
      return new Mapping(this, node, bounded(mapping.getValue(), node, what));
    }
    requireNothing(node, what + " must have the form 'key: value'");
    return new Mapping(this, node, List.of());
  }

  private void requireNothing(Node node, String problem) {
    if (!(node instanceof ScalarNode scalar)) {
      throw error(node, problem);
    }
    if (!NOTHING.contains(scalar.getValue())) {
      throw error(node, problem + Names.unseen("it", scalar.getValue()));
    }
  }

  private <T> List<T> bounded(List<T> items, Node node, String what) {
    if (items.size() > Limits.ITEMS) {
      throw error(node, what + " has more than " + Limits.ITEMS + " items");
    }
    return items;
  }

  private byte[] bytes() {
    try (InputStream input = Files.newInputStream(path)) {
      byte[] bytes = input.readNBytes(Limits.BYTES + 1);
      if (bytes.length > Limits.BYTES) {
        throw new InputException(path.toString(), "the file is larger than 1 MB");
      }
      return bytes;
    } catch (IOException cause) {
      throw InputException.of(path, cause);
    }
  }
}
