package dev.tenon.codegen.allocate;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;

/** Tells an allocated function's frame which registers the code writes, and whether it calls. */
final class SavedRegisters {
  private SavedRegisters() {}

  static void note(MachineFunction function, ControlFlow flow) {
    Frame frame = function.frame();
    for (int block = 0; block < flow.size(); block++) {
      for (MachineInstruction instruction : flow.block(block).instructions()) {
        if (instruction.isCall()) {
          frame.noteCall();
        }
        if (frame.calleeSaved() != 0) {
          frame.noteWritten(writtenBy(instruction));
        }
      }
    }
  }

  private static long writtenBy(MachineInstruction instruction) {
    if (instruction.payload() instanceof Move move) {
      return setOf(move.to());
    }
    long written = instruction.isCall() ? 0 : instruction.clobbers();
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      written |= instruction.role(operand).isUse() ? 0 : setOf(instruction.place(operand));
    }
    return written;
  }

  private static long setOf(int place) {
    return Place.isRegister(place) ? 1L << place : 0;
  }
}
