package dev.tenon.runtime.manifest;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * Measures how deep and how large a document is with its aliases written out, and refuses it past
 * the limits. It works on the parser's events, because both the library and the readers of its
 * nodes recurse.
 */
final class Expansion {
  /** A node's size is the length of its text, plus one for itself and each node in it. */
  private static final class Extent {
    long size = 1;
    int height;
    boolean complete;
  }

  private final YamlFile yaml;
  private final Deque<Extent> open = new ArrayDeque<>();
  private final Map<Anchor, Extent> anchored = new HashMap<>();
  private long aliased;

  Expansion(YamlFile yaml) {
    this.yaml = yaml;
  }

  void add(Event event) {
    if (event instanceof CollectionStartEvent start) {
      Extent collection = begin(start);
      collection.height = 1;
      checkDepth(collection, event);
      open.push(collection);
    } else if (event instanceof CollectionEndEvent) {
      end(open.pop());
    } else if (event instanceof ScalarEvent scalar) {
      Extent text = begin(scalar);
      text.size += scalar.getValue().length();
      end(text);
    } else if (event instanceof AliasEvent alias) {
      repeat(alias);
    }
  }

  private Extent begin(NodeEvent event) {
    Extent extent = new Extent();
    event.getAnchor().ifPresent(anchor -> anchored.put(anchor, extent));
    return extent;
  }

  private void repeat(AliasEvent alias) {
    String name = "'*" + alias.getAlias().getValue() + "'";
    Extent original = anchored.get(alias.getAlias());
    if (original == null) {
      throw yaml.error(alias, name + " is no known alias; put text that starts with * in quotes");
    }
    if (!original.complete) {
      throw yaml.error(alias, "the alias " + name + " is inside what it stands for");
    }
    aliased += original.size;
    if (aliased > Limits.BYTES) {
      throw yaml.error(alias, "the aliases stand for more than 1 MB");
    }
    checkDepth(original, alias);
    end(original);
  }

  private void checkDepth(Extent extent, Event event) {
    if (open.size() + extent.height > Limits.DEPTH) {
      throw yaml.error(event, "nested more than " + Limits.DEPTH + " deep");
    }
  }

  private void end(Extent extent) {
    extent.complete = true;
    Extent parent = open.peek();
    if (parent != null) {
      parent.size += extent.size;
      parent.height = Math.max(parent.height, extent.height + 1);
    }
  }
}
