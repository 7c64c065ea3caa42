package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.NONE;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.flow.LoopNest;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineInstruction.Constraint;
import dev.tenon.codegen.mir.MachineInstruction.Role;

/**
 * Which values enter each block. Each value is traced backwards from its uses to its definition, so
 * the work is proportional to the size of the answer.
 *
 * <p>A constant is available everywhere, so its liveness is a matter of choice. It is made live
 * throughout a loop that often needs it in a register, which lets it be loaded ahead of the loop,
 * and otherwise lives only within the block that uses it.
 */
final class Liveness {
  /** The share of a loop's iterations in which a constant must be used to be kept. */
  private static final double CONSTANT_SHARE = 0.2;

  private final Values values;
  private final ControlFlow flow;
  private final LoopNest loops;
  private final int[] definitionBlocks;
  private final int[] definitionIndexes;
  private final boolean[] used;
  private final int[][] entering;

  // For each value, a linked list of the blocks that use it without defining it.
  private final int[] firstUse;
  private final IntList useBlocks = new IntList();
  private final IntList nextUses = new IntList();

  Liveness(Values values, ControlFlow flow, LoopNest loops) {
    this.values = values;
    this.flow = flow;
    this.loops = loops;
    definitionBlocks = IntList.filled(values.count, NONE);
    definitionIndexes = new int[values.count];
    used = new boolean[values.count];
    firstUse = IntList.filled(values.count, NONE);
    entering = new int[flow.size()][];
    for (int block = 0; block < flow.size(); block++) {
      collect(block);
    }
    trace();
  }

  /** Returns all of a block's parameters, followed by the other values that are live on entry. */
  int[] entering(int block) {
    return entering[block];
  }

  /** Returns the block that defines an ordinary value. */
  int definitionBlock(int value) {
    return definitionBlocks[value];
  }

  /** Returns the index of the defining instruction, or {@link Values#NONE} for a parameter. */
  int definitionIndex(int value) {
    return definitionIndexes[value];
  }

  boolean isUsed(int value) {
    return used[value];
  }

  private void collect(int block) {
    MachineBlock code = flow.block(block);
    for (int parameter : code.parameters()) {
      define(parameter, block, NONE);
    }
    int loop = loops.loopOf(block);
    boolean keepsConstants =
        loop != NONE && flow.frequency(block) >= CONSTANT_SHARE * flow.frequency(loop);
    int[] lastState = {};
    for (int index = 0; index < code.instructions().size(); index++) {
      MachineInstruction instruction = code.instructions().get(index);
      if (instruction.stateValues().length > 0
          && !Values.isShared(instruction.stateValues(), lastState)) {
        lastState = instruction.stateValues();
        useAll(lastState, block);
      }
      for (int operand = 0; operand < instruction.operandCount(); operand++) {
        int value = instruction.value(operand);
        Role role = instruction.role(operand);
        if (!role.isUse()) {
          if (role != Role.TEMP) {
            define(value, block, index);
          }
        } else if (!values.isPermanent(value)
            || (keepsConstants
                && values.function.isConstant(value)
                && instruction.constraint(operand) != Constraint.FIXED)) {
          use(value, block);
        }
      }
    }
    if (code.successorCount() == 1) {
      useAll(code.arguments(0), block);
    }
  }

  private void define(int value, int block, int index) {
    if (definitionBlocks[value] != NONE || values.isPermanent(value)) {
      throw values.malformed("v" + value + " is defined again in " + flow.block(block));
    }
    if (used[value]) {
      throw values.malformed("v" + value + " is used before " + flow.block(block) + " defines it");
    }
    definitionBlocks[value] = block;
    definitionIndexes[value] = index;
  }

  private void useAll(int[] list, int block) {
    for (int value : list) {
      if (!values.isPermanent(value)) {
        use(value, block);
      }
    }
  }

  private void use(int value, int block) {
    used[value] = true;
    int latest = firstUse[value];
    if (definitionBlocks[value] != block && (latest == NONE || useBlocks.get(latest) != block)) {
      firstUse[value] = useBlocks.size();
      useBlocks.add(block);
      nextUses.add(latest);
    }
  }

  private void trace() {
    // The blocks that each value enters, one value after the other.
    IntList entered = new IntList();
    int[] enteredEnds = new int[values.count];
    int[] counts = new int[flow.size()];
    int[] lastValue = IntList.filled(flow.size(), NONE);
    IntList pending = new IntList();
    for (int value = 0; value < values.count; value++) {
      for (int use = firstUse[value]; use != NONE; use = nextUses.get(use)) {
        int start = useBlocks.get(use);
        if (lastValue[start] == value) {
          continue;
        }
        int boundingLoop = values.isPermanent(value) ? loops.loopOf(start) : NONE;
        lastValue[start] = value;
        pending.add(start);
        while (!pending.isEmpty()) {
          int block = pending.pop();
          if (block == 0) {
            throw values.malformed(
                "v" + value + " is not defined on every path to " + flow.block(start));
          }
          entered.add(block);
          counts[block]++;
          for (int predecessor : flow.predecessors(block)) {
            if (lastValue[predecessor] != value
                && predecessor != definitionBlocks[value]
                && (block != boundingLoop || flow.dominates(block, predecessor))) {
              lastValue[predecessor] = value;
              pending.add(predecessor);
            }
          }
        }
      }
      enteredEnds[value] = entered.size();
    }
    groupByBlock(entered, enteredEnds, counts);
  }

  private void groupByBlock(IntList entered, int[] enteredEnds, int[] counts) {
    for (int block = 0; block < flow.size(); block++) {
      int[] parameters = flow.block(block).parameters();
      entering[block] = new int[parameters.length + counts[block]];
      System.arraycopy(parameters, 0, entering[block], 0, parameters.length);
      counts[block] = parameters.length;
    }
    int next = 0;
    for (int value = 0; value < values.count; value++) {
      while (next < enteredEnds[value]) {
        int block = entered.get(next++);
        entering[block][counts[block]++] = value;
      }
    }
  }
}
