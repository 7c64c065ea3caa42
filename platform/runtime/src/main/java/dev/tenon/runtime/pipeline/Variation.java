package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Stress;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.manifest.Entry;
import dev.tenon.runtime.manifest.Entry.Use;
import dev.tenon.runtime.manifest.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes a random legal variation of a plan, from nothing but its phases' descriptions.
 *
 * <p>It tries some edits, each of which drops, repeats or moves one phase, and keeps those after
 * which every step still has the properties that it requires. Then it varies the options that the
 * manifest has left at their defaults. The target's passes stay as they are.
 */
final class Variation {
  private static final int EDITS_PER_PHASE = 2;

  /** A number grows at most this much. The top of a range may ask for hours of work. */
  private static final int MOST_GROWTH = 4;

  private static final int FRACTIONS = 64;

  private final Resolver resolver;
  private final Plan plan;
  private final Target target;
  private final Stress random;

  /** What the plan's phases take for granted, and what those who come after them need. */
  private final Set<String> given;

  private final Set<String> owed = new HashSet<>();

  private Variation(Resolver resolver, Plan plan, Target target) {
    this.resolver = resolver;
    this.plan = plan;
    this.target = target;
    random = resolver.stress().derive("pipeline");
    List<Description> phases = descriptions(Entry.uses(plan.phases()));
    given = takenForGranted(phases);
    if (resolver.host() != null) {
      List<Description> passes = new ArrayList<>();
      for (Use use : Entry.uses(plan.passes())) {
        passes.add(resolver.catalog().pass(use, target).description());
      }
      owed.addAll(takenForGranted(passes));
      owed.addAll(target.description().requires());
      owed.addAll(resolver.host().requires());
    }
  }

  /** Draws on the resolver's stress. */
  static Plan of(Resolver resolver, Plan plan, Target target) {
    return new Variation(resolver, plan, target).vary();
  }

  private Plan vary() {
    List<Use> uses = Entry.uses(plan.phases());
    for (int edits = random.nextInt(EDITS_PER_PHASE * uses.size() + 1); edits > 0; edits--) {
      List<Use> edited = edit(uses);
      if (!edited.isEmpty() && isLegal(edited)) {
        uses = edited;
      }
    }
    List<Entry> phases = new ArrayList<>();
    for (Use use : uses) {
      phases.add(varyOptions(use));
    }
    return new Plan(plan.where(), phases, plan.target(), plan.cpu(), plan.passes());
  }

  /** Fewer places are legal for a phase than not, so dropping is tried least. */
  private List<Use> edit(List<Use> uses) {
    List<Use> edited = new ArrayList<>(uses);
    int index = random.nextInt(uses.size());
    int choice = random.nextInt(6);
    if (choice < 3) {
      edited.remove(index);
    }
    if (choice > 0) {
      edited.add(random.nextInt(edited.size() + 1), uses.get(index));
    }
    return edited;
  }

  private boolean isLegal(List<Use> uses) {
    Set<String> held = new HashSet<>(given);
    for (Description phase : descriptions(uses)) {
      if (!held.containsAll(phase.requires())) {
        return false;
      }
      held.removeAll(phase.breaks());
      held.addAll(phase.provides());
    }
    return held.containsAll(owed);
  }

  /** The properties that some step requires and none before it provides. */
  private static Set<String> takenForGranted(List<Description> steps) {
    Set<String> granted = new HashSet<>();
    Set<String> provided = new HashSet<>();
    for (Description step : steps) {
      for (String property : step.requires()) {
        if (!provided.contains(property)) {
          granted.add(property);
        }
      }
      provided.addAll(step.provides());
    }
    return granted;
  }

  private List<Description> descriptions(List<Use> uses) {
    List<Description> descriptions = new ArrayList<>();
    for (Use use : uses) {
      descriptions.add(resolver.catalog().phase(use, target).description());
    }
    return descriptions;
  }

  /** Gives a new use even if nothing varies, since uses are told apart by identity. */
  private Use varyOptions(Use use) {
    Map<String, Setting> settings = new HashMap<>();
    Phase phase = resolver.catalog().phase(use, target);
    for (Option<?> option : phase.description().options()) {
      boolean free = option.type() != String.class && !use.options().containsKey(option.name());
      if (free && random.nextInt(3) == 0) {
        settings.put(option.name(), new Setting(use.where(), otherValue(option)));
      }
    }
    Use varied = use.with(settings);
    return resolver.objection(phase, varied) == null ? varied : use.with(Map.of());
  }

  private String otherValue(Option<?> option) {
    if (option.defaultValue() instanceof Boolean flag) {
      return Boolean.toString(!flag);
    }
    double usual = ((Number) option.defaultValue()).doubleValue();
    double reach = MOST_GROWTH * Math.max(1, Math.abs(usual));
    double least = Math.max(option.min(), -reach);
    double most = Math.min(option.max(), reach);
    double end = random.nextInt(2) == 0 ? least : most;
    // Half of the draws take the very end, where the mistakes are.
    double share = Math.min(1, (1.0 + random.nextInt(2 * FRACTIONS)) / FRACTIONS);
    double value = share == 1 ? end : Math.clamp(usual + share * (end - usual), least, most);
    return option.type() == Integer.class
        ? Long.toString(Math.round(value))
        : Double.toString(value);
  }
}
