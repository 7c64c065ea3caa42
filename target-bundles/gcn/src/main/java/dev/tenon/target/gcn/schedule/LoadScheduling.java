package dev.tenon.target.gcn.schedule;

import dev.tenon.target.gcn.allocate.Budget;
import dev.tenon.target.gcn.allocate.Demand;
import dev.tenon.target.gcn.allocate.Liveness;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vopc;
import dev.tenon.target.gcnisa.timing.Clause;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Issues each load, with the address and the checks that it needs, right after the access before
 * it. The arithmetic that it passes then runs while both are in flight.
 *
 * <pre>
 * x = load p; y = x * 3; q = p + n; check; z = load q
 *   =>   x = load p; q = p + n; check; z = load q; y = x * 3
 * </pre>
 *
 * With no check between them, the two loads become neighbours: a clause. Accesses keep their order,
 * and no move may cost the kernel a wave of occupancy.
 */
public final class LoadScheduling {
  /** The most instructions that a load passes. */
  private static final int WINDOW = 48;

  /** The most loads whose addresses are worked out before the first of them. */
  private static final int LONGEST_CLAUSE = 4;

  /** Left free, since the allocator cannot always pack values with no gaps. */
  private static final Demand SLACK = new Demand(2, 4);

  private final Liveness liveness;
  private final Demand room;

  private LoadScheduling(Kernel kernel, int groupSize) {
    liveness = new Liveness(kernel);
    Budget budget = new Budget(kernel, groupSize);
    room = budget.registersFor(budget.waves(liveness.peak())).minus(SLACK);
  }

  /** The kernel must be in SSA form. */
  public static void run(Kernel kernel, int groupSize) {
    kernel.blocks().forEach(new LoadScheduling(kernel, groupSize)::schedule);
  }

  /** A move changes only what lies before its load, so later loads keep their indexes. */
  private void schedule(Block block) {
    List<Instruction> code = block.instructions();
    NavigableMap<Integer, BitSet> liveAfterLoads = new TreeMap<>();
    BitSet live = liveness.liveOut(block);
    for (int i = code.size() - 1; i >= 0; i--) {
      if (isLoad(code.get(i))) {
        liveAfterLoads.put(i, (BitSet) live.clone());
      }
      mark(code.get(i).results(), live, false);
      mark(code.get(i).operands(), live, true);
    }
    liveAfterLoads.forEach((index, after) -> hoist(code.subList(0, index + 1), after));
  }

  /** Moves the last instruction up, as far as the registers allow. */
  private void hoist(List<Instruction> code, BitSet liveAfter) {
    int last = code.size() - 1;
    int first = last;
    while (first > 0 && last - first < WINDOW && isArithmetic(code.get(first - 1))) {
      first--;
    }
    int clause = first;
    while (clause > 0
        && first - clause < LONGEST_CLAUSE - 1
        && isLoad(code.get(clause - 1))
        && Clause.continues(code.get(clause - 1), code.get(last))) {
      clause--;
    }
    boolean moved = clause < first && tryOrder(code.subList(clause, last + 1), liveAfter);
    for (int passed = last - first; passed > 0 && !moved; passed /= 2) {
      moved = tryOrder(code.subList(last - passed, last + 1), liveAfter);
    }
  }

  /** Puts first what the last load needs, then the loads, and then the rest, if that will do. */
  private boolean tryOrder(List<Instruction> window, BitSet liveAfter) {
    Deque<Instruction> needed = new ArrayDeque<>(List.of(window.getLast()));
    Deque<Instruction> loads = new ArrayDeque<>();
    Deque<Instruction> rest = new ArrayDeque<>();
    for (Instruction at : window.subList(0, window.size() - 1).reversed()) {
      boolean isNeeded = needed.stream().anyMatch(later -> mustPrecede(at, later));
      if (isNeeded && isLoad(at)) {
        return false;
      }
      (isNeeded ? needed : isLoad(at) ? loads : rest).push(at);
    }
    loads.add(needed.removeLast());
    List<Instruction> order = Stream.of(needed, loads, rest).flatMap(Deque::stream).toList();
    if (!peak(order, liveAfter).fitsIn(room.max(peak(window, liveAfter)))) {
      return false;
    }
    Collections.copy(window, order);
    return true;
  }

  private Demand peak(List<Instruction> code, BitSet liveAfter) {
    BitSet live = (BitSet) liveAfter.clone();
    Demand peak = Demand.NONE;
    for (Instruction at : code.reversed()) {
      mark(at.results(), live, true);
      peak = peak.max(liveness.demand(live));
      mark(at.results(), live, false);
      mark(at.operands(), live, true);
    }
    return peak;
  }

  private static void mark(List<Operand> operands, BitSet live, boolean value) {
    operands.stream().filter(Operand::isTemp).forEach(each -> live.set(each.temp().id(), value));
  }

  private static boolean isLoad(Instruction at) {
    return at.opcode().has(Trait.LOAD) || at.opcode() == Pseudo.P_LOAD_PRIVATE;
  }

  /** No load passes anything else, so it stays within its block's logical part. */
  private static boolean isArithmetic(Instruction at) {
    return !at.results().isEmpty()
        && !at.format().isMemory()
        && !isLoad(at)
        && !at.isPhi()
        && at.opcode() != Pseudo.P_START;
  }

  private static boolean mustPrecede(Instruction first, Instruction second) {
    return meet(first.results(), second.operands())
        || meet(first.operands(), second.results())
        || meet(first.results(), second.results())
        || (first.results().contains(Operand.EXEC) && needsItsLanes(second))
        || (second.results().contains(Operand.EXEC) && needsItsLanes(first));
  }

  private static boolean meet(List<Operand> some, List<Operand> others) {
    for (Operand one : some) {
      for (Operand other : others) {
        if (one.sharesRegisterWith(other)
            || (one.isTemp() && other.isTemp() && one.temp().equals(other.temp()))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Within a logical part, a write of exec only drops lanes that have failed. It does not matter
   * whether those still do arithmetic on their own registers.
   */
  private static boolean needsItsLanes(Instruction at) {
    return isLoad(at)
        || at.opcode() instanceof Vopc
        || at.opcode().has(Trait.READS_LANE)
        || at.opcode() == Pseudo.P_AS_UNIFORM
        || at.form() == Form.DPP;
  }
}
