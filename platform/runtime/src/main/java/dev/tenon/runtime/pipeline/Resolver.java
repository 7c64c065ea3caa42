package dev.tenon.runtime.pipeline;

import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.platform.JitHost;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Host;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Phase.Objection;
import dev.tenon.plugin.Stress;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.Names;
import dev.tenon.runtime.manifest.Entry;
import dev.tenon.runtime.manifest.Entry.Repeat;
import dev.tenon.runtime.manifest.Entry.Use;
import dev.tenon.runtime.manifest.Setting;
import dev.tenon.runtime.pipeline.Pipeline.Stage;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes a pipeline of a plan: finds each name's plug-in, and checks the options and the order.
 *
 * @param host null for phases that run on IR from elsewhere. That IR is only known to have code, so
 *     the order is not checked, and there is no linkage.
 * @param stress of the one method that the pipelines are for; none for a generation's own
 */
record Resolver(Catalog catalog, Machine machine, @Nullable Host host, Stress stress) {
  /** The {@code cpu} that stands for the host's own. */
  static final String NATIVE = "native";

  Resolver(Catalog catalog, Machine machine, @Nullable Host host) {
    this(catalog, machine, host, Stress.NONE);
  }

  Pipeline resolve(Plan plan) {
    Use targetUse = plan.target();
    Target target = catalog.target(targetUse.name(), targetUse.where());
    // Mistakes within one entry are reported before those of the order.
    IdentityHashMap<Use, Options> options = new IdentityHashMap<>();
    for (Use use : Entry.uses(plan.phases())) {
      Phase phase = catalog.phase(use, target);
      options.put(use, new Options(phase.description(), use.options()));
      Objection objection = objection(phase, use);
      if (objection != null) {
        String name = objection.option().name();
        Setting setting = use.options().get(name);
        throw new InputException(
            setting == null ? use.where() : setting.where(),
            "for '" + use.name() + "', '" + name + "' " + objection.problem());
      }
    }
    for (Use use : Entry.uses(plan.passes())) {
      options.put(use, new Options(catalog.pass(use, target).description(), use.options()));
    }
    Options targetOptions = new Options(target.description(), targetUse.options());

    PhaseOrder order =
        new PhaseOrder(
            catalog.descriptions(target),
            plan.where(),
            host == null ? Description.PARSED : Description.EMPTY,
            host != null);
    order.follow(plan.phases(), use -> catalog.phase(use, target).description());
    Machine base = machineOf(target, targetUse);
    Linkage linkage = null;
    if (host != null) {
      order.require(host.requires(), "the host");
      linkage = catalog.linkage(host.name(), base.architecture(), plan.where());
    }
    Description description = target.description();
    order.require(description.requires(), "the target '" + targetUse.name() + "'");
    order.follow(plan.passes(), use -> catalog.pass(use, target).description());
    order.require(Set.of(Description.ENCODED), "the host");

    Steps steps = new Steps(options, order);
    List<Step<Pass>> passes = new ArrayList<>();
    for (Use use : Entry.uses(plan.passes())) {
      passes.add(steps.of(use, catalog.pass(use, target)));
    }
    return new Pipeline(
        this,
        plan,
        stages(plan.phases(), target, steps),
        new Step<>(targetUse.id(), target, targetOptions, Set.of()),
        List.copyOf(passes),
        processor(base, target, cpuOf(plan, target)),
        linkage);
  }

  /** What a phase has against the options of one of its uses, if anything. */
  @Nullable Objection objection(Phase phase, Use use) {
    return host == null
        ? null
        : phase.objection(new Options(phase.description(), use.options())::get, host);
  }

  private List<Stage> stages(List<Entry> entries, Target target, Steps steps) {
    List<Stage> stages = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry instanceof Repeat repeat) {
        stages.add(new Stage.Rounds(repeat.max(), stages(repeat.body(), target, steps)));
      } else {
        Use use = (Use) entry;
        stages.add(new Stage.Single(steps.of(use, catalog.phase(use, target))));
      }
    }
    return List.copyOf(stages);
  }

  /** What the checks have found out about each use. */
  private record Steps(IdentityHashMap<Use, Options> options, PhaseOrder order) {
    <T> Step<T> of(Use use, T plugin) {
      return new Step<>(
          use.id(), plugin, Objects.requireNonNull(options.get(use)), order.after(use));
    }
  }

  /**
   * The target chooses the machine, which is its least unless it is this one. A variant that names
   * no known architecture is taken to vary this machine's target.
   */
  private Machine machineOf(Target target, Use use) {
    String architecture = target.architecture();
    if (architecture.equals(machine.architecture())
        || !(host instanceof AheadOfTimeHost || catalog.links(architecture))) {
      return machine;
    }
    if (host instanceof JitHost) {
      throw new InputException(
          use.where(),
          "code for " + architecture + " cannot run here, on " + machine.architecture());
    }
    return new Machine(architecture, Set.of());
  }

  @Nullable Setting cpuOf(Plan plan, Target target) {
    String usual = host instanceof AheadOfTimeHost ? target.usualCpu() : null;
    return plan.cpu() == null && usual != null ? new Setting(plan.where(), usual) : plan.cpu();
  }

  /** Where the code is run here, a manifest can only choose a processor that has less. */
  private Machine processor(Machine base, Target target, @Nullable Setting cpu) {
    if (cpu == null || cpu.text().equals(NATIVE)) {
      return base;
    }
    Set<String> features = target.cpus().get(cpu.text());
    if (features == null) {
      Set<String> known = new TreeSet<>(target.cpus().keySet());
      known.add(NATIVE);
      throw cpu.error(Names.unknown("cpu", cpu.text(), known));
    }
    Set<String> missing = new TreeSet<>(features);
    missing.removeAll(base.features());
    if (!missing.isEmpty() && host instanceof JitHost) {
      throw cpu.error(
          "code for '"
              + cpu.text()
              + "' cannot run here, for want of "
              + String.join(", ", missing));
    }
    return new Machine(base.architecture(), features, base.vectorBytes());
  }
}
