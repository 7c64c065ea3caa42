package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.UseForecast.NEVER;
import static dev.tenon.codegen.allocate.Values.NONE;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineInstruction.Role;
import java.util.Arrays;
import java.util.List;

/**
 * The future of every value within one block, found by scanning the block backwards: where it dies,
 * how far off its next use is, and which registers are claimed on the way.
 *
 * <p>A distance is counted from the start of the block, in the units of {@link UseForecast}. Each
 * {@link #scan} overwrites the answers of the one before.
 */
final class Lookahead {
  /** The distance of a value that a call will drive from its register before its next use. */
  static final int BEYOND_CALL = 2 * NEVER;

  private static final int FOREVER = Integer.MAX_VALUE;

  /** How many instructions with fixed registers {@link #unclaimed} looks at. */
  private static final int CLAIMS_CONSIDERED = 8;

  private final Values values;
  private final ControlFlow flow;
  private final UseForecast forecast;
  private int stamp;

  // By value. An end is twice the index of the last instruction that needs the value, plus one if
  // it is needed after that instruction has written its results.
  private final int[] stamps;
  private final int[] ends;
  private final int[] distances;
  private final int[] nextUseIndexes;
  private final int[] nextDeaths;

  // By instruction.
  private int[] firstDeaths = new int[0];
  private int[] operandStarts = new int[0];
  private int[] nextClaims = new int[0];
  private long[] claims = new long[0];

  private final IntList distancesAfter = new IntList();
  private final int[] nextCalls = new int[Values.CLASSES];
  private final int[] liveCounts = new int[Values.CLASSES];
  private final int[] pressures = new int[Values.CLASSES];
  private long allClaims;
  private long spared;
  private long everSpared;

  Lookahead(Values values, ControlFlow flow, UseForecast forecast) {
    this.values = values;
    this.flow = flow;
    this.forecast = forecast;
    stamps = new int[values.count];
    ends = new int[values.count];
    distances = new int[values.count];
    nextUseIndexes = new int[values.count];
    nextDeaths = new int[values.count];
  }

  void scan(int block) {
    List<MachineInstruction> instructions = flow.block(block).instructions();
    int size = instructions.size();
    reset(size);
    IntList leaving = forecast.leaving(block);
    for (int i = 0; i < leaving.size(); i++) {
      int value = leaving.get(i);
      begin(value, FOREVER);
      distances[value] = size + UseForecast.distance(forecast.leavingUrgency(value));
    }
    notePressure(0, 0);
    int nextClaim = NONE;
    int[] laterState = {};
    for (int index = size - 1; index >= 0; index--) {
      MachineInstruction instruction = instructions.get(index);
      firstDeaths[index] = NONE;
      nextClaims[index] = nextClaim;
      // The values of a state that a later instruction shares are live already.
      if (instruction.stateValues().length > 0
          && !Values.isShared(instruction.stateValues(), laterState)) {
        laterState = instruction.stateValues();
        for (int value : laterState) {
          if (stamps[value] != stamp && !values.isPermanent(value)) {
            beginDying(value, index, true);
          }
        }
      }
      scanResults(instruction, index);
      scanUses(instruction, index);
      if (claims[index] != 0) {
        nextClaim = index;
      }
    }
  }

  /** Returns whether a value is used in the block or live at its end. */
  boolean isLive(int value) {
    return stamps[value] == stamp;
  }

  /** Returns whether a value must outlast the writing of an instruction's results. */
  boolean survives(int value, int index) {
    return ends[value] > 2 * index;
  }

  boolean leavesBlock(int value) {
    return ends[value] == FOREVER;
  }

  /** Returns a value that is not needed after an instruction, or {@link Values#NONE}. */
  int firstDeath(int index) {
    return firstDeaths[index];
  }

  /** Returns another value that dies at the same instruction, or {@link Values#NONE}. */
  int nextDeath(int value) {
    return nextDeaths[value];
  }

  /**
   * Returns the distance of a live value's first use, or during the scan, of its first use after
   * the instruction in hand.
   */
  int distance(int value) {
    int call = nextCalls[values.classOf(value)];
    return call != NONE && nextUseIndexes[value] > call && survives(value, call)
        ? BEYOND_CALL
        : distances[value];
  }

  /** Returns the distance of the first use of an operand's value after its instruction. */
  int distanceAfter(int index, int operand) {
    return distancesAfter.get(operandStarts[index] + operand);
  }

  /** Follows the exchange of two operands' values. */
  void commute(int index, int firstOperand, int secondOperand) {
    int first = distanceAfter(index, firstOperand);
    distancesAfter.set(operandStarts[index] + firstOperand, distanceAfter(index, secondOperand));
    distancesAfter.set(operandStarts[index] + secondOperand, first);
  }

