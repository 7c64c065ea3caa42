package dev.tenon.target.x86.link;

import dev.tenon.ir.Function;
import dev.tenon.plugin.Linkage;
import dev.tenon.target.x86.asm.Register;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A host's conventions on x86-64.
 *
 * <p>The target fixes only this much. The stack pointer does not move between entry and exit. A
 * result is in rax or xmm0, and an exception that leaves a function is handed over in rax. The
 * scratch registers hold nothing between instructions, so all code of a linkage may use them.
 */
@ConsumerType
public interface X86Linkage extends Linkage {
  /** The name of the architecture. */
  String ARCHITECTURE = "x86-64";

  /** The general scratch register, which no calling convention uses for an argument. */
  Register SCRATCH = Register.R10;

  /** The vector scratch register. */
  Register VECTOR_SCRATCH = Register.XMM15;

  @Override
  default String architecture() {
    return ARCHITECTURE;
  }

  /** The conventions for one function. */
  FunctionLinkage link(Function function);
}
