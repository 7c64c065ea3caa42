package dev.tenon.target.x86.select;

import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.select.DraftOperand;
import dev.tenon.target.x86.asm.Operand;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.emit.Emitter;

/** One of a machine instruction's operands, to which the allocator gives a place. */
record Slot(MachineInstruction instruction, int index) implements Source, DraftOperand {
  /** The register of an operand that was required to be in one. */
  Register register() {
    return Register.of(place());
  }

  @Override
  public Operand resolve(Emitter out) {
    return out.operand(place());
  }
}
