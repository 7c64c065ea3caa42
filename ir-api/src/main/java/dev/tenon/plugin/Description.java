package dev.tenon.plugin;

import java.util.List;
import java.util.Set;

/**
 * How a phase or a target is named in manifests, and where in a pipeline it may stand.
 *
 * @param summary one sentence for users
 * @param requires properties that the IR must have before it runs
 * @param provides properties that the IR has afterwards
 * @param breaks properties that the IR no longer has afterwards; all others are kept
 */
public record Description(
    String name,
    String summary,
    List<Option<?>> options,
    Set<String> requires,
    Set<String> provides,
    Set<String> breaks) {

  /** A pipeline starts with this property alone: the function has no code yet. */
  public static final String EMPTY = "empty";

  /** The function has code, at whatever level. */
  public static final String PARSED = "parsed";

  /** The function has code, and Java ops may be built. */
  public static final String JAVA_LEVEL = "java-level";

  /** No Java op is left, and no safepoint may be added or moved. */
  public static final String LOWERED = "lowered";

  /** The target supports every instruction, and no refinement or guard result is left. */
  public static final String RESHAPED = "reshaped";

  /** A description with no options and no properties, to which the methods below add. */
  public static Description of(String name, String summary) {
    return new Description(name, summary, List.of(), Set.of(), Set.of(), Set.of());
  }

  public Description withOptions(Option<?>... declared) {
    return new Description(name, summary, List.of(declared), requires, provides, breaks);
  }

  public Description requiring(String... properties) {
    return new Description(name, summary, options, Set.of(properties), provides, breaks);
  }

  public Description providing(String... properties) {
    return new Description(name, summary, options, requires, Set.of(properties), breaks);
  }

  public Description breaking(String... properties) {
    return new Description(name, summary, options, requires, provides, Set.of(properties));
  }
}
