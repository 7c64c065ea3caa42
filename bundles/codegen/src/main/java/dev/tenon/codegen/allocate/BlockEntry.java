package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.NONE;
import static dev.tenon.codegen.allocate.Values.avoiding;
import static dev.tenon.codegen.allocate.Values.first;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.flow.LoopNest;
import dev.tenon.codegen.mir.MachineBlock;
import java.util.Arrays;

/**
 * The policy between blocks: what the registers hold on entry to each.
 *
 * <p>A block that is not a join inherits them. A join takes after its <em>model</em>, the hottest
 * predecessor allocated so far, less what other paths would reload in vain. A loop header also
 * looks ahead: it loads what the loop uses, and drops what the loop would have to evict, so that
 * both happen outside the loop.
 */
final class BlockEntry {
  /** Paths that carry less than this share of a join's frequency get no say. */
  private static final double MINOR_SHARE = 0.15;

  /** A value this urgent is expected to be used straight away. */
  private static final float URGENT = 0.5f;

  /** The registers of each class that a loop header leaves free for the first results. */
  private static final int HEADROOM = 2;

  private final Values values;
  private final ControlFlow flow;
  private final LoopNest loops;
  private final Liveness liveness;
  private final UseForecast forecast;
  private final LoopDemands demands;
  private final Preferences preferences;
  private final Decisions decisions;
  private final int registerCount;

  // The join in hand. Its values are named by their index in Liveness.entering.
  private int block;
  private int model;
  private int parameterCount;
  private int[] entering = {};
  private final IntList chosen = new IntList();
  private int[] occupants = {};
  private long occupied;
  private long dirty;

  BlockEntry(
      Values values,
      ControlFlow flow,
      LoopNest loops,
      Liveness liveness,
      UseForecast forecast,
      LoopDemands demands,
      Preferences preferences,
      Decisions decisions) {
    this.values = values;
    this.flow = flow;
    this.loops = loops;
    this.liveness = liveness;
    this.forecast = forecast;
    this.demands = demands;
    this.preferences = preferences;
    this.decisions = decisions;
    registerCount = Long.SIZE - Long.numberOfLeadingZeros(values.allocatable);
  }

  static boolean isJoin(ControlFlow flow, int block) {
    return flow.predecessors(block).length > 1 || flow.block(block).parameters().length > 0;
  }

  /** Chooses the registers on entry to a block, and sets the places of its parameters. */
  Snapshot choose(int number, Lookahead lookahead) {
    if (number == 0) {
      return new Snapshot(new int[registerCount], 0, 0);
    }
    if (!isJoin(flow, number)) {
      return inherit(decisions.exits[flow.predecessors(number)[0]], lookahead);
    }
    block = number;
    model = hottestPredecessor();
    entering = liveness.entering(block);
    parameterCount = flow.block(block).parameters().length;
    chosen.truncate(0);
    occupants = new int[registerCount];
    occupied = 0;
    dirty = 0;
    if (loops.isHeader(block)) {
      chooseForLoop();
      assignRegisters(demands.contested(block));
    } else {
      chooseForMerge();
      assignRegisters(0);
    }
    Snapshot entry = new Snapshot(occupants, occupied, dirty);
    placeParameters(entry);
    return entry;
  }

  private static Snapshot inherit(Snapshot exit, Lookahead lookahead) {
    long live = 0;
    for (long rest = exit.occupied; rest != 0; rest &= rest - 1) {
      if (lookahead.isLive(exit.occupants[first(rest)])) {
        live |= Long.lowestOneBit(rest);
      }
    }
    return new Snapshot(exit.occupants, live, exit.dirty & live);
  }

  private int hottestPredecessor() {
    int hottest = flow.predecessors(block)[0];
    for (int predecessor : flow.predecessors(block)) {
      if (predecessor < block && flow.frequency(predecessor) > flow.frequency(hottest)) {
        hottest = predecessor;
      }
    }
    return hottest;
  }

  /** Keeps a value if the loads that this takes are likely to be needed anyway. */
  private void chooseForMerge() {
    float[] urgencies = forecast.urgencies(block);
    for (int i = 0; i < entering.length; i++) {
      boolean candidate =
          i < parameterCount ? liveness.isUsed(entering[i]) : registerIn(model, i) != NONE;
      if (candidate && share(i, false) <= MINOR_SHARE + urgencies[i]) {
        chosen.add(i);
      }
    }
  }

  private void chooseForLoop() {
    float[] urgencies = forecast.urgencies(block);
    double entries = loops.entryFrequency(block);
    for (int kind = 0; kind < Values.CLASSES; kind++) {
      for (long spared = demands.spared(block, kind); spared != 0; spared &= spared - 1) {
        shelter(first(spared), urgencies);
      }
    }
    long[] ranked = new long[entering.length];
    int count = 0;
    for (int i = 0; i < entering.length; i++) {
      if (paysInLoop(i, urgencies[i] * flow.frequency(block), entries) && !isAssigned(i)) {
        // A parameter in memory costs a store as well as a load. Positive floats sort as ints.
        float rank = i < parameterCount ? 2 * urgencies[i] + URGENT : urgencies[i];
        ranked[count++] = (long) Float.floatToRawIntBits(rank) << Integer.SIZE | i;
      }
    }
    Arrays.sort(ranked, 0, count);
    int[] taken = new int[Values.CLASSES];
    int[] invariants = new int[Values.CLASSES];
    while (count > 0) {
      int i = (int) ranked[--count];
      int kind = values.classOf(entering[i]);
      int available = Long.bitCount(values.registersOfClass(kind));
      // The room already allows for the parameters. Without it, the loop would evict the idle ones.
      int room = demands.room(block, kind) - invariants[kind];
      boolean fits =
          i < parameterCount
              ? room >= 0 || urgencies[i] >= URGENT / 2
              : room > 0 || (urgencies[i] >= URGENT && taken[kind] < available - HEADROOM);
      if (fits && taken[kind] < available) {
        chosen.add(i);
        taken[kind]++;
        invariants[kind] += i < parameterCount ? 0 : 1;
      }
    }
  }