  /** Narrows some registers to those that a value could keep the longest after an instruction. */
  long unclaimed(long registers, int value, int index) {
    int claim = nextClaims[index];
    for (int i = 0; i < CLAIMS_CONSIDERED && claim != NONE && survives(value, claim); i++) {
      if ((registers & ~claims[claim]) == 0) {
        break;
      }
      registers &= ~claims[claim];
      claim = nextClaims[claim];
    }
    return registers;
  }

  /** Returns the registers that every call of the block spares. */
  long spared() {
    return spared;
  }

  /** Returns the registers that some call spares, in any block scanned so far. */
  long everSpared() {
    return everSpared;
  }

  /** Returns the registers that the block insists on, apart from those that calls destroy. */
  long allClaims() {
    return allClaims;
  }

  /** Returns whether the block has a call that wipes out a class. */
  boolean hasCall(int registerClass) {
    return nextCalls[registerClass] != NONE;
  }

  /** Returns whether a value that enters the block is still needed after a call in it. */
  boolean crossesCall(int value) {
    int call = nextCalls[values.classOf(value)];
    return call != NONE && isLive(value) && survives(value, call);
  }

  /** Returns how many registers of a class the block would need to spill nothing. */
  int pressure(int registerClass) {
    return pressures[registerClass];
  }

  private void reset(int size) {
    stamp++;
    if (size > claims.length) {
      firstDeaths = new int[2 * size];
      operandStarts = new int[2 * size];
      nextClaims = new int[2 * size];
      claims = new long[2 * size];
    }
    distancesAfter.truncate(0);
    Arrays.fill(nextCalls, NONE);
    Arrays.fill(liveCounts, 0);
    Arrays.fill(pressures, 0);
    allClaims = 0;
    spared = values.allocatable;
  }

  /** Handles all but the plain uses: what is written, what is read late, and what is claimed. */
  private void scanResults(MachineInstruction instruction, int index) {
    operandStarts[index] = distancesAfter.size();
    long claimed = 0;
    int generalTemps = 0;
    int floatTemps = 0;
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      int value = instruction.value(operand);
      int fixed = Values.fixedRegister(instruction, operand);
      claimed |= fixed == NONE ? 0 : 1L << fixed;
      Role role = instruction.role(operand);
      if (role == Role.TEMP) {
        boolean floating =
            fixed == NONE
                ? Values.indexOf(instruction.tempClass(operand)) == Values.FLOAT
                : Values.contains(values.registersOfClass(Values.FLOAT), fixed);
        floatTemps += floating ? 1 : 0;
        generalTemps += floating ? 0 : 1;
      } else if (role != Role.USE && stamps[value] != stamp) {
        beginDying(value, index, true);
      }
      distancesAfter.add(role.isUse() || role == Role.TEMP ? NEVER : distance(value));
    }
    notePressure(generalTemps, floatTemps);
    if (instruction.clobbers() != 0) {
      for (int kind = 0; kind < Values.CLASSES; kind++) {
        if (values.wipesOut(instruction.clobbers(), kind)) {
          nextCalls[kind] = index;
          spared &= ~(instruction.clobbers() & values.registersOfClass(kind));
          everSpared |= values.registersOfClass(kind) & ~instruction.clobbers();
        } else {
          claimed |= instruction.clobbers() & values.registersOfClass(kind);
        }
      }
    }
    allClaims |= claimed;
    claims[index] = claimed | instruction.clobbers();
  }

  private void scanUses(MachineInstruction instruction, int index) {
    int start = operandStarts[index];
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      int value = instruction.value(operand);
      Role role = instruction.role(operand);
      if (role.isUse()) {
        if (stamps[value] != stamp) {
          beginDying(value, index, false);
        }
        distancesAfter.set(start + operand, distance(value));
      } else if (role != Role.TEMP) {
        liveCounts[values.classOf(value)]--;
      }
    }
    // A second pass, because one value may be several operands.
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      if (instruction.role(operand).isUse()) {
        int value = instruction.value(operand);
        int distance = index + UseForecast.penalty(instruction, operand);
        distances[value] = Math.min(distance(value), distance);
        nextUseIndexes[value] = index;
      }
    }
  }

  private void begin(int value, int end) {
    stamps[value] = stamp;
    ends[value] = end;
    distances[value] = NEVER;
    nextUseIndexes[value] = FOREVER;
    if (!values.isPermanent(value)) {
      liveCounts[values.classOf(value)]++;
    }
  }

  private void beginDying(int value, int index, boolean late) {
    begin(value, 2 * index + (late ? 1 : 0));
    nextDeaths[value] = firstDeaths[index];
    firstDeaths[index] = value;
  }

  private void notePressure(int generalTemps, int floatTemps) {
    pressures[Values.GENERAL] =
        Math.max(pressures[Values.GENERAL], liveCounts[Values.GENERAL] + generalTemps);
    pressures[Values.FLOAT] =
        Math.max(pressures[Values.FLOAT], liveCounts[Values.FLOAT] + floatTemps);
  }
}
