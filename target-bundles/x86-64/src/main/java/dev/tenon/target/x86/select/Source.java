package dev.tenon.target.x86.select;

import dev.tenon.target.x86.asm.Operand;
import dev.tenon.target.x86.emit.Emitter;

/** An operand that ends up in a register or in memory. */
interface Source {
  /**
   * The operand, once registers are allocated. Call this right before the instruction that takes it
   * is written: if the access stands in for a null check, this is what records its place.
   */
  Operand resolve(Emitter out);
}
