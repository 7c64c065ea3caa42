package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Description;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.manifest.Entry;
import dev.tenon.runtime.manifest.Entry.Repeat;
import dev.tenon.runtime.manifest.Entry.Use;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows the IR's properties down a pipeline, and refuses a step that lacks one it requires. */
final class PhaseOrder {
  private final List<Description> installed;
  private final String where;
  private final boolean checking;
  private final Set<String> held = new HashSet<>();
  private final Map<String, Use> brokenBy = new HashMap<>();
  private final IdentityHashMap<Use, Set<String>> heldAfter = new IdentityHashMap<>();

  /**
   * Starts with one property.
   *
   * @param installed the phases and passes that could provide what is missing
   * @param where the file and line of the last edit to the steps
   * @param checking false to follow the properties but refuse nothing
   */
  PhaseOrder(List<Description> installed, String where, String initial, boolean checking) {
    this.installed = installed;
    this.where = where;
    this.checking = checking;
    held.add(initial);
  }

  void follow(List<Entry> entries, Function<Use, Description> descriptions) {
    follow(entries, descriptions, "");
  }

  /** Every round after the first starts with the same properties, so two rounds tell all. */
  private void follow(List<Entry> entries, Function<Use, Description> descriptions, String round) {
    for (Entry entry : entries) {
      if (entry instanceof Repeat repeat) {
        follow(repeat.body(), descriptions, round);
        if (repeat.max() > 1) {
          follow(repeat.body(), descriptions, "when it is repeated, ");
        }
      } else {
        pass((Use) entry, descriptions.apply((Use) entry), round);
      }
    }
  }

  private void pass(Use use, Description description, String round) {
    String missing = firstMissing(description.requires());
    if (missing != null) {
      throw misplaced(use, missing, round);
    }
    for (String property : description.breaks()) {
      if (held.remove(property)) {
        brokenBy.put(property, use);
      }
    }
    held.addAll(description.provides());
    heldAfter.computeIfAbsent(use, _ -> new HashSet<>(held)).retainAll(held);
  }

  /** The properties that hold after a use that was followed, in whichever round. */
  Set<String> after(Use use) {
    return Set.copyOf(Objects.requireNonNull(heldAfter.get(use)));
  }

  /** Refuses the pipeline as a whole unless the properties hold at this point. */
  void require(Set<String> properties, String who) {
    String missing = firstMissing(properties);
    if (missing != null) {
      throw refusal(where, who, missing);
    }
  }

  private @Nullable String firstMissing(Set<String> properties) {
    TreeSet<String> missing = new TreeSet<>(properties);
    missing.removeAll(held);
    return checking ? missing.pollFirst() : null;
  }

  /** If the use is inherited, the fault is more likely that of an edit than its own. */
  private InputException misplaced(Use use, String missing, String round) {
    String who = round + "'" + use.id() + "'";
    if (!isInherited(use)) {
      return refusal(use.where(), who, missing);
    }
    Use breaker = brokenBy.get(missing);
    String edit = breaker == null || isInherited(breaker) ? where : breaker.where();
    return refusal(edit, who + " (from " + use.where() + ")", missing);
  }

  private boolean isInherited(Use use) {
    return !use.where().startsWith(where.substring(0, where.lastIndexOf(':') + 1));
  }

  private InputException refusal(String place, String who, String missing) {
    return new InputException(
        place, who + " needs IR that is '" + missing + "', " + advice(missing));
  }

  private String advice(String property) {
    StringJoiner providers = new StringJoiner("' or '", "'", "'").setEmptyValue("");
    for (Description description : installed) {
      if (description.provides().contains(property)) {
        providers.add(description.name());
      }
    }
    Use breaker = brokenBy.get(property);
    if (breaker != null) {
      String source = providers.length() == 0 ? "" : "; " + providers + " provides it";
      return "which it no longer is after '" + breaker.id() + "'" + source;
    }
    return providers.length() == 0
        ? "which no installed phase provides"
        : "so put " + providers + " before it";
  }
}
