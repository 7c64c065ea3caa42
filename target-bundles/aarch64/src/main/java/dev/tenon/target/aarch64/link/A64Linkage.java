package dev.tenon.target.aarch64.link;

import dev.tenon.ir.Function;
import dev.tenon.plugin.Linkage;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Register;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A host's conventions on AArch64.
 *
 * <p>The target fixes only this much. The stack pointer is a multiple of 16 and does not move
 * between entry and exit. A result is in r0 or v0, and an exception that leaves a function is
 * handed over in r0. The link register is never allocated. The scratch registers hold nothing
 * between instructions, so all code of a linkage may use them. A {@link
 * dev.tenon.code.Site.Reference} is an {@link Assembler#patchableMove}.
 */
@ConsumerType
public interface A64Linkage extends Linkage {
  /** The name of the architecture. */
  String ARCHITECTURE = "aarch64";

  /** The general scratch register, which no calling convention uses for an argument. */
  Register SCRATCH = Register.R8;

  /** A second one, which the assembler destroys where an offset or a number is too large. */
  Register SECOND_SCRATCH = Assembler.TEMPORARY;

  /** The vector scratch register. */
  Register VECTOR_SCRATCH = Register.V31;

  @Override
  default String architecture() {
    return ARCHITECTURE;
  }

  /** The conventions for one function. */
  FunctionLinkage link(Function function);
}
