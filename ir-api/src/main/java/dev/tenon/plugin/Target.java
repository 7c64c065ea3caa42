package dev.tenon.plugin;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;

/** A back end: it chooses instructions and registers, and knows nothing of any virtual machine. */
public interface Target {
  /** The name is that of the architecture, unless this is a variant. */
  Description description();

  /**
   * Whether the target can select this arithmetic op, conversion, comparison or selection.
   *
   * @param kind that of the last operand, or of the first for shifts and rotates
   */
  boolean supports(Op op, Kind kind, Machine machine);

  MachineCode compile(Function function, Context context);
}
