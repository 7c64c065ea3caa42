package dev.tenon.codegen.select;

import dev.tenon.codegen.mir.MachineInstruction;
import org.osgi.annotation.versioning.ConsumerType;

/** One of a machine instruction's operands, to which the allocator gives a place. */
@ConsumerType
public interface DraftOperand {
  /** The machine instruction. */
  MachineInstruction instruction();

  /** The index among its operands. */
  int index();

  /** The operand's place, once registers are allocated. */
  default int place() {
    return instruction().place(index());
  }
}
