package dev.tenon.codegen.link;

import dev.tenon.ir.Callee;
import dev.tenon.ir.FrameArea;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** What selection and register allocation need to know about the host of one function. */
@ConsumerType
public interface FunctionConventions {
  /**
   * The registers that must not be allocated, besides the stack pointer and the scratch registers.
   */
  List<? extends MachineRegister> reservedRegisters();

  /** The registers in which the function must give back what it found. Its frame saves them. */
  default List<? extends MachineRegister> calleeSaved() {
    return List.of();
  }

  /** The reserved register that points at the host's record of the running thread. */
  MachineRegister threadRegister();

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
}
