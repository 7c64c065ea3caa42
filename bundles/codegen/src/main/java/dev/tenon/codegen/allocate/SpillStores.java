package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.NONE;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.mir.MachineBlock;

/**
 * Decides where each spilled value is stored.
 *
 * <p>The walk stores a value at the last moment, on each path that needs it. That is best when
 * those paths are cold. When they are not, as with a call in a loop, one store that dominates them
 * all runs less often, and takes their place. No store precedes such a point, so the value is still
 * in a register there.
 */
final class SpillStores {
  /** Frequencies that differ by less than this ratio count as equal. */
  private static final double TOLERANCE = 1.001;

  private final ControlFlow flow;
  private final Liveness liveness;
  private final IntList stored = new IntList();

  // By value.
  private final byte[] definitionRegisters;
  private final int[] counts;
  private final double[] costs;
  private final int[] commonDominators;
  private final int[] hoistedTo;

  SpillStores(Values values, ControlFlow flow, Liveness liveness) {
    this.flow = flow;
    this.liveness = liveness;
    definitionRegisters = new byte[values.count];
    counts = new int[values.count];
    costs = new double[values.count];
    commonDominators = new int[values.count];
    hoistedTo = IntList.filled(values.count, NONE);
  }

  void definedIn(int value, int register) {
    definitionRegisters[value] = (byte) register;
  }

  void request(int value, int block) {
    if (counts[value]++ == 0) {
      stored.add(value);
      commonDominators[value] = block;
    }
    costs[value] += flow.frequency(block);
    while (!flow.dominates(commonDominators[value], block)) {
      commonDominators[value] = flow.dominator(commonDominators[value]);
    }
  }

  /** Returns whether a value's requested stores were replaced by one. */
  boolean isHoisted(int value) {
    return hoistedTo[value] != NONE;
  }

  /** Returns whether a hoisted store has filled the slot of a value that is live in a block. */
  boolean isStoredBefore(int value, int block) {
    return isHoisted(value) && flow.dominates(hoistedTo[value], block);
  }

  void hoist(Decisions decisions) {
    for (int i = 0; i < stored.size(); i++) {
      int value = stored.get(i);
      int best = coldestDominator(value);
      // One store is less code than several, so it wins a tie against them.
      double limit = counts[value] > 1 ? costs[value] * TOLERANCE : costs[value] / TOLERANCE;
      if (flow.frequency(best) < limit) {
        hoistedTo[value] = best;
        boolean afterDefinition =
            best == liveness.definitionBlock(value) && liveness.definitionIndex(value) != NONE;
        int index = afterDefinition ? liveness.definitionIndex(value) + 1 : 0;
        int register =
            afterDefinition
                ? definitionRegisters[value]
                : decisions.entries[best].registerOf(value);
        decisions.hoistedStores.add(
            decisions.position(best, index), value, register, Decisions.slotOf(value));
      }
    }
  }

  private int coldestDominator(int value) {
    int top = liveness.definitionBlock(value);
    MachineBlock code = flow.block(top);
    if (code.successorCount() > 1
        && liveness.definitionIndex(value) == code.instructions().size() - 1) {
      top = flow.successors(top)[0]; // Nothing can follow a terminator in its block.
    }
    int best = commonDominators[value];
    for (int block = best; block > top; ) {
      block = flow.dominator(block);
      if (flow.frequency(block) * TOLERANCE < flow.frequency(best)) {
        best = block;
      }
    }
    return best;
  }
}