  /** Gives a register that the loop's calls spare to the value that it saves the most moves. */
  private void shelter(int register, float[] urgencies) {
    int best = NONE;
    double bestGain = 0;
    for (int i = 0; i < entering.length; i++) {
      int value = entering[i];
      // A parameter that crosses a call is stored and loaded, an invariant only loaded.
      double gain =
          i < parameterCount
              ? 2 * Math.min(1, demands.crossings(value) / flow.frequency(block))
              : urgencies[i];
      if (gain > bestGain
          && Values.contains(values.registersFor(value), register)
          && !values.isPermanent(value)
          && !isAssigned(i)) {
        best = i;
        bestGain = gain;
      }
    }
    if (best != NONE) {
      assign(best, register);
    }
  }

  private boolean isAssigned(int i) {
    return new Snapshot(occupants, occupied, dirty).registerOf(entering[i]) != NONE;
  }

  /**
   * Weighs a register at the header against the reloads that it takes: one after each call in the
   * loop, and one on each entry if the value is not in a register there.
   */
  private boolean paysInLoop(int i, double loadsSaved, double entries) {
    int value = entering[i];
    double calls = demands.callFrequency(block, values.classOf(value));
    if (i < parameterCount) {
      return liveness.isUsed(value) && 2 * Math.max(loadsSaved, flow.frequency(block) / 4) > calls;
    }
    boolean outweighsCalls = loadsSaved > calls;
    return registerIn(model, i) != NONE
        ? outweighsCalls || calls < entries
        : outweighsCalls && loadsSaved > (1 + MINOR_SHARE) * entries;
  }

  /**
   * Leaves the chosen values where the model has them, as far as possible. Where a value and the
   * parameter that it becomes both stay live, the value keeps the register.
   */
  private void assignRegisters(long contested) {
    keepInPlace(false, contested);
    keepInPlace(true, contested);
    for (int n = 0; n < chosen.size(); n++) {
      int i = chosen.get(n);
      long free = i == NONE ? 0 : values.registersFor(entering[i]) & ~occupied;
      if (free != 0) {
        free = avoiding(free, contested);
        int register = registerIn(model, i);
        if (!Values.contains(free, register)) {
          register = preferences.preferred(entering[i], free);
        }
        assign(i, register == NONE ? first(avoiding(free, values.calleeSaved)) : register);
      }
    }
  }

  private void keepInPlace(boolean parameters, long contested) {
    for (int n = 0; n < chosen.size(); n++) {
      int i = chosen.get(n);
      if (i != NONE && (i < parameterCount) == parameters) {
        int register = registerIn(model, i);
        if (Values.contains(~occupied & ~contested, register)) {
          assign(i, register);
          chosen.set(n, NONE);
        }
      }
    }
  }

  private void assign(int i, int register) {
    occupants[register] = entering[i];
    occupied |= 1L << register;
    if (i < parameterCount || share(i, true) > MINOR_SHARE) {
      dirty |= 1L << register;
    }
    if (i < parameterCount || loops.isHeader(block)) {
      preferences.settle(entering[i], register);
    }
  }

  private void placeParameters(Snapshot entry) {
    MachineBlock code = flow.block(block);
    for (int i = 0; i < parameterCount; i++) {
      int parameter = entering[i];
      int register = entry.registerOf(parameter);
      if (register != NONE) {
        code.setParameterPlace(i, register);
      } else if (liveness.isUsed(parameter)) {
        code.setParameterPlace(i, Decisions.slotOf(parameter));
        decisions.slots.require(parameter);
      }
    }
  }

  /**
   * Returns the share of the frequency, among the predecessors allocated so far, with which a value
   * arrives dirty, or else with which it would have to be loaded.
   */
  private double share(int i, boolean arrivingDirty) {
    double total = 0;
    double matching = 0;
    for (int predecessor : flow.predecessors(block)) {
      if (predecessor < block) {
        int register = registerIn(predecessor, i);
        boolean matches =
            arrivingDirty
                ? decisions.exits[predecessor].isDirty(register)
                : register == NONE
                    && (i >= parameterCount || !values.isPermanent(valueIn(predecessor, i)));
        total += flow.frequency(predecessor);
        matching += matches ? flow.frequency(predecessor) : 0;
      }
    }
    return matching / total;
  }

  private int valueIn(int predecessor, int i) {
    return i < parameterCount ? flow.block(predecessor).arguments(0)[i] : entering[i];
  }

  private int registerIn(int predecessor, int i) {
    return decisions.exits[predecessor].registerOf(valueIn(predecessor, i));
  }
}
