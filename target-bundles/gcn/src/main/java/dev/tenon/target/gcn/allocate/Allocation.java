package dev.tenon.target.gcn.allocate;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.object.Input;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes a kernel from {@link Stage#SSA} to {@link Stage#ALLOCATED}.
 *
 * <ol>
 *   <li>If the demand is past the limit, {@link Spilling} lowers it, first for SGPRs.
 *   <li>{@link Constraints} turns fixed and tied operands into copies.
 *   <li>A {@link Plan} for each bank gives every value one place, and spares the most copies.
 *   <li>If that allows fewer waves than the demand would, {@link Splitting} packs the bank tighter.
 * </ol>
 */
public final class Allocation {
  private static final int FEWEST = 16;

  private static final Option<Integer> VGPRS =
      Option.integer("vgprs", Chip.VGPRS, FEWEST, Chip.VGPRS, "Spill rather than use more VGPRs.");
  private static final Option<Integer> SGPRS =
      Option.integer("sgprs", Chip.SGPRS, FEWEST, Chip.SGPRS, "Spill rather than use more SGPRs.");

  /** What spilling VGPRs may take: the scratch buffer's descriptor, and the base of a far slot. */
  private static final int SGPRS_FOR_SCRATCH = Entry.SCRATCH_DESCRIPTOR.dwords() + 1;

  private final Kernel kernel;
  private final Budget budget;
  private final Demand limit;

  /** The VGPRs that hold spilled SGPRs. */
  private int laneVgprs;

  private Allocation(Kernel kernel, Budget budget, Demand limit) {
    this.kernel = kernel;
    this.budget = budget;
    this.limit = limit;
  }

  /** The pass {@code allocation}, which works on the unit's {@link Kernel}. */
  public static Pass pass() {
    return Pass.of(
        Description.of("allocation", "Gives each value its registers, and spills if it must.")
            .withOptions(VGPRS, SGPRS)
            .requiring(Description.SELECTED)
            .providing(Description.ALLOCATED)
            .breaking(Description.SELECTED),
        (unit, context) ->
            run(
                unit.get(Kernel.class),
                context.target().groupSize(),
                new Demand(context.option(VGPRS), context.option(SGPRS))));
  }

  /** Allocates with at most so many registers, or fewer if a group would not fit otherwise. */
  public static void run(Kernel kernel, int groupSize, Demand most) {
    Budget budget = new Budget(kernel, groupSize);
    new Allocation(kernel, budget, budget.limit().min(most)).run();
  }

  /** What an allocated kernel expects the hardware to put in its first SGPRs. */
  public static Set<Input> inputs(Kernel kernel) {
    return Entry.inputs(kernel);
  }

  private void run() {
    Phis.simplify(kernel);
    Code.all(kernel).forEach(this::killLate);
    spill();
    Entry.fix(kernel);
    Liveness liveness = new Liveness(kernel);
    Replays.keepSources(kernel, liveness, allowance(liveness.peak().plus(aside())).minus(aside()));
    assign(Constraints.isolate(kernel));
    Code.all(kernel).forEach(Masks::widenIfNeeded);
    PrivateMemory.lower(kernel);
    SpillLanes.lower(kernel, used().vgprs());
    Demand used = used();
    boolean usesVcc = mentions().anyMatch(Operand.VCC::sharesRegisterWith);
    kernel
        .resources(
            kernel
                .resources()
                .withRegisters(used.vgprs(), used.sgprs(), usesVcc, budget.waves(used)))
        .stage(Stage.ALLOCATED);
  }

  private void killLate(Instruction at) {
    if (Replays.mayStopHalfway(at, kernel.chip())
        || PrivateMemory.loadsInSteps(at, kernel.chip())) {
      at.operands().replaceAll(it -> it.isTemp() ? it.killedLate() : it);
    }
  }

  private void spill() {
    Demand demand = new Liveness(kernel).peak();
    if (demand.plus(aside()).fitsIn(limit)) {
      return;
    }
    int sgprs = limit.sgprs() - SGPRS_FOR_SCRATCH;
    if (demand.sgprs() > sgprs) {
      laneVgprs = SpillLanes.vgprsFor(Spilling.run(kernel, Bank.SCALAR, sgprs));
    }
    int vgprs = limit.vgprs() - laneVgprs;
    if (demand.vgprs() > vgprs) {
      int bytes = PrivateMemory.bytesWith(kernel, Spilling.run(kernel, Bank.VECTOR, vgprs));
      kernel.resources(kernel.resources().withScratch(bytes));
    }
  }

  /** The registers that no value gets. */
  private Demand aside() {
    return new Demand(laneVgprs, Entry.firstFreeSgpr(kernel));
  }

  /** All the registers that may be used at the occupancy which some allow. */
  private Demand allowance(Demand registers) {
    return budget.registersFor(budget.waves(registers)).min(limit);
  }

  private Range range(Bank bank, Demand registers) {
    return bank == Bank.SCALAR
        ? new Range(bank, aside().sgprs(), registers.sgprs())
        : new Range(bank, 0, registers.vgprs() - laneVgprs);
  }

  private void assign(Constraints constraints) {
    Liveness liveness = new Liveness(kernel);
    Plan vector = plan(Bank.VECTOR, constraints, liveness);
    Plan scalar = plan(Bank.SCALAR, constraints, liveness);
    Demand planned = new Demand(vector.registers() + laneVgprs, scalar.registers());
    Demand allowed = allowance(planned.min(liveness.peak().plus(aside())));
    for (Bank bank : Bank.values()) {
      if (bank.count(planned) <= bank.count(allowed)) {
        (bank == Bank.VECTOR ? vector : scalar).apply();
      } else {
        Splitting.run(kernel, constraints, range(bank, allowed));
      }
    }
  }

  private Plan plan(Bank bank, Constraints constraints, Liveness liveness) {
    Interference interference = new Interference(kernel, liveness, bank).shareCopies(kernel);
    return new Plan(kernel, constraints, interference, range(bank, limit));
  }

  private Stream<Operand> mentions() {
    return Code.all(kernel).stream()
        .flatMap(at -> Stream.concat(at.results().stream(), at.operands().stream()))
        .filter(Operand::hasRegister);
  }

  private Demand used() {
    return mentions().map(Allocation::upTo).reduce(Demand.NONE, Demand::max);
  }

  private static Demand upTo(Operand mention) {
    int end = mention.register().index() + mention.span();
    return new Demand(mention.isVgpr() ? end : 0, mention.register().isNumberedSgpr() ? end : 0);
  }
}
