package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.timing.Clause;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What XNACK asks of registers. After a page fault the hardware runs a whole {@link Clause} again,
 * so its loads must leave their sources alone. Where they do not, a no-op must break the clause.
 */
final class Replays {
  /** Registers left unused, since a tight fit costs more in copies than a no-op does. */
  private static final Demand SLACK = new Demand(2, 2);

  private static final Set<Opcode> WITHOUT_CODE =
      Set.of(Pseudo.P_CREATE_VECTOR, Pseudo.P_SPLIT_VECTOR, Pseudo.P_PARALLEL_COPY);

  private final Liveness liveness;
  private final Demand registers;

  private Replays(Liveness liveness, Demand registers) {
    this.liveness = liveness;
    this.registers = registers;
  }

  /** A wide scalar load may fault when it has written a part of its result. */
  static boolean mayStopHalfway(Instruction at, Chip chip) {
    return chip.has(Feature.XNACK)
        && at.format() == Format.SMEM
        && at.results().stream().anyMatch(result -> result.dwords() > 1);
  }

  /** Keeps the sources of each run of loads alive to its end, as far as so many registers allow. */
  static void keepSources(Kernel kernel, Liveness liveness, Demand registers) {
    if (kernel.chip().has(Feature.XNACK)) {
      kernel.blocks().forEach(new Replays(liveness, registers.minus(SLACK))::keepSources);
    }
  }

  private void keepSources(Block block) {
    List<Instruction> code = List.copyOf(block.instructions());
    List<BitSet> held = new ArrayList<>();
    liveness.walk(block, (_, ids) -> held.add((BitSet) ids.clone()));
    Collections.reverse(held);
    block.instructions().clear();
    for (int first = 0; first < code.size(); ) {
      int last = endOfRun(code, held, first);
      List<Instruction> run = code.subList(first, last + 1);
      block.instructions().addAll(run);
      if (last > first) {
        block.add(new Instruction(Pseudo.P_USE, List.of(), kept(run)));
      }
      first = last + 1;
    }
  }

  /** The position of the last load that can be in one clause with the instruction at another. */
  private int endOfRun(List<Instruction> code, List<BitSet> held, int first) {
    int last = first;
    for (int next = first + 1; next < code.size() && isLoad(code.get(first)); next++) {
      Instruction at = code.get(next);
      boolean joins = isLoad(at) && Clause.continues(code.get(first), at);
      if (!joins && !WITHOUT_CODE.contains(at.opcode())) {
        break;
      }
      BitSet all = Liveness.ids(kept(code.subList(first, next + 1)));
      all.or(held.get(next));
      if (!liveness.demand(at, all).fitsIn(registers)) {
        break;
      }
      last = joins ? next : last;
    }
    return last;
  }

  /** A scalar result is kept too: reusing a dead part of it would mean waiting for the load. */
  private static List<Operand> kept(List<Instruction> run) {
    return run.stream()
        .filter(Replays::isLoad)
        .flatMap(
            at ->
                at.format() == Format.SMEM
                    ? Stream.concat(at.operands().stream(), at.results().stream())
                    : at.operands().stream())
        .filter(Operand::isTemp)
        .map(it -> Operand.of(it.temp()))
        .distinct()
        .toList();
  }

  private static boolean isLoad(Instruction at) {
    return (at.format() == Format.SMEM || at.format().isVmem()) && at.opcode().has(Trait.LOAD);
  }
}
