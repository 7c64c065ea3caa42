package dev.tenon.codegen.allocate;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.flow.LoopNest;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineInstruction.Constraint;
import java.util.List;

/**
 * How much a register is worth to each value on entry to each block.
 *
 * <p>The <em>urgency</em> of a value is the probability that it is needed in a register before a
 * call destroys them all, halved for every {@link #HALF_LIFE} instructions on the way. A use in a
 * cold block, or beyond a loop's exit, thus counts for as little as its probability, and a frame
 * state counts for nothing. Within a block the same measure is kept as a <em>distance</em>, its
 * logarithm, so that it needs no updating from one instruction to the next.
 */
final class UseForecast {
  private static final int HALF_LIFE_BITS = 6;

  /** The distance that halves the urgency. */
  static final int HALF_LIFE = 1 << HALF_LIFE_BITS;

  /** The distance of a value that has no use for a register. */
  static final int NEVER = 1 << 28;

  private static final float NEGLIGIBLE = 1e-7f;

  // The bits of a float are a piecewise linear logarithm, which is close enough.
  private static final int BITS_OF_ONE = Float.floatToRawIntBits(1);
  private static final int DISTANCE_SHIFT = Float.PRECISION - 1 - HALF_LIFE_BITS;
  private static final int HORIZON = distance(NEGLIGIBLE);

  private final Values values;
  private final ControlFlow flow;
  private final Liveness liveness;
  private final float[][] urgencies;

  /** By block and class: the factor on the urgency of a value that passes through. */
  private final float[] passFactors;

  private final IntList leaving = new IntList();
  private final float[] leavingUrgencies;
  private final int[] leavingStamps;
  private int stamp;

  UseForecast(Values values, ControlFlow flow, LoopNest loops, Liveness liveness) {
    this.values = values;
    this.flow = flow;
    this.liveness = liveness;
    urgencies = new float[flow.size()][];
    passFactors = new float[flow.size() * Values.CLASSES];
    leavingUrgencies = new float[values.count];
    leavingStamps = new int[values.count];
    float[] local = new float[values.count];
    int[] localBlocks = IntList.filled(values.count, Values.NONE);
    for (int block = 0; block < flow.size(); block++) {
      weighLocalUses(block, local, localBlocks);
    }
    // Each sweep carries urgency around one more back edge. Stopping short of the fixed point
    // only makes values that a loop leaves alone look less urgent in it, which suits us.
    for (int sweep = 0; sweep < 3; sweep++) {
      for (int block = flow.size() - 1; block >= 0; block--) {
        int loop = loops.loopOf(block);
        if (sweep == 0 || (loop != Values.NONE && (sweep == 1 || loops.parent(loop) >= 0))) {
          pullFromSuccessors(block);
        }
      }
    }
  }

  /** Returns the urgency of each of {@link Liveness#entering}. */
  float[] urgencies(int block) {
    return urgencies[block];
  }

  /** Returns the values that are live at a block's end. The next call overwrites the list. */
  IntList leaving(int block) {
    stamp++;
    leaving.truncate(0);
    int[] successors = flow.successors(block);
    for (int edge = 0; edge < successors.length; edge++) {
      int[] entering = liveness.entering(successors[edge]);
      float[] there = urgencies[successors[edge]];
      float probability = flow.probabilities(block)[edge];
      int[] arguments = flow.block(block).arguments(edge);
      for (int i = 0; i < entering.length; i++) {
        int value = i < arguments.length ? arguments[i] : entering[i];
        if (leavingStamps[value] == stamp) {
          leavingUrgencies[value] = Math.min(1, leavingUrgencies[value] + probability * there[i]);
        } else if (i >= arguments.length || !values.isPermanent(value)) {
          leavingStamps[value] = stamp;
          leavingUrgencies[value] = probability * there[i];
          leaving.add(value);
        }
      }
    }
    return leaving;
  }

  /** Returns the urgency of one of the values last returned by {@link #leaving}. */
  float leavingUrgency(int value) {
    return leavingUrgencies[value];
  }

  static int distance(float urgency) {
    return urgency < NEGLIGIBLE
        ? NEVER
        : Math.max(0, BITS_OF_ONE - Float.floatToRawIntBits(urgency)) >> DISTANCE_SHIFT;
  }

  /**
   * Returns how much further off a use counts as being. One that can read memory, or that takes a
   * move anyway, gains less from finding its value in a register.
   */
  static int penalty(MachineInstruction instruction, int operand) {
    return instruction.constraint(operand) == Constraint.REGISTER ? 0 : HALF_LIFE / 2;
  }

  private static float urgency(int distance) {
    return distance > HORIZON
        ? 0
        : Float.intBitsToFloat(BITS_OF_ONE - (distance << DISTANCE_SHIFT));
  }

  private void weighLocalUses(int block, float[] local, int[] localBlocks) {
    MachineBlock code = flow.block(block);
    List<MachineInstruction> instructions = code.instructions();
    long destroyed = 0;
    for (int index = 0; index < instructions.size() && destroyed != values.allocatable; index++) {
      MachineInstruction instruction = instructions.get(index);
      for (int operand = 0; operand < instruction.operandCount(); operand++) {
        int value = instruction.value(operand);
        if (instruction.role(operand).isUse()
            && localBlocks[value] != block
            && (destroyed & values.registersFor(value)) == 0) {
          localBlocks[value] = block;
          local[value] = urgency(index + penalty(instruction, operand));
        }
      }
      for (int kind = 0; kind < Values.CLASSES; kind++) {
        if (values.wipesOut(instruction.clobbers(), kind)) {
          destroyed |= values.registersOfClass(kind);
        }
      }
    }
    for (int kind = 0; kind < Values.CLASSES; kind++) {
      boolean blocked = (destroyed & values.registersOfClass(kind)) != 0;
      passFactors[block * Values.CLASSES + kind] = blocked ? 0 : urgency(instructions.size());
    }
    int[] entering = liveness.entering(block);
    urgencies[block] = new float[entering.length];
    for (int i = 0; i < entering.length; i++) {
      if (localBlocks[entering[i]] == block) {
        urgencies[block][i] = local[entering[i]];
      }
    }
  }

  private void pullFromSuccessors(int block) {
    leaving(block);
    int[] entering = liveness.entering(block);
    float[] here = urgencies[block];
    for (int i = 0; i < entering.length; i++) {
      int value = entering[i];
      if (leavingStamps[value] == stamp) {
        float later =
            leavingUrgencies[value] * passFactors[block * Values.CLASSES + values.classOf(value)];
        if (later > here[i] && later >= NEGLIGIBLE) {
          here[i] = later;
        }
      }
    }
  }
}
