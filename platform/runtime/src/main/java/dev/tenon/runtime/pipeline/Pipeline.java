package dev.tenon.runtime.pipeline;

import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Stress;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.manifest.Entry;
import dev.tenon.runtime.manifest.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one compilation goes through: phases, and then a target's passes. It is immutable. */
public final class Pipeline {
  /** A phase, or a repetition of stages. */
  sealed interface Stage {
    record Single(Step<Phase> step) implements Stage {}

    record Rounds(int max, List<Stage> body) implements Stage {}
  }

  private final Resolver resolver;
  private final Plan plan;
  private final List<Stage> stages;
  private final List<Step<Phase>> phases;
  private final Step<Target> target;
  private final Target configured;
  private final List<Step<Pass>> passes;
  private final Machine machine;
  private final @Nullable Linkage linkage;

  Pipeline(
      Resolver resolver,
      Plan plan,
      List<Stage> stages,
      Step<Target> target,
      List<Step<Pass>> passes,
      Machine machine,
      @Nullable Linkage linkage) {
    this.resolver = resolver;
    this.plan = plan;
    this.stages = stages;
    this.phases = flatten(stages);
    this.target = target;
    this.configured = configure(target, plan.target());
    this.passes = passes;
    this.machine = machine;
    this.linkage = linkage;
  }

  /** Each use of a phase once, in order. */
  public List<Step<Phase>> phases() {
    return phases;
  }

  /** Has each phase run on the function, in order and as often as the manifest repeats it. */
  public void forEachPhase(Function function, Consumer<Step<Phase>> run) {
    forEachPhase(stages, function, run);
  }

  private static void forEachPhase(
      List<Stage> stages, Function function, Consumer<Step<Phase>> run) {
    for (Stage stage : stages) {
      if (stage instanceof Stage.Rounds rounds) {
        repeat(rounds, function, run);
      } else {
        run.accept(((Stage.Single) stage).step());
      }
    }
  }

  private static void repeat(Stage.Rounds rounds, Function function, Consumer<Step<Phase>> run) {
    for (int round = 0; round < rounds.max(); round++) {
      long before = Fingerprint.of(function);
      forEachPhase(rounds.body(), function, run);
      if (Fingerprint.of(function) == before) {
        return;
      }
    }
  }

  public Step<Target> target() {
    return target;
  }

  /** The target to hand to steps. What it supports follows its options and the {@code cpu}. */
  public Target targetForSteps() {
    return machine == resolver.machine() ? configured : new Restricted(configured, machine);
  }

  private static Target configure(Step<Target> target, Entry.Use use) {
    try {
      return target.plugin().configured(target.options()::get);
    } catch (IllegalArgumentException e) {
      String where = culprit(target.plugin(), use);
      throw new InputException(where, "for '" + target.id() + "', " + e.getMessage(), e);
    }
  }

  /** Where the setting is that the target refuses by itself; or else where the target is named. */
  private static String culprit(Target target, Entry.Use use) {
    for (Map.Entry<String, Setting> setting : new TreeMap<>(use.options()).entrySet()) {
      try {
        target.configured(new Options(target.description(), Map.ofEntries(setting))::get);
      } catch (IllegalArgumentException refused) {
        return setting.getValue().where();
      }
    }
    return use.where();
  }

  public List<Step<Pass>> passes() {
    return passes;
  }

  /** The processor to compile for. */
  public Machine machine() {
    return machine;
  }

  /** The linkage between the host and the target. */
  public Linkage linkage() {
    if (linkage == null) {
      throw new IllegalStateException("there is no linkage without a host");
    }
    return linkage;
  }

  /** The names of its target, phases and passes. */
  public List<String> pluginNames() {
    List<String> names = new ArrayList<>(List.of(plan.target().name()));
    for (Entry.Use use : plan.uses()) {
      names.add(use.name());
    }
    return names;
  }

  /** Whether a phase or a pass has this id. */
  public boolean uses(String id) {
    return plan.uses().stream().anyMatch(use -> use.id().equals(id));
  }

  /**
   * The pipeline less the phases and passes with this id, which is itself if it has none. The
   * result is empty if what remains is no compiler.
   */
  public Optional<Pipeline> without(String id) {
    if (!uses(id)) {
      return Optional.of(this);
    }
    try {
      return Optional.of(
          resolver.resolve(plan.replace(use -> use.id().equals(id) ? List.of() : List.of(use))));
    } catch (InputException needed) {
      return Optional.empty();
    }
  }

  /**
   * The pipeline for one method under stress, which is itself if there is none. Whatever is made
   * from the result is under the same stress.
   *
   * @param method its full name
   */
  public Pipeline under(Stress stress, String method) {
    if (!stress.isOn()) {
      return this;
    }
    // The name of a hidden class ends in an address, which differs from run to run.
    Stress own = stress.derive(method.replaceAll("0x\\p{XDigit}+", ""));
    Resolver stressed = new Resolver(resolver.catalog(), resolver.machine(), resolver.host(), own);
    return stressed.resolve(
        own.has(Stress.Kind.PIPELINES) ? Variation.of(stressed, plan, target.plugin()) : plan);
  }

  /** What {@link #under} has put it under. */
  public Stress stress() {
    return resolver.stress();
  }

  /**
   * The options that replay its stress and, if they chose them, its phases as a manifest's list.
   */
  public String stressReport() {
    if (!stress().has(Stress.Kind.PIPELINES)) {
      return stress().toString();
    }
    StringJoiner list = new StringJoiner(", ", stress() + ", with phases: [", "]");
    for (Entry.Use use : Entry.uses(plan.phases())) {
      StringJoiner options = new StringJoiner(", ", ": {", "}").setEmptyValue("");
      new TreeMap<>(use.options())
          .forEach((name, value) -> options.add(name + ": " + value.text()));
      list.add(use.name() + options);
    }
    return list.toString();
  }

  List<Stage> stages() {
    return stages;
  }

  /** The processor as the manifest names it. */
  String cpu() {
    Setting cpu = resolver.cpuOf(plan, target.plugin());
    return cpu == null ? Resolver.NATIVE : cpu.text();
  }

  private static List<Step<Phase>> flatten(List<Stage> stages) {
    List<Step<Phase>> steps = new ArrayList<>();
    for (Stage stage : stages) {
      if (stage instanceof Stage.Rounds rounds) {
        steps.addAll(flatten(rounds.body()));
      } else {
        steps.add(((Stage.Single) stage).step());
      }
    }
    return List.copyOf(steps);
  }

  /** A target as phases see it when the manifest names a processor, whichever they ask about. */
  private record Restricted(Target target, Machine chosen) implements Target {
    @Override
    public int groupSize() {
      return target.groupSize();
    }

    @Override
    public Description description() {
      return target.description();
    }

    @Override
    public String architecture() {
      return target.architecture();
    }

    @Override
    public boolean supports(Op op, Kind kind, Machine machine) {
      return target.supports(op, kind, chosen);
    }

    @Override
    public Forms forms(Machine machine) {
      return target.forms(chosen);
    }

    @Override
    public List<Pass> passes() {
      return target.passes();
    }
  }
}
