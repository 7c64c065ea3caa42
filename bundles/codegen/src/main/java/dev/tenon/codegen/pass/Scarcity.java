package dev.tenon.codegen.pass;

import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineInstruction.Constraint;
import dev.tenon.codegen.mir.MachineInstruction.Role;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.RegisterClass;
import dev.tenon.plugin.Stress;

/**
 * Takes away all the registers that a function can do without, to stress the allocator.
 *
 * <p>Those stay that an operand is fixed to. Random others join them until the most demanding
 * instruction has one for each operand.
 */
final class Scarcity {
  private Scarcity() {}

  static void impose(MachineFunction function, Stress random) {
    function.restrictRegisters(
        fewest(function, RegisterClass.GENERAL, random)
            | fewest(function, RegisterClass.FLOAT, random));
  }

  private static long fewest(MachineFunction function, RegisterClass registerClass, Stress random) {
    long all = function.registers().allocatable(registerClass);
    long kept = 0;
    int needed = 1;
    for (int id = 0; id < function.blockCount(); id++) {
      for (MachineInstruction instruction : function.block(id).instructions()) {
        long fixed = fixedRegisters(instruction) & all;
        kept |= fixed;
        needed = Math.max(needed, demand(function, instruction, registerClass, fixed));
      }
    }
    int wanted = Math.min(Long.bitCount(all), needed + random.nextInt(2));
    while (Long.bitCount(kept) < wanted) {
      kept |= all & 1L << random.nextInt(Long.SIZE);
    }
    return kept;
  }

  private static long fixedRegisters(MachineInstruction instruction) {
    long fixed = 0;
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      if (instruction.constraint(operand) == Constraint.FIXED
          && Place.isRegister(instruction.detail(operand))) {
        fixed |= 1L << instruction.detail(operand);
      }
    }
    return fixed;
  }

  /** How many registers of the class are sure to be enough for the instruction. */
  private static int demand(
      MachineFunction function,
      MachineInstruction instruction,
      RegisterClass registerClass,
      long fixed) {
    long taken = fixed;
    int free = 0;
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      Role role = instruction.role(operand);
      Constraint constraint = instruction.constraint(operand);
      if (constraint == Constraint.REGISTER || constraint == Constraint.ANY) {
        RegisterClass ofOperand =
            role == Role.TEMP
                ? instruction.tempClass(operand)
                : function.type(instruction.value(operand)).registerClass();
        free += ofOperand == registerClass ? 1 : 0;
      }
      if (role == Role.LATE_USE) {
        taken |= instruction.clobbers() & function.registers().allocatable(registerClass);
      }
    }
    return Long.bitCount(taken) + free;
  }
}
