package dev.tenon.target.aarch64.select;

import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.select.DraftOperand;
import dev.tenon.target.aarch64.asm.Register;

/** One of a machine instruction's operands, to which the allocator gives a register. */
record Slot(MachineInstruction instruction, int index) implements Source, DraftOperand {
  @Override
  public Register register() {
    return Register.of(place());
  }
}
