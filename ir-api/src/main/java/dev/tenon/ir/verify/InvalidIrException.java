package dev.tenon.ir.verify;

import dev.tenon.ir.Block;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.text.IrPrinter;

/** A function breaks a rule of the IR. The message names the function, the place and the rule. */
public final class InvalidIrException extends RuntimeException {
  private static final long serialVersionUID = 1;

  InvalidIrException(Block block, String cause) {
    super(block.function().name() + ", block " + IrPrinter.name(block) + ": " + cause);
  }

  InvalidIrException(Instruction instruction, String cause) {
    this(
        instruction.block(),
        "`" + IrPrinter.line(instruction.block().function(), instruction) + "`: " + cause);
  }
}
