package dev.tenon.target.gcn;

import dev.tenon.code.Listing;
import dev.tenon.code.MachineCode;
import dev.tenon.code.MachineIr;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Target;
import dev.tenon.target.gcn.allocate.Allocation;
import dev.tenon.target.gcn.improve.Improvement;
import dev.tenon.target.gcn.kernel.GcnOp;
import dev.tenon.target.gcn.lower.FarBranches;
import dev.tenon.target.gcn.lower.Lowering;
import dev.tenon.target.gcn.schedule.LoadScheduling;
import dev.tenon.target.gcn.select.Selector;
import dev.tenon.target.gcn.structure.Structure;
import dev.tenon.target.gcn.timing.NoOps;
import dev.tenon.target.gcn.timing.Waits;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.text.MirText;
import dev.tenon.target.gcnvalidator.ValidationPass;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Compiles kernels for AMD's GPUs of the GCN and CDNA families. */
@Component(service = Target.class)
public final class GcnTarget implements Target {
  /**
   * The function has the shape in which a wave can run it, and the unit has its {@link Structure}.
   */
  private static final String STRUCTURED = "structured";

  /** The kernel has only hardware instructions, and no waits yet. */
  private static final String EXPANDED = "expanded";

  /** It has its waits, and no no-ops yet. */
  private static final String AWAITED = "awaited";

  private static final int LARGEST_GROUP = 1024;

  private static final Option<Integer> GROUP_SIZE =
      Option.integer(
          "group-size",
          256,
          Chip.LANES,
          LARGEST_GROUP,
          "The work-items of a group: a multiple of 64.");

  private static final Description DESCRIPTION =
      Description.of(GcnOp.ARCHITECTURE, "Generates kernels for AMD GPUs.")
          .withOptions(GROUP_SIZE)
          .requiring(Description.LOWERED, Description.RESHAPED);

  private static final List<Pass> PASSES =
      List.of(
          Pass.of(
              Description.of(
                      "structuring",
                      "Orders the blocks for a wave, and finds where its lanes diverge.")
                  .requiring(Description.RESHAPED)
                  .providing(STRUCTURED)
                  .breaking(Description.RESHAPED),
              (unit, _) -> unit.put(Structure.class, Structure.of(unit.function()))),
          Pass.of(
              Description.of(
                      "selection",
                      "Chooses scalar and vector instructions, and the execution masks.")
                  .requiring(STRUCTURED)
                  .providing(Description.SELECTED)
                  .breaking(STRUCTURED),
              GcnTarget::select),
          Pass.of(
              Description.of("scheduling", "Issues loads early, where that costs no occupancy.")
                  .requiring(Description.SELECTED),
              (unit, context) ->
                  LoadScheduling.run(unit.get(Kernel.class), context.target().groupSize())),
          ValidationPass.ssa(),
          Allocation.pass(),
          ValidationPass.allocation(),
          step(
              Description.of("expansion", "Turns phis and pseudo instructions into hardware's.")
                  .requiring(Description.ALLOCATED)
                  .providing(EXPANDED)
                  .breaking(Description.ALLOCATED),
              Lowering::run),
          step(
              Description.of("waits", "Waits for each load before its registers are used.")
                  .requiring(EXPANDED)
                  .providing(AWAITED)
                  .breaking(EXPANDED),
              Waits::insert),
          step(
              Description.of("hazards", "Adds no-ops where the hardware has no interlock.")
                  .requiring(AWAITED)
                  .providing(Description.LAID_OUT)
                  .breaking(AWAITED),
              NoOps::insert),
          step(
              Description.of("far-branches", "Relays the branches that must go beyond their reach.")
                  .requiring(Description.LAID_OUT),
              FarBranches::relay),
          ValidationPass.code(),
          Pass.of(
              Description.of("encoding", "Hands the code to the writer of code objects.")
                  .requiring(Description.LAID_OUT, ValidationPass.VALIDATED)
                  .providing(Description.ENCODED)
                  .breaking(Description.LAID_OUT),
              GcnTarget::encode));

  /** A branch costs more than logic on lane masks. */
  private static final Forms FORMS =
      new Forms() {
        @Override
        public boolean branchesCheaply() {
          return false;
        }
      };

  private final int groupSize;

  /** The target with its options' defaults. */
  public GcnTarget() {
    this(GROUP_SIZE.defaultValue());
  }

  private GcnTarget(int groupSize) {
    this.groupSize = groupSize;
  }

  /** The chip that a machine's one feature names, or else the usual one. */
  public static Chip chipOf(Machine machine) {
    return machine.features().stream()
        .flatMap(feature -> Chip.named(feature).stream())
        .findFirst()
        .orElse(Chip.GFX900);
  }

  @Override
  public int groupSize() {
    return groupSize;
  }

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public boolean supports(Op op, Kind kind, Machine machine) {
    return Selector.supports(op, kind);
  }

  @Override
  public Forms forms(Machine machine) {
    return FORMS;
  }

  @Override
  public Target configured(Option.Values options) {
    int size = options.of(GROUP_SIZE);
    if (size % Chip.LANES != 0) {
      throw new IllegalArgumentException("group-size must be a multiple of 64, not " + size);
    }
    return new GcnTarget(size);
  }

  @Override
  public List<Pass> passes() {
    return PASSES;
  }

  @Override
  public Map<String, Set<String>> cpus() {
    return Stream.of(Chip.values())
        .map(Chip::toString)
        .collect(Collectors.toMap(name -> name, Set::of));
  }

  private static Pass step(Description description, Consumer<Kernel> body) {
    return Pass.of(description, (unit, _) -> body.accept(unit.get(Kernel.class)));
  }

  private static void encode(CodeUnit unit, Context context) {
    Kernel kernel = ValidationPass.validated(unit);
    unit.put(MachineCode.class, new FinishedKernel(kernel, Allocation.inputs(kernel)).code());
    if (context.listing()) {
      unit.put(
          Listing.class, KernelListing.of(kernel, unit.function(), context.target().groupSize()));
    }
  }

  private static void select(CodeUnit unit, Context context) {
    Kernel kernel =
        Selector.select(
            unit.get(Structure.class), chipOf(unit.machine()), context.target().groupSize());
    Improvement.run(kernel);
    unit.put(Kernel.class, kernel);
    if (context.listing()) {
      unit.put(MachineIr.class, () -> MirText.print(unit.get(Kernel.class)));
    }
  }
}
