package org.example.rv64;

import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.select.CpuDraft;
import dev.tenon.codegen.select.DraftOperand;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import java.util.function.Supplier;

/**
 * A machine instruction under construction. Its operands give their registers once they have any.
 */
final class Draft extends CpuDraft<Emitter, Draft.Slot> {
  record Slot(MachineInstruction instruction, int index)
      implements DraftOperand, Supplier<Register> {
    @Override
    public Register get() {
      return Register.of(place());
    }
  }

  Draft(Selection selection, Instruction root) {
    super(selection, root);
  }

  @Override
  protected Slot operand(MachineInstruction instruction, int index) {
    return new Slot(instruction, index);
  }

  /** Whether an instruction's result is in a register just as its operand is. */
  private static boolean keepsBits(Instruction instruction) {
    return switch (instruction.op()) {
      case SEXT, FROM_BOOL -> true;
      case ZEXT -> instruction.operand(0).type().min() >= 0;
      default -> false;
    };
  }

  /** An input, which needs no register of its own if it is zero or null. */
  Supplier<Register> input(Value value) {
    if (value instanceof Instruction wider && keepsBits(wider)) {
      return input(wider.operand(0));
    }
    return value instanceof Constant constant
            && constant.bits() == 0
            && constant.object() == null
            && !value.kind().isFloat()
        ? () -> Register.ZERO
        : use(value);
  }
}
