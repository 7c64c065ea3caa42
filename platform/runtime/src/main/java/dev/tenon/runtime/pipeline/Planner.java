package dev.tenon.runtime.pipeline;

import dev.tenon.plugin.Pass;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import dev.tenon.runtime.manifest.Entry;
import dev.tenon.runtime.manifest.Entry.Use;
import dev.tenon.runtime.manifest.Layer;
import dev.tenon.runtime.manifest.Layer.Insertion;
import dev.tenon.runtime.manifest.Layer.TargetChoice;
import dev.tenon.runtime.manifest.Layer.Tuning;
import dev.tenon.runtime.manifest.Limits;
import dev.tenon.runtime.manifest.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * Applies a manifest's layers, one over the other, to make a plan. Within a layer {@code phases}
 * and {@code target} come first, then {@code disable} and {@code insert}, then {@code options}.
 *
 * <p>Two uses may be equal in every respect, so they are told apart by identity.
 */
final class Planner {
  private final Catalog catalog;
  private final String architecture;

  Planner(Catalog catalog, String architecture) {
    this.catalog = catalog;
    this.architecture = architecture;
  }

  Plan plan(List<Layer> layers) {
    String where = layers.getFirst().where();
    for (Layer layer : layers) {
      where = layer.changesSteps() ? layer.where() : where;
    }
    Use target = Use.of(where, architecture);
    Plan plan = new Plan(where, List.of(), target, null, ownPasses(target));
    for (Layer layer : layers) {
      plan = edit(inherit(plan, layer), layer);
      checkIds(plan);
      plan = tune(plan, layer.options());
    }
    return plan;
  }

  /** Sets the options wherever the subject is, if anywhere. */
  static Plan tune(Plan plan, Tuning tuning) {
    String subject = tuning.subject().text();
    Use target = plan.target();
    return plan.replace(use -> List.of(use.answersTo(subject) ? use.with(tuning.options()) : use))
        .withTarget(target.answersTo(subject) ? target.with(tuning.options()) : target);
  }

  /** What an id is given wins over what its phase is given, whichever is written first. */
  private static Plan tune(Plan plan, List<Tuning> tunings) {
    List<Tuning> byId = new ArrayList<>();
    Set<String> subjects = subjects(plan);
    Plan tuned = plan;
    for (Tuning tuning : tunings) {
      String subject = requireAmong(subjects, tuning.subject());
      if (plan.uses().stream().anyMatch(use -> use.name().equals(subject))) {
        tuned = tune(tuned, tuning);
      } else {
        byId.add(tuning);
      }
    }
    for (Tuning tuning : byId) {
      tuned = tune(tuned, tuning);
    }
    return tuned;
  }

  /** Whatever can be given options. */
  static Set<String> subjects(Plan plan) {
    Set<String> subjects = words(plan.uses());
    subjects.add(plan.target().name());
    return subjects;
  }

  static String requireAmong(Collection<String> known, Setting word) {
    if (!known.contains(word.text())) {
      throw word.error("in this pipeline, " + Names.unknown("phase", word.text(), known));
    }
    return word.text();
  }

  private static Set<String> words(List<Use> uses) {
    Set<String> words = new TreeSet<>();
    for (Use use : uses) {
      words.add(use.name());
      words.add(use.id());
    }
    return words;
  }

  /** Another target starts afresh. For the same one, a layer changes only what it mentions. */
  private Plan inherit(Plan base, Layer layer) {
    List<Entry> phases = Objects.requireNonNullElse(layer.phases(), base.phases());
    TargetChoice choice = layer.target();
    if (choice == null) {
      return new Plan(base.where(), phases, base.target(), base.cpu(), base.passes());
    }
    Setting name = choice.name();
    Use target = base.target();
    Setting cpu = base.cpu();
    List<Entry> passes = base.passes();
    if (name != null && !name.text().equals(target.name())) {
      catalog.target(name.text(), name.where());
      target = Use.of(name.where(), name.text());
      cpu = null;
      passes = ownPasses(target);
    }
    return new Plan(
        base.where(),
        phases,
        target.with(choice.options()),
        choice.cpu() == null ? cpu : choice.cpu(),
        Objects.requireNonNullElse(choice.passes(), passes));
  }

  /** The machine's target need not be installed, as long as a later layer chooses another. */
  private List<Entry> ownPasses(Use target) {
    List<Entry> passes = new ArrayList<>();
    if (catalog.targets().containsKey(target.name())) {
      for (Pass pass : catalog.target(target.name(), target.where()).passes()) {
        passes.add(Use.of(target.where(), pass.description().name()));
      }
    }
    return passes;
  }

  /** What is disabled leaves last, so that its replacement can be anchored on it. */
  private static Plan edit(Plan plan, Layer layer) {
    Set<Use> disabled = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Use> uses = checkSize(plan);
    Set<String> words = words(uses);
    for (Setting word : layer.disable()) {
      String name = requireAmong(words, word);
      uses.stream().filter(use -> use.answersTo(name)).forEach(disabled::add);
    }
    Plan edited = plan;
    IdentityHashMap<Use, Use> lastAfter = new IdentityHashMap<>();
    for (Insertion insertion : layer.insert()) {
      Use added = insertion.use();
      Use anchor = anchor(checkSize(edited), insertion.anchor(), disabled);
      if (insertion.after()) {
        // Several insertions after one anchor stay in the order in which they are written.
        Use previous = Objects.requireNonNullElse(lastAfter.put(anchor, added), anchor);
        edited = edited.replace(use -> use == previous ? List.of(use, added) : List.of(use));
      } else {
        edited = edited.replace(use -> use == anchor ? List.of(added, use) : List.of(use));
      }
    }
    return edited.replace(use -> disabled.contains(use) ? List.of() : List.of(use));
  }

  private static Use anchor(List<Use> uses, Setting word, Set<Use> disabled) {
    String name = requireAmong(words(uses), word);
    List<Use> named = uses.stream().filter(use -> use.answersTo(name)).toList();
    List<Use> enabled = named.stream().filter(use -> !disabled.contains(use)).toList();
    List<Use> candidates = enabled.isEmpty() ? named : enabled;
    if (candidates.size() > 1) {
      StringJoiner ids = new StringJoiner("', '", "an id ('", "') or a neighbour");
      ids.setEmptyValue("a neighbour, or give one use an id");
      candidates.stream().map(Use::id).filter(id -> !id.equals(name)).forEach(ids::add);
      throw word.error(
          "'%s' is ambiguous, since the pipeline uses it %d times; name %s"
              .formatted(name, candidates.size(), ids));
    }
    return candidates.getFirst();
  }

  private static List<Use> checkSize(Plan plan) {
    List<Use> uses = plan.uses();
    if (uses.size() > Limits.ITEMS) {
      throw new InputException(
          plan.where(), "the pipeline has more than " + Limits.ITEMS + " phases and passes");
    }
    return uses;
  }

  /** An id stands for one use, so it may be neither another id nor the name of anything in use. */
  private static void checkIds(Plan plan) {
    List<Use> uses = checkSize(plan);
    Map<String, Use> taken = new HashMap<>(Map.of(plan.target().name(), plan.target()));
    for (Use use : uses) {
      taken.putIfAbsent(use.name(), use);
    }
    for (Use use : uses) {
      Use other = use.id().equals(use.name()) ? null : taken.putIfAbsent(use.id(), use);
      if (other != null) {
        throw new InputException(
            use.where(),
            "duplicate id " + Names.quote(use.id()) + "; it is taken at " + other.where());
      }
    }
  }
}
