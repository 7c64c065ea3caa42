package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.NONE;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineInstruction.Constraint;

/**
 * Coalescing: the register in which a value would save a move.
 *
 * <p>A value has at most one <em>heir</em>, the block parameter or two-address result that it most
 * often becomes. It would like the register that it or its heirs are known to have, and failing
 * that, one that an instruction will want them in.
 */
final class Preferences {
  private static final int GENERATIONS = 12;

  /** A fixed use is ignored if it runs less often than this, relative to the definition. */
  private static final double FIXED_SHARE = 0.2;

  private final Values values;
  private final ControlFlow flow;
  private final Liveness liveness;
  private final int[] heirs;
  private final float[] heirWeights;
  private final int[] fixed;
  private final float[] fixedWeights;
  private final int[] settled;

  Preferences(Values values, ControlFlow flow, Liveness liveness) {
    this.values = values;
    this.flow = flow;
    this.liveness = liveness;
    heirs = IntList.filled(values.count, NONE);
    heirWeights = new float[values.count];
    fixed = IntList.filled(values.count, NONE);
    fixedWeights = new float[values.count];
    settled = IntList.filled(values.count, NONE);
    for (int block = 0; block < flow.size(); block++) {
      collect(block);
    }
  }

  /** Returns the best of the candidate registers for a value, or {@link Values#NONE}. */
  int preferred(int value, long candidates) {
    int wanted = NONE;
    for (int i = 0; i < GENERATIONS && value != NONE; i++, value = heirs[value]) {
      if (Values.contains(candidates, settled[value])) {
        return settled[value];
      }
      if (wanted == NONE && Values.contains(candidates, fixed[value])) {
        wanted = fixed[value];
      }
    }
    return wanted;
  }

  /**
   * Records the register that a value has at its definition or at a loop header. The parameter that
   * it becomes is pencilled in there too, so that the other paths to that join follow suit.
   */
  void settle(int value, int register) {
    settled[value] = register;
    int heir = heirs[value];
    if (heir != NONE && settled[heir] == NONE && liveness.definitionIndex(heir) == NONE) {
      settled[heir] = register;
    }
  }

  private void collect(int block) {
    MachineBlock code = flow.block(block);
    float weight = (float) flow.frequency(block);
    for (int index = 0; index < code.instructions().size(); index++) {
      MachineInstruction instruction = code.instructions().get(index);
      for (int operand = 0; operand < instruction.operandCount(); operand++) {
        Constraint constraint = instruction.constraint(operand);
        if (constraint == Constraint.REUSE) {
          int input = instruction.value(instruction.detail(operand));
          bequeath(input, instruction.value(operand), weight);
        } else if (constraint == Constraint.FIXED && instruction.role(operand).isUse()) {
          wish(instruction.value(operand), Values.fixedRegister(instruction, operand), weight);
        }
      }
    }
    if (code.successorCount() == 1) {
      int[] arguments = code.arguments(0);
      for (int i = 0; i < arguments.length; i++) {
        bequeath(arguments[i], code.successor(0).parameters()[i], weight);
      }
    }
  }

  /** Among equals the last wins, since that is where the value dies. */
  private void bequeath(int value, int heir, float weight) {
    if (value != heir && !values.isPermanent(value) && weight >= heirWeights[value]) {
      heirs[value] = heir;
      heirWeights[value] = weight;
    }
  }

  /** Among equals the first wins, since a call will have moved the value before the others. */
  private void wish(int value, int register, float weight) {
    if (register != NONE
        && !values.isPermanent(value)
        && weight > fixedWeights[value]
        && weight >= FIXED_SHARE * flow.frequency(liveness.definitionBlock(value))) {
      fixed[value] = register;
      fixedWeights[value] = weight;
    }
  }
}
