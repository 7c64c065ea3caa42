package dev.tenon.plugin;

import java.util.List;
import java.util.Set;

/**
 * How a phase, a pass or a target is named in manifests, and where in a pipeline it may stand.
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

  /** The {@link CodeUnit} has machine IR, whose values have no registers yet. */
  public static final String SELECTED = "selected";

  /** Every value has its registers or stack slots, and the blocks are not ordered yet. */
  public static final String ALLOCATED = "allocated";

  /** The blocks of the machine IR are in their final order, and ready to encode. */
  public static final String LAID_OUT = "laid-out";

  /** The {@link CodeUnit} has its code. A target's passes must end with this property. */
  public static final String ENCODED = "encoded";

  /** A description with no options and no properties, to which the methods below add. */
  public static Description of(String name, String summary) {
    return new Description(name, summary, List.of(), Set.of(), Set.of(), Set.of());
  }

  /** A copy with these options, in place of any others. */
  public Description withOptions(Option<?>... declared) {
    return new Description(name, summary, List.of(declared), requires, provides, breaks);
  }

  /** A copy that requires just these properties. */
  public Description requiring(String... properties) {
    return new Description(name, summary, options, Set.of(properties), provides, breaks);
  }

  /** A copy that provides just these properties. */
  public Description providing(String... properties) {
    return new Description(name, summary, options, requires, Set.of(properties), breaks);
  }

  /** A copy that breaks just these properties. */
  public Description breaking(String... properties) {
    return new Description(name, summary, options, requires, provides, Set.of(properties));
  }
}
