package dev.tenon.target.x86.link;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.ir.Callee;
import dev.tenon.ir.FrameArea;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Register;
import java.util.List;

/** What selection and register allocation need to know about the host of one function. */
public interface FunctionLinkage {
  /** The registers that must not be allocated, besides rsp and the scratch registers. */
  List<Register> reservedRegisters();

  /** The reserved register that points at the host's record of the running thread. */
  Register threadRegister();

  /**
   * How far above address zero an access is certain to fault, with the host then going on as a
   * {@link dev.tenon.code.Site.Fault} says. Zero if it cannot.
   */
  int faultingBytes();

  /** The areas that the frame must have even if no instruction names them. */
  List<FrameArea> areas();

  /** How the function itself is called. */
  Convention entryConvention();

  /** How a callee is called. */
  Convention convention(Callee callee);

  /**
   * Completes the frame.
   *
   * @param bodyBytes how much of the frame, from the stack pointer up, the function's body uses
   * @param assembly where the function's code goes; it already knows its {@link
   *     Assembly#vectorBytes}
   * @param assembler writes into that assembly
   */
  FrameCode frame(int bodyBytes, Assembly assembly, Assembler assembler);
}
